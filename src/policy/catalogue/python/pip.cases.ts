import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "pip install -e '.[dev]'": ["install"],
  "pip --log pip.log install -r requirements.txt --cache-dir .cache": [
    "install",
    "read requirements.txt",
    "write pip.log",
    "edit -r .cache",
  ],
  "pip install -t vendor --report r.json requests": ["install", "edit -r vendor", "write r.json"],
  "PIP_TARGET=/opt/a pip install requests": ["install", "edit -r /opt/a"],
  "pip install --user requests": ["install", "change-machine"],
  "pip download -d wheels requests": ["install", "edit -r wheels"],
  "pip list --outdated": [],
  "pip config set global.timeout 9": ["edit ~/.config/pip/pip.conf"],
  "pip-compile -o requirements.txt requirements.in": ["install", "read requirements.in", "write requirements.txt"],
  "pip-sync --user": ["install", "change-machine"],
  "pipdeptree --json": [],
  "pipreqs --print --help": [],
  "pipreqs --savepath r.txt .": ["run", "write r.txt"],
  "pipx run --spec black black --check .": ["run-package", "verify", "read ."],
  "pipx run --path tool": ["run-package", "unknown-program"],
  "pipx install black": ["change-machine"],
  "virtualenv --clear dist": ["create dist", "delete -r dist"],
  deactivate: [],
  "python -m build -o out": ["run", "edit -r out"],
  "twine upload dist/main.js": ["change-remote", "send dist/main.js"],
};
