import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "patch -p1 -i missing.diff": ["load missing.diff", "edit -r ."],
  "patch -d ../other -p1": ["edit -r ../other"],
  "patch --dry-run -i a.diff": ["load a.diff"],
  "patch -r rejects -B old/ a a.diff": ["load a.diff", "write rejects", "write old/a", "edit a"],
  "patch -o b a a.diff": ["load a.diff", "write b", "write b.rej", "write b.orig", "read a"],
  "patch -p1 <<EOF\n--- a/.git/HEAD\n+++ b/.git/HEAD\nEOF": [
    "edit .git/HEAD",
    "write .git/HEAD.rej",
    "write .git/HEAD.orig",
  ],
  "patch -p1 <<EOF\n--- a/src/main.ts\n+++ /dev/null\nEOF": [
    "delete src/main.ts",
    "write src/main.ts.rej",
    "write src/main.ts.orig",
  ],
  "patch -Rp1 <<EOF\n--- /dev/null\n+++ b/src/main.ts\nEOF": [
    "delete src/main.ts",
    "write src/main.ts.rej",
    "write src/main.ts.orig",
  ],
  "patch <<EOF\n*** old/README.md\n--- new/README.md\nEOF": [
    "edit README.md",
    "write README.md.rej",
    "write README.md.orig",
  ],
  "apply_patch <<EOF\n*** Begin Patch\n*** Add File: ../a\n+*** Add File: b\n*** Delete File: c\n*** End Patch\nEOF": [
    "write ../a",
    "delete c",
  ],
  "patch -V numbered -Y old- -z .1 src/main.ts": [
    "edit src/main.ts",
    "write src/main.ts.rej",
    "write src/old-main.ts.1",
    "write src/main.ts.~N~",
  ],
};
