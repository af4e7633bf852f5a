import {
  basename,
  chdir,
  concat,
  type Family,
  flag,
  isOneOf,
  loose,
  only,
  type Program,
  prefixOf,
  program,
  shellCode,
  shellLine,
  strict,
  text,
  textOf,
  unlessEmpty,
  wrapper,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  checkCache,
  editsHome,
  IN_CONSOLE,
  isStdin,
  linter,
  manifest,
  projectCode,
  railsDatabaseChange,
  runSourceFile,
  runTasks,
  scaffold,
  settings,
  type TaskTable,
  taskAction,
  testRunner,
  versionManager,
  withUsualSubcommand,
} from "../toolchain/index.ts";
import { runOneLiner } from "./scripting.ts";

const ruby = (): Program =>
  program({
    inert: "-l -a -# -w -s -d -W=? -F=? -E= -K=? -U --encoding= --enable* --disable* --yjit --jit --verbose",
    options: {
      "-e=": text,
      "-n": flag,
      "-p": flag,
      "-i=?": text,
      "-r=": text,
      "-I=": projectCode,
      "-C=": chdir,
      "-c": flag,
      "-S": flag,
      "-v -h": flag,
    },
    stopAfter: 1,
    refine(args, call) {
      const script = args.has("-e") ? undefined : args.operands[0];
      if (args.has("-v") && !script && !args.has("-e")) return;
      if (script && args.has("-c")) {
        call.read(script);
        call.act("verify");
      } else if (script && (args.has("-S") || isOneOf(basename(script), "rails rake bundle"))) {
        projectCode(script, call);
        call.run([basename(script), ...args.operands.slice(1)]);
      } else if (
        script &&
        !args.has("-r", "-i") &&
        /(?:_test|_spec|(?:^|\/)test_\w+)\.rb$/.test(textOf(script) ?? "")
      ) {
        projectCode(script, call);
        call.act("verify");
      } else {
        const requires = args.values("-r").map((library) => concat('require "', library, '"'));
        runOneLiner("ruby", args, requires, call);
      }
    },
  });

const RAILS_TASKS: TaskTable = [
  [/^db:(migrate:status|version|abort_if_pending_migrations)/, "fetch"],
  [/^db:(schema:dump|schema:cache|structure:dump|system:change)/, "run"],
  [/^(db:|data:migrate|(db|dbconsole)$)/, "change-remote"],
  [/^(credentials|secrets|encrypted):(show|fetch|diff|edit)$/, "show-secrets"],
  [/^(test:\w+|spec|zeitwerk:check)$/, "verify"],
  [/^(routes|about|stats|notes|middleware|initializers|version|secret|help|time:zones)$/, "inspect"],
];

const rails = (): Program => ({
  inert: "-T --tasks --trace",
  help: "-v -h",
  subcommands: {
    "test t": testRunner({ inert: "-n= --name= -e= -v --verbose -b --backtrace -f --fail-fast -d -s= --seed=" }),
    "server s generate g destroy d": "run",
    new: scaffold("-d= --database= -c= --css= -j= --javascript= -n= --name=", {
      "-m --template=": "run-package",
    }),
    "console c": { parse: (_argv, call) => call.interpret("ruby", call.stdin, IN_CONSOLE) },
    "runner r": program({
      inert: "-e= --environment= -w --skip-executor",
      stopAfter: 1,
      refine({ operands: [code] }, call) {
        call.act("run");
        if (!code || isStdin(code)) call.interpret("ruby", call.stdin, IN_CONSOLE);
        else if (/^\S+\.rb$/.test(textOf(code) ?? "")) runSourceFile("ruby", code, call, IN_CONSOLE);
        else call.interpret("ruby", code, IN_CONSOLE);
      },
    }),
  },
  otherSubcommand: loose({
    inert: "-e= --environment= -g= --grep= -c= --controller=",
    refine({ operands }, call) {
      for (const task of operands.filter((word) => !/^\w+=/.test(prefixOf(word)))) {
        const name = textOf(task) ?? "";
        if (taskAction(RAILS_TASKS, name) !== "change-remote") runTasks(RAILS_TASKS, [task], call);
        else call.task(task, () => call.act(railsDatabaseChange(name, operands, call), `${call.name} ${name}`));
      }
    },
  }),
});

