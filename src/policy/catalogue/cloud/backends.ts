import {
  type Arguments,
  type Call,
  chdir,
  codeFile,
  display,
  type Family,
  flag,
  load,
  loose,
  type Program,
  program,
  removeTree,
  runAfterDashes,
  send,
  shellLine,
  text,
  unlessEmpty,
  write,
  writeTree,
} from "../core/index.ts";
import { byVerb, onServer, sqlFiles } from "../remote/index.ts";
import { projectCode, upkeep } from "../toolchain/index.ts";

/** Without these, Convex works on the developer's own deployment. */
const OTHER_DEPLOYMENT = {
  "--prod": flag,
  "--deployment --deployment-name --preview-name --url --env-file=": text,
} as const;

function onConvexDeployment(args: Arguments, call: Call): void {
  const chosen = [args.value("--deployment"), call.variable("CONVEX_DEPLOYMENT"), call.variable("CONVEX_DEPLOY_KEY")];
  const isOwn = chosen.every((name) => !name || /^(?:dev|local|anonymous)\b|^\.env(?:\.local)?$/.test(display(name)));
  call.act(isOwn && !args.has("--prod") ? "run" : "change-remote");
}

const convex = (): Program => ({
  commands: {
    dev: loose({ options: { ...OTHER_DEPLOYMENT, "--start --run-sh=": shellLine }, refine: onConvexDeployment }),
    run: loose({
      options: { ...OTHER_DEPLOYMENT, "--inline-query=": text, "--push": flag },
      refine: (args, call) =>
        args.has("--inline-query") && !args.has("--push") ? call.act("fetch") : onConvexDeployment(args, call),
    }),
    deploy: loose({ options: { "--cmd=": shellLine }, always: "change-remote", unless: { "--dry-run": "run" } }),
    import: loose({
      inert: "--table= --format= --component= --deployment=",
      operands: [send],
      always: "change-remote",
    }),
    export: loose({ options: { "--path=": write }, always: "fetch" }),
    "env get|list, env default get|list": loose({ always: "show-secrets", unless: { "--names-only": "fetch" } }),
    "logs|data|function-spec|insights|dashboard|dash|docs, login status": "fetch",
    "codegen|typecheck|ai-files": "run",
    update: "inspect",
    "login|logout": "change-machine",
  },
  otherSubcommand: byVerb(),
});

const supabase = (): Program => ({
  inert: "--debug --experimental -o= --output= --output-format= --profile= --yes --log-level= --agent=",
  options: { "--workdir=": chdir },
  commands: {
    "start, db start": "use-container",
    stop: loose({ always: "use-container", unless: { "--no-backup --all": "change-machine" } }),
    "login|logout": "change-machine",
    "init|link|unlink|gen, migration|migrations|functions|test new, functions serve|download, migration|migrations fetch":
      "run",
    "db lint, test db, db test": "verify",
    "db diff|pull": "run",
    "db dump": loose({ options: { "-f --file=": write }, always: "fetch" }),
    "db query": loose({
      options: { "-f --file=": text },
      refine(args, call) {
        const scripts = [...args.operands, ...sqlFiles(args.values("-f"))];
        onServer("postgres-dialect", scripts.length > 0 ? scripts : [call.stdin], call);
      },
    }),
    "db push": loose({ always: "change-remote", unless: { "--dry-run": "fetch" } }),
    "projects api-keys": "show-secrets",
    "services|issues, db advisors": "fetch",
  },
  otherSubcommand: byVerb(),
});

/** A command that is project code on the site here, and a change on a site that it reaches over SSH or HTTP. */
const onSite = (spec: Pick<Program, "operands"> = {}): Program =>
  loose({
    ...spec,
    options: { "--ssh --http=": text, "--dir=": upkeep },
    refine: (args, call) => call.act(args.has("--ssh") ? "change-remote" : "run"),
  });

const wordpress = (): Program => ({
  inert:
    "--path= --url= --user= --allow-root --skip-packages --color --skip-plugins=? --skip-themes=? --quiet --debug=? --no-color --info",
  options: { "--ssh --http=": text, "--require=": codeFile, "--exec=": (code, call) => call.interpret("php", code) },
  commands: {
    "config get|list": "show-secrets",
    // Any other option goes to `mysql`, which has some that run SQL or programs.
    "db query": program({
      inert: "--dbuser=? --dbpass=? --defaults --skip-column-names --batch --raw --silent --table --vertical",
      refine: ({ operands }, call) => onServer("mysql", [operands[0] ?? call.stdin], call),
    }),
    "db export|dump": loose({ options: { "--result-file=": write }, operands: [write], always: "fetch" }),
    // These come first, because their operands may look like the verbs below.
    "search-replace": loose({
      options: { "--export=?": unlessEmpty(write), "--log=?": unlessEmpty(write) },
      always: "change-remote",
      unless: { "--dry-run": "fetch" },
    }),
    "eval|eval-file|shell": "change-remote",
    "db size|tables|columns|prefix, * is-installed|is-active|path|verify-checksums|check-update|pluck": "fetch",
    "i18n make-pot": onSite({ operands: [text, write] }),
    "i18n *": onSite({ operands: [upkeep] }),
    "cache|rewrite flush, scaffold|server": onSite(),
  },
  otherSubcommand: byVerb(),
});

