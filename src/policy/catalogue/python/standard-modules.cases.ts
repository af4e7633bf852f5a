import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "python -m venv .venv": ["create .venv"],
  "python -m venv --clear dist": ["create dist", "delete -r dist"],
  "python -m ensurepip --user": ["install", "change-machine"],
  "python -m unittest discover -s tests": ["verify"],
  "python -m py_compile a.py": ["verify", "read a.py"],
  "python -m json.tool a.json b.json": ["read a.json", "write b.json"],
  "python -m http.server": ["run"],
  "python -m http.server -d ~/notes": ["run", "send -r ~/notes"],
  "python -m zipfile -e a.zip out": ["read a.zip", "edit -r out"],
  "python -m tarfile -c a.tar src": ["write a.tar", "read -r src"],
  "python -m site": [],
  "python -m compileall ../other": ["verify", "read ../other", "edit ../other"],
  "python -m ensurepip --root /opt/py": ["edit -r /opt/py", "install"],
  "python -m compileall -b src": ["read src", "run"],
  "python -m zipfile -l data/a.zip": ["read data/a.zip"],
  "python -m timeit -s 'import os' pass": [],
  "python -m nltk.downloader -d ~/corpora punkt": ["edit -r ~/corpora", "install"],
  "pydoc json": [],
  "python -m pydoc ./tool.py": ["run"],
};
