import {
  chdir,
  dropPrefix,
  type Family,
  loose,
  only,
  onTempFile,
  type Program,
  prefixOf,
  program,
  read,
  send,
  text,
  write,
} from "../core/index.ts";
import { byVerb, onServer } from "../remote/index.ts";
import { newFolder, rewrites, upkeep } from "../toolchain/index.ts";

/** Its database is a Dolt server, which may be shared. */
const erasesIssues = (): Program => loose({ always: "change-remote", unless: { "--dry-run": "inspect" } });

function beads(): Program {
  const change = loose({
    inert: "-d= -r= --description= --title= --notes= --append-notes= --design= --acceptance= --reason=",
    options: {
      "--file --body-file --design-file --reason-file=": read,
      "--metadata=": (json, call) => prefixOf(json).startsWith("@") && read(dropPrefix(json, 1), call),
    },
    always: "run",
  });
  const exported = loose({ options: { "-o --output=": write }, unless: { "--fix --clean --repair": "run" } });
  return {
    inert: `-q -v -V --quiet --verbose --json --readonly --sandbox --actor= --dolt-auto-commit= --no-daemon --no-db --no-color
      --no-auto-flush --no-auto-import --allow-stale --lock-timeout=`,
    options: { "--db=": upkeep, "-C --directory=": chdir },
    commands: {
      [`list|show|view|ready|blocked|search|query|count|children|status|stats|statuses|types|stale|orphans|history|diff|graph,
        lint|state|info|where|context|prime|onboard|quickstart|human|memories|recall|preflight|schema|changelog,
        * list|list-all|show|status|get|tree|cycles|info|current|progress, dolt test`]: "inspect",
      "export|doctor": exported,
      sync: loose({ always: "run", unless: { "--status": "inspect", "--full": (call) => call.run(["git", "push"]) } }),
      "delete|purge|prune|cleanup|compact|flatten|gc|reset|admin, dolt clean-databases, backup restore, mol burn":
        erasesIssues(),
      sql: loose({ refine: ({ operands }, call) => onServer("mysql", operands, call) }),
      "dolt push": {
        inert: "--remote=",
        options: { "-f --force": "change-remote" },
        always: (call) => call.vcs("push"),
      },
      "jira|linear|github|gitlab|ado|federation|mail": "change-remote",
      init: loose({ always: "run", unless: { "--force": "change-remote" } }),
      "hooks install|uninstall": only(rewrites(".git/hooks")),
      "create|new, comments add": { ...change, options: { ...change.options, "-f=": read } },
      [`update|close|done|reopen|note|comment|comments|q|label|dep|link|unlink|relate|epic|todo|gate|mol|swarm|defer|undefer,
        assign|priority|tag|set-state|duplicate|duplicates|supersede|promote|rename|remember|forget|kv|config|import|bootstrap,
        audit|cook|formula|daemon|daemons, dolt start|stop|commit|pull, vc commit`]: change,
    },
  };
}

const backlog = (): Program => ({
  commands: {
    "search|overview|instructions, * list|view|get, board $": "inspect",
    "board export": loose({ inert: "--export-version=", operands: [write], always: "run" }),
    "task|tasks|draft|doc|decision|milestone|milestones create|add|edit|update|rename|archive|complete|demote|promote":
      "run",
    "task|tasks|draft|milestone|milestones * $": "inspect",
    init: loose({ options: { "--default-editor=": onTempFile }, always: "run" }),
    "browser|cleanup|doctor|agents|config": "run",
  },
});

const taskMaster = (): Program => ({
  options: { "--file=": upkeep },
  commands: {
    "list|next|show|complexity-report|validate-dependencies, tags|models $, tags list": "inspect",
    // A model's provider gets the document.
    "parse-prd": loose({
      inert: "-n= --num-tasks= --tag=",
      options: { "-i --input=": send, "-o --output=": write },
      operands: [send],
      always: "run",
    }),
    "analyze-complexity|generate": loose({ options: { "-o --output=": upkeep }, always: "run" }),
    "remove-task|clear-subtasks|delete-tag, tags remove": loose({
      always: (call) => call.write(".taskmaster/tasks/tasks.json"),
    }),
    "init|set-status|update|update-*|add-*|remove-*|expand|move|fix-dependencies|sync-readme|tags|use-tag|models":
      "run",
  },
});

const openspec = (): Program => ({
  inert: "--no-color",
  commands: {
    context: loose({ options: { "--code-workspace=": write } }),
    "list|view|show|status|instructions|templates|schemas|doctor, * list|show|get|path|which": "inspect",
    "validate, change|spec|schema validate": "verify",
    "init|update": loose({ inert: "--tools= --profile=", operands: [newFolder], always: "run" }),
    "new|archive|schema": "run",
    "config|store": "change-machine",
    feedback: "change-remote",
  },
});

/** The client of a hosted tracker. */
const hosted = (inert: string): Program => ({
  inert,
  options: { "--description-file --body-file --from-file --template --attach=": send },
  commands: {
    "auth token": "show-credential",
    "me|open|serverinfo, auth whoami|status, issue|issues id|title|url|mine|describe|v|commits": "fetch",
    usage: "inspect",
    "issue attach": loose({ operands: [text, send, text], always: "change-remote" }),
    "embeds download": loose({ options: { "--output=": write }, always: "fetch" }),
    "init|config|auth": "change-machine",
  },
  otherSubcommand: byVerb(),
});

export const trackers: Family = {
  "bd br": beads,
  bv: () =>
    program({
      inert:
        "--robot-* --format= --label= --recipe= -r= --diff-since= --as-of= --search= --json --brief --severity= --graph-format= --graph-root= --graph-depth=",
      options: { "--export-md --export-graph --cpu-profile=": write },
    }),
  backlog,
  "task-master": taskMaster,
  openspec,
  "linear linearis": () => hosted("-w= --workspace="),
  "jira acli": () => hosted("-p= --project= -c= --config= --debug"),
};
