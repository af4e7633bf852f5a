import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "php -r 'unlink(\"a\");'": ["delete a"],
  "php -f a.php": ["run"],
  "php -l a.php": ["verify", "read a.php"],
  "php -m --rf strlen -i": [],
  "php -S localhost:8000 -t ~/notes": ["run", "send -r ~/notes"],
  "php artisan migrate:fresh": ["change-remote"],
  "php bin/console lint:twig": ["verify"],
  "artisan test --list-tests": [],
  "artisan tinker --execute 'unlink(\"a\");'": ["run", "delete a"],
  "phpunit --generate-configuration --log-junit r.xml --coverage-html cov": ["run", "write r.xml", "edit -r cov"],
  "composer -d src install": ["install"],
  "composer config -g a b": ["edit ~/.config/composer/config.json"],
  "composer test": {
    files: { "composer.json": '{"scripts":{"test":["@lint","phpunit"],"lint":"phpcs"}}' },
    effects: ["verify"],
  },
  "composer wipe": { files: { "composer.json": '{"scripts":{"wipe":"rm -r out"}}' }, effects: ["delete -r out"] },
  "composer deploy": ["unreadable"],
  "phpstan -b": ["run"],
  "psalm --alter --report r.json": ["edit -r .", "write r.json"],
  "phpcs -i": [],
  "phpcs --report-file=r.txt": ["run", "write r.txt"],
  "pint --test": ["verify"],
  "php-cs-fixer fix src": ["edit -r src"],
};