const bundler = (): Program => {
  const install = loose({
    inert: "-j= --jobs= --retry= --without= --with= -g= --group= -v= --version= -s= --source=",
    options: { "--gemfile=": manifest, "--path=": writeTree, "--lockfile=": write, "--system": "change-machine" },
    help: "-v -h",
    always: "install",
  });
  const subcommands = {
    "install i update add remove lock clean cache package binstubs init pristine": install,
    "list show info check platform version doctor help licenses": only(),
    outdated: only("fetch"),
    audit: only("verify"),
    env: only("show-secrets"),
    "exec e": wrapper("--keep-file-descriptors --gemfile="),
    gem: scaffold("-t= --test= --ci= --linter=", { "-e --edit=?": unlessEmpty(shellCode) }),
    config: settings({ user: ".bundle/config", project: ".bundle/config", usual: "project" }),
  };
  return withUsualSubcommand({ subcommands }, install);
};

const gem = (): Program => ({
  help: "-v -h",
  subcommands: {
    "install i uninstall update cleanup pristine": loose({
      options: { "-i --install-dir=": writeTree },
      refine: (args, call) => call.act(args.has("-i") ? "install" : "change-machine"),
    }),
    "list info which contents dependency environment env specification help stale": "inspect",
    "search outdated": "fetch",
    "build fetch unpack": builder({ outputFolders: "-o= --output= --target=" }),
    exec: "run-package",
    "push yank owner": "change-remote",
    sources: { inert: "-l --list", options: { "-a --add -r --remove=": (_source, call) => editsHome(".gemrc")(call) } },
    "signin signout": only(editsHome(".gem/credentials")),
  },
});

export const rubyTools: Family = {
  "ruby jruby": ruby,
  irb: () =>
    program({
      inert: "-r= -I= -f --noecho --noprompt --verbose",
      refine: (args, call) => (args.operands[0] ? call.runFile(args.operands[0]) : call.interpret("ruby", call.stdin)),
    }),
  gem,
  "bundle bundler": bundler,
  rails: () =>
    strict(
      `-p= -b= -e= -d -f -s -q --port= --binding= --environment= --daemon --force --skip --skip-* --no-* --pretend
        --quiet --trace -E --expanded --unused --api`,
      rails(),
    ),
  rvm: () =>
    strict("--default", {
      help: "-v",
      subcommands: { "list current info use": "inspect" },
      otherSubcommand: "change-machine",
    }),
  srb: () => strict("", { subcommands: { "tc typecheck": linter({ fixes: "-a --autocorrect" }), "init rbi": "run" } }),
  rbenv: () =>
    strict(
      "-f -s -v --force --skip-existing --verbose --bare --skip-aliases --short --path --unset",
      versionManager(".ruby-version"),
    ),
  "rspec cucumber": () =>
    testRunner({
      inert: `-f= --format= -e= --example= -t= --tag= --tags= -P= --pattern= --exclude-pattern= -r= --require= -I= --order=
        --seed= --fail-fast=? --only-failures -n --next-failure -b --backtrace -p --profile=? --color --no-* -w --warnings`,
      prints: "--dry-run",
      runs: "--init --bisect",
      lenient: "--failure-exit-code=",
      outputs: "-o= --out=",
      help: "-v -h",
    }),
  "rubocop standardrb": () =>
    linter({
      inert: `--only= --except= -c= --config= -f= --format= -D --display-* -E -S -P --parallel --no-* --fail-level= -F
        --fail-fast --force-exclusion -l --lint --cache= --color -r= --require=`,
      prints: "-L --list-target-files --show-cops -V",
      runs: "--auto-gen-config --regenerate-todo --generate-todo --init",
      fixes:
        "-a -A -x --autocorrect --autocorrect-all --auto-correct --auto-correct-all --fix-layout --fix --fix-unsafely",
      outputs: "-o= --out=",
      options: { "--cache-root=": checkCache },
    }),
  "brakeman reek": () =>
    linter({
      inert: "-q --quiet -A -w= -f= --format= --no-pager --no-color",
      lenient: "--no-exit-on-warn",
      outputs: "-o= --output=",
    }),
  puma: () =>
    builder({
      outputs: "--pidfile= -S= --state= --redirect-stdout= --redirect-stderr=",
      options: { "-R --restart-cmd=": shellLine },
    }),
  "rackup sidekiq": () => builder({ outputs: "-P= --pidfile= --pid= -L= --logfile=" }),
};