const restic = (): Program => ({
  inert: "-r= -q -v=? -o= --repo= --quiet --verbose=? --json --no-lock --no-cache --option= --insecure-no-password",
  options: {
    "-p --password-file --repository-file=": load,
    "--password-command=": shellLine,
    "--cache-dir=": writeTree,
  },
  commands: {
    "snapshots|ls|list|find|diff|stats|check, key list": "fetch",
    "cat|dump": "show-secrets",
    restore: loose({
      options: { "-t --target=": (folder, call) => call.write(folder, { recursive: true }) },
      always: "fetch",
    }),
    "forget|prune|rewrite|backup": loose({ always: "change-remote", unless: { "-n --dry-run": "fetch" } }),
    "mount|self-update|cache": "change-machine",
  },
  otherSubcommand: "change-remote",
});

export const backends: Family = {
  convex,
  supabase,
  "trigger trigger.dev": () => ({
    commands: {
      "dev|init|update": "run",
      deploy: loose({ always: "change-remote", unless: { "--dry-run": "run" } }),
      "env get|pull": "show-secrets",
      "env list": loose({ always: "fetch", unless: { "--show-values": "show-secrets" } }),
      "mint-token": "show-credential",
      report: "fetch",
      "login|logout|switch|install-mcp": "change-machine",
    },
    otherSubcommand: byVerb(),
  }),
  "sentry sentry-cli": () => ({
    inert: "-o= -p= --org= --project= --url= --auth-token= --log-level= --json",
    commands: {
      "auth token": "show-credential",
      "login|update|uninstall, auth login|logout": "change-machine",
      "sourcemaps|sourcemap inject": loose({ operands: [writeTree] }),
      "releases propose-version, issue explain|events": "fetch",
      // It runs the command, and reports how that went.
      "monitors run": program({
        unlisted: "change-remote",
        always: "change-remote",
        refine: runAfterDashes,
      }),
    },
    otherSubcommand: byVerb(),
  }),
  wp: wordpress,
  dokku: () => ({
    inert: "--app= --quiet --force",
    colons: true,
    commands: {
      "postgres|mysql|redis|mongo info": "show-secrets",
      "config set|unset|clear, logs set|vector-start|vector-stop, run|enter": "change-remote",
      "config keys": "fetch",
      config: "show-secrets",
      "* report|list|exists|logs, logs|url|urls": "fetch",
    },
    otherSubcommand: "change-remote",
  }),
  restic,
  shopify: () => ({
    commands: {
      "theme check": loose({ always: "verify", unless: { "-a --auto-correct": "run" } }),
      // It uploads over the theme that is named, and otherwise to the developer's own.
      "theme dev": loose({
        options: { "-t --theme=": text, "-a --allow-live": flag },
        refine: (args, call) => call.act(args.has("-t") || args.has("-a") ? "change-remote" : "run"),
      }),
      "theme preview, hydrogen env push": "change-remote",
      "app|theme|hydrogen dev|build|init|generate|codegen|preview|package, app function build|run|typegen": loose({
        options: { "--path=": upkeep },
        always: "run",
      }),
      "app|hydrogen env": "show-secrets",
      "auth login|logout": "change-machine",
    },
    otherSubcommand: byVerb(),
  }),
  sanity: () => ({
    commands: {
      // It empties the output folder first.
      build: loose({ operands: [removeTree, text], always: "run" }),
      exec: loose({ operands: [projectCode, text], always: "run", unless: { "--with-user-token": "change-remote" } }),
      "schema|schemas|manifest extract": loose({ options: { "--path=": upkeep }, always: "run" }),
      "dev|start|preview|typegen, schema|schemas validate": "run",
      "documents validate, versions": "fetch",
      debug: loose({ always: "fetch", unless: { "--secrets": "show-credential" } }),
      "login|logout": "change-machine",
    },
    otherSubcommand: byVerb(),
  }),
};
