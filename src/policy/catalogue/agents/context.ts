import {
  type Call,
  type Family,
  flag,
  joinWith,
  known,
  loose,
  only,
  type Program,
  prefixOf,
  program,
  read,
  readTree,
  shellLine,
  text,
  textOf,
  UNKNOWN_STREAM,
  type Value,
  wrapper,
  write,
} from "../core/index.ts";
import { editsHome, projectCode, rewrites } from "../toolchain/index.ts";
import { runsAgent } from "./hosts.ts";

/** It prints a summary in place of what the command prints. */
const summarised = (argv: readonly Value[], call: Call): void => {
  if (argv.length > 0) call.run(argv);
  call.print(UNKNOWN_STREAM);
};

/** The words are joined, and handed to a shell. */
const joinedForShell: Program = {
  parse(argv, call) {
    call.shell(joinWith(argv, " "));
    call.print(UNKNOWN_STREAM);
  },
};

/** `rtk lint [runner] [linter] …`. Where a path or option comes first, the linter is ESLint. */
const lint: Program = {
  parse: (argv, call) => summarised(/^\w[\w-]*$/.test(textOf(argv[0]) ?? "") ? argv : [known("eslint"), ...argv], call),
};

/** It has a few options of its own, and takes those of both grep and ripgrep. */
const grep: Program = {
  parse(argv, call) {
    const own = (word?: Value) => /^--(?:max-len|max|file-type)$|^-t$/.test(textOf(word) ?? "");
    const rest = argv.filter((word, index) => !own(word) && !own(argv[index - 1]) && textOf(word) !== "--context-only");
    const needsRipgrep = rest.some((word) =>
      /^-g$|^--(?:i?glob|type|hidden|no-ignore|pre|hostname)/.test(prefixOf(word)),
    );
    summarised([...(needsRipgrep ? ["rg"] : ["grep", "-r"]).map(known), ...rest], call);
  },
};

/** Shortens what other programs print. Any word that is not its own names the program to run. */
const rtk = (): Program => ({
  inert: "-v -u --verbose --ultra-compact --skip-env",
  help: "-h -V",
  subcommands: {
    "read smart json log diff": {
      inert: "-l= -m= -d= -n --level= --max-lines= --tail-lines= --line-numbers --model= --depth= --keys-only --schema",
      operands: [read],
    },
    grep,
    lint,
    format: { parse: (argv, call) => summarised([known("prettier"), ...argv], call) },
    "test err summary": joinedForShell,
    run: {
      ...wrapper("", { "-c --command=": shellLine }),
      refine: ({ operands }, call) => call.shell(joinWith(operands, " ")),
    },
    proxy: wrapper(),
    env: "show-secrets",
    "deps discover session cc-economics hook-audit rewrite pipe verify help": "inspect",
    gain: loose({ unless: { "--reset": "change-machine" } }),
    config: loose({ unless: { "--create": "change-machine" } }),
    learn: loose({ unless: { "-w --write-rules": (call) => call.write(".claude/rules/cli-corrections.md") } }),
    init: loose({ always: editsHome(".claude/settings.json"), unless: { "--show --dry-run": "inspect" } }),
    "trust untrust telemetry": "change-machine",
  },
  otherSubcommand: { parse: summarised },
});

const repomix = (): Program =>
  program({
    help: "-h -v",
    inert: `--verbose --quiet --stdin --copy --token-count-tree=? --top-files-len= --style= --parsable-style --compress
      --output-show-line-numbers --no-* --remove-comments --remove-empty-lines --truncate-base64 --header-text= --include=
      --include-empty-directories --include-diffs --include-logs --include-logs-count= -i= --ignore= --remote-branch=
      --token-count-encoding= --split-output=`,
    options: {
      "-o --output=": text,
      "--stdout": flag,
      "--remote=": "fetch",
      "-c --config=": projectCode,
      "--instruction-file-path=": read,
    },
    operands: [readTree],
    refine: (args, call) => args.has("--stdout") || write(args.value("-o") ?? known("repomix-output.xml"), call),
  });

export const contextTools: Family = {
  rtk,
  repomix,
  ccusage: () => ({
    inert: `-j -b -i -O -s= -u= -p= -m= -o= -z= --json --breakdown --instances --offline --compact --active --recent
        --since= --until= --project= --mode= --order= --timezone= --locale=`,
  }),
  ctx7: () => ({
    commands: {
      "library|docs|search|code|get-upgrade-guide|whoami, skills search|info|list": "fetch",
      "login|logout|setup|remove": "change-machine",
    },
  }),
  skills: () => ({
    commands: {
      "list|ls": "inspect",
      "find|check": "fetch",
      "add|a|remove|rm|update|upgrade": loose({
        always: rewrites(".claude/skills"),
        unless: { "-l --list": "fetch", "-g --global": editsHome(".claude/skills") },
      }),
    },
  }),
  qmd: () => ({
    inert: "--index=",
    commands: {
      "search|vsearch|query|get|multi-get|ls|status, collection|context list, context check": "inspect",
      // Whatever it indexes, a later search prints.
      "collection add": loose({ inert: "--name= --mask=", operands: [readTree], always: "run" }),
      // It pulls in every indexed folder, wherever that is.
      update: loose({ always: "run", unless: { "--pull": "change-machine" } }),
      "embed, context add": "run",
    },
  }),
  ollama: () => ({
    commands: {
      "list|ls|ps|show": "inspect",
      run: loose({ always: "run", unless: { "--experimental": runsAgent } }),
      launch: only(runsAgent),
      "serve|start|stop": "run",
      "pull|create|cp|rm|signin|signout": "change-machine",
      push: "change-remote",
    },
  }),
};
