// Tools that keep a project's containers, and run its usual programs in them.
import {
  type Call,
  type Family,
  flag,
  joinWith,
  loose,
  type Program,
  program,
  strict,
  type Text,
  text,
  type Value,
  write,
} from "../core/index.ts";

type Runner = (argv: readonly Text[], call: Call) => void;

const inContainerAt =
  (folder: string): Runner =>
  (argv, call) =>
    call.print(call.run(["docker", "exec", "-i", "-w", folder, "web", ...argv]));

/** Subcommands that run the program of their name, or else the given words, with all their arguments. */
function proxies(run: Runner, names: string, others: Record<string, string> = {}): Record<string, Program> {
  const commands = [...names.split(" ").map((name) => [name, name]), ...Object.entries(others)];
  return Object.fromEntries(
    commands.map(([name, words = ""]): [string, Program] => [
      `${name}`,
      { parse: (argv, call) => run([...words.split(" "), ...argv], call) },
    ]),
  );
}

/** Among several words, ddev puts double quotes around one that holds white space. A single word is a command line. */
const quotedForBash = (words: readonly Value[]): Text[] =>
  words.map((word) =>
    words.length > 1 && word.kind === "known" && /\s/.test(word.text) ? `"${word.text.replaceAll('"', '\\"')}"` : word,
  );

function ddev(): Program {
  const run = inContainerAt("/var/www/html");
  return {
    inert: "-j --json-output",
    help: "-h -v",
    subcommands: {
      "describe desc status st list l ls logs version help": "inspect",
      "start restart poweroff powerdown xdebug": "use-container",
      "stop rm remove": loose({ always: "use-container", unless: { "-R --remove-data": "change-machine" } }),
      "exec .": program({
        inert: "-s= --service= -u= --user= -q --quiet",
        options: { "-d --dir=": text },
        stopAfter: 1,
        refine(args, call) {
          const folder = args.values("--dir").flatMap((path) => ["cd", path, "&&"]);
          run(["bash", "-c", joinWith([...folder, ...quotedForBash(args.operands)], " ")], call);
        },
      }),
      ...proxies(run, "php composer npm npx yarn drush wp mysql mariadb psql", {
        "artisan art": "php artisan",
        co: "composer",
        console: "php bin/console",
      }),
      "export-db": {
        inert: "-d= --database= --gzip=? --bzip2 --xz",
        options: { "-f --file=": write },
        always: "use-container",
      },
      snapshot: {
        inert: "-a -y -n= --all --yes --name=",
        always: "use-container",
        unless: { "-C --cleanup": "change-machine", "-l --list": flag },
        subcommands: { restore: "change-machine" },
      },
      "delete clean import-db import-files pull": "change-machine",
      "push share": "change-remote",
    },
  };
}

function lando(): Program {
  const run = inContainerAt("/app");
  return strict("-y --yes -f --follow -t --timestamps -s= --service= --all --format=", {
    subcommands: {
      "list logs version": "inspect",
      "start stop restart rebuild poweroff": "use-container",
      info: { inert: "-s= --service= --format= --path= --filter=" },
      exec: {
        inert: "-u= --user=",
        refine: ({ operands: [, ...words] }, call) => run(words.length === 1 ? ["sh", "-c", ...words] : words, call),
      },
      ssh: program({
        inert: "-s= --service= -u= --user=",
        options: { "-c --command=": text },
        refine: (args, call) => run(["sh", ...args.values("--command").flatMap((code) => ["-c", code])], call),
      }),
      ...proxies(run, "php composer npm yarn drush wp mysql psql", { artisan: "php artisan" }),
      "destroy db-import update": "change-machine",
      share: "change-remote",
    },
  });
}

function sail(): Program {
  const run: Runner = (argv, call) => call.print(call.run(["docker-compose", "exec", "laravel.test", ...argv]));
  return {
    subcommands: {
      ...proxies(run, "php composer node npm npx yarn pnpm bun phpunit pest pint mysql psql", {
        "artisan art": "php artisan",
        test: "php artisan test",
        dusk: "php artisan dusk",
        tinker: "php artisan tinker",
        "shell bash root-shell": "bash",
      }),
      ...proxies((argv, call) => call.run(["docker-compose", ...argv]), "up down stop restart ps logs build exec"),
      share: "change-remote",
    },
  };
}

export const stacks: Family = { ddev, lando, sail };
