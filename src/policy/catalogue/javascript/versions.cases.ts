import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "corepack enable": ["change-machine"],
  "corepack prepare pnpm@9 --activate": ["change-machine"],
  "corepack pnpm test": ["verify"],
  "nvm use 20": [],
  "nvm exec 20 npm test": ["verify"],
  "fnm install 22": ["change-machine"],
  "volta run --node 20 npm test": ["verify"],
  "nvm alias": [],
  "nvm alias default 22": ["change-machine"],
  "bower install": ["install"],
  "source <(fnm env --use-on-cd)": [],
  ". ~/.nvm/nvm.sh && nvm use 20": [],
  "source ~/.rvm/scripts/rvm": [],
};
