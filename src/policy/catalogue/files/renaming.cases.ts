import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "rename 's/\\.ts$/.js/' src/main.ts": ["move -r src/main.ts", "write src/?*"],
  "rename .ts .js src/main.ts": ["move -r src/main.ts", "write src/?*"],
  "rename -n 's/a/b/' src/main.ts": [],
  "rename -e 's|^|../|' README.md": ["delete -r README.md", "write ?"],
};
