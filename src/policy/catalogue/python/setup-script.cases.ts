import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "python setup.py --version": [],
  "python setup.py test": ["verify"],
  "python setup.py build_ext --inplace": ["run"],
  "python setup.py install --prefix /opt/a --record r.txt": ["install", "edit -r /opt/a", "write r.txt"],
  "python setup.py sdist upload": ["run", "change-remote"],
};
