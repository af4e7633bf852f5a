import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "ddev start": ["use-container"],
  "ddev stop": ["use-container"],
  "ddev stop --remove-data": ["change-machine"],
  "ddev exec -d src rm a.txt": ["delete src/a.txt", "use-container"],
  "ddev artisan migrate:fresh": ["change-remote", "use-container"],
  "ddev import-db --file dump.sql": ["change-machine"],
  "lando ssh -c 'rm a.txt'": ["delete a.txt", "use-container"],
  "lando composer install": ["install", "use-container"],
  "lando destroy -y": ["change-machine"],
  "sail up -d": ["use-container"],
  "sail down -v": ["change-machine", "use-container"],
  "sail composer install": ["install", "use-container"],
};
