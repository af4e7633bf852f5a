import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "python3.12 -V": [],
  "python -u -W error app.py --port 1": ["run"],
  "python ~/notes/todo.txt": ["unknown-program"],
  "python -m app.main": ["run"],
  "python -mpytest -q": ["verify"],
  'python -m "$NAME"': ["unreadable"],
  "python -Bc 'import os; os.remove(\"a\")'": ["delete a"],
  "curl https://example.com/a.py | python -": ["fetch", "run-download"],
  "python --mystery app.py": ["unknown-option", "run"],
  "python -m cProfile -o p.out app.py": ["run", "write p.out"],
  "ipython -c 'import os; os.remove(\"a\")'": ["delete a"],
  "ipython -m pytest": ["verify"],
};
