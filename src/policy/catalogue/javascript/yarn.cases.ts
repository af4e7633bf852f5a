import type { Cases } from "../core/index.ts";

const MONOREPO = {
  "package.json": JSON.stringify({ workspaces: { packages: ["apps/*"] } }),
  "apps/web/package.json": JSON.stringify({ name: "web", scripts: { wipe: "rm -r out" } }),
};

export const cases: Cases = {
  yarn: ["install"],
  "yarn add -D jest --ignore-scripts --cache-folder .cache": ["install", "edit -r .cache"],
  "yarn --cwd src clean": ["delete -r dist"],
  "yarn run eslint src": ["verify"],
  "yarn workspace web wipe": { files: MONOREPO, effects: ["delete -r apps/web/out"] },
  "yarn workspaces foreach -A run test": ["verify"],
  "yarn dlx -p eslint eslint": ["run-package", "verify"],
  "yarn global add tsx": ["change-machine"],
  "yarn npm publish": ["change-remote"],
  "yarn config set -H a b": ["change-machine"],
};
