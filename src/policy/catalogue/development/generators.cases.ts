import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "oapi-codegen -o api.go api.yaml": ["run", "write api.go"],
  "openapi-generator generate -i api.yaml -o client": ["edit -r client", "run"],
  "datamodel-codegen --output models.py": ["edit -r models.py", "run"],
  "bindgen a.h -o a.rs": ["read a.h", "run", "write a.rs"],
  "wasm-bindgen a.wasm --out-dir pkg": ["edit -r pkg", "read a.wasm", "run"],
  "tree-sitter test -u": ["run"],
  "wails build": ["run"],
  "yard -o doc": ["edit -r doc", "run"],
  "msgfmt de.po -o de.mo": ["read de.po", "run", "write de.mo"],
  "quarto render a.qmd -o a.html --output-dir site": ["edit -r site", "read a.qmd", "run", "write a.html"],
  "quarto publish": ["change-remote"],
  "d2 a.d2 /etc/a.svg": ["load a.d2", "run", "write /etc/a.svg"],
  "xgettext -p ../other a.c": ["edit -r ../other", "read a.c", "run"],
  "controller-gen crd paths=./... output:crd:artifacts:config=/etc/crd": ["edit -r /etc/crd", "run"],
  "wails build -compiler reboot": ["change-machine", "run"],
  "yard doc -e setup.rb": ["run"],
  "yard config load_plugins true": ["change-machine"],
  "rdoc --op doc": ["edit -r doc", "run"],
  "d2 fmt a.d2 /etc/b.d2": ["edit -r /etc/b.d2", "edit -r a.d2"],
  "d2 /etc/a.d2": ["edit /etc", "load /etc/a.d2", "run"],
};
