import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "rimraf dist 'src/*.js'": ["delete -r dist", "delete -r src/*.js"],
  "del-cli --dry-run --cwd src a": [],
  "mkdirp out/a": ["create out/a"],
  "shx rm -rf dist": ["delete -r dist"],
  "cpy --cwd . README.md out": ["load README.md", "write out/README.md"],
  "cross-env NODE_ENV=test jest": ["verify"],
  "cross-env-shell NAME=a 'rm $NAME'": ["delete a"],
  "dotenv -e .env.test -- jest": ["verify", "load .env.test"],
  "dotenv -p TOKEN": ["show-secrets"],
  "dotenv --debug": ["show-secrets"],
  "dotenvx decrypt -f .env.test --stdout": ["show-secrets", "edit .env.test"],
  "nodemon --cwd . -x 'rm a'": ["run", "delete a"],
  "pm2 start dist/main.js": ["change-machine"],
  "pm2 logs": [],
  "kill-port 3000": ["stop-dev-process"],
  "kill-port --port 3000,5432": ["change-machine"],
  "fkill :3000 vite": ["stop-dev-process"],
  "fkill node": ["change-machine"],
  "dotenvx run --strict -fk .env.keys -- npm test": ["load .env.keys", "verify"],
};
