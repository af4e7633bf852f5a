import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "ansible all -m ping -t out": ["fetch", "edit -r out"],
  "ansible web -a uptime": ["fetch"],
  "ansible web -b -m shell -a 'rm -rf /srv'": ["change-remote"],
  "ansible web --list-hosts": [],
  "ansible-playbook site.yml": ["change-remote"],
  "ansible-playbook site.yml --check --diff": ["run"],
  "ansible-playbook site.yml --syntax-check": ["verify"],
  "ansible-playbook site.yml --list-tasks": [],
  "ansible-pull -U https://example.com/site.git": ["change-remote"],
  "ansible-inventory --list --output hosts.json": ["fetch", "write hosts.json"],
  "ansible-doc copy": [],
  "ansible-lint --sarif-file out": ["verify", "write out"],
  "ansible-lint --fix": ["edit -r ."],
  "ansible-lint -L": [],
  "ansible-galaxy install -r requirements.yml -p roles": ["install", "edit -r roles"],
  "ansible-vault view vars.yml": ["show-secrets"],
  "ansible-vault encrypt vars.yml": ["edit vars.yml"],
  "molecule test": ["change-machine"],
  "ansible-galaxy init web --init-path ../roles": ["edit -r ../roles", "run"],
};
