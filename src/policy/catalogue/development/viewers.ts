import {
  type Family,
  flag,
  isOneOf,
  known,
  only,
  type Program,
  program,
  read,
  readTree,
  someLinesOf,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { projectCode, testRunner, withUsualSubcommand } from "../toolchain/index.ts";

function astGrep(): Program {
  const shared = `-j= -A= -B= -C= --follow --no-ignore= --stdin --globs= --threads= --files-with-matches --json=? --color= --inspect=
    --after= --before= --context=`;
  const search = (inert: string): Program =>
    program({
      inert: `${shared} ${inert}`,
      options: { "-U -i --update-all --interactive": flag, "-c --config=": projectCode },
      refine(args, call) {
        for (const path of args.operands.length > 0 ? args.operands : [known(".")])
          (args.has("-U") ? writeTree : readTree)(path, call);
      },
    });
  const run = search(
    "-p= -k= -r= -l= --pattern= --kind= --rewrite= --lang= --selector= --strictness= --debug-query=? --heading=",
  );
  const scan =
    search(`-r= --rule= --inline-rules= --format= --report-style= --include-metadata --filter= --min-severity= --max-results=
    --error=? --warning=? --info=? --hint=? --off=?`);
  return withUsualSubcommand(
    { subcommands: { run, scan, test: testRunner({ runs: "-U --update-all" }), help: "inspect" } },
    run,
  );
}

/** It opens the files in a window for the user. */
const editor = (): Program => ({
  help: "-h -v",
  inert:
    "-n -r -g -d -w -a --new-window --reuse-window --goto --diff --wait --add --new --list-extensions --show-versions -s --status --verbose --disable-extensions",
  options: { "--install-extension --uninstall-extension=": "change-machine" },
  // These words make the machine reachable, or start an agent.
  operands: [
    (word, call) => /^(?:tunnel|serve-web|chat|agent)$/.test(textOf(word) ?? "") && call.act("unknown-program"),
  ],
  always: "run",
});

export const viewers: Family = {
  "ast-grep": astGrep,
  sg: () => ({
    parse(argv, call) {
      if (/^(?:run|scan|test|-\w|--\w+)$/.test(textOf(argv[0]) ?? "")) call.run(["ast-grep", ...argv]);
      // On Linux, `sg [-] GROUP [-c] COMMAND` is another program, which runs the command in that group.
      else {
        const command = argv.filter((word) => !isOneOf(word, "- -c")).slice(1);
        call.run(command.length > 0 ? ["sh", "-c", ...command] : ["sh"]);
      }
    },
  }),
  "code code-insiders codium cursor windsurf zed subl xed": editor,
  fzf: () =>
    program({
      inert:
        "-f= -q= -e -i -m -1 -0 -n= -d= --filter= --query= --exact --multi --select-1 --exit-0 --no-sort --tac --nth= --delimiter= --color=?",
      refine: (_args, call) => call.print(someLinesOf(call.stdin)),
    }),
  glow: () => ({ inert: "-s= -w= --style= --width=", operands: [read] }),
  delta: () => ({
    inert: "-n -s -w= --line-numbers --side-by-side --width= --color-only --no-gitconfig --paging=",
    operands: [read],
  }),
  htmlq: () => ({
    inert: "-t -p -w -a= -r= --text --pretty --ignore-whitespace --attribute= --remove-nodes=",
    options: { "-f --filename=": read, "-o --output=": write },
  }),
  pup: () => ({ inert: "-c -n -p -i= --color --number --plain --indent=", options: { "-f --file=": read } }),
  tldr: () => only("fetch"),
  "dns-sd": () => ({ inert: "-B -L -G -Q -q -Z -E -F -V -t=", always: "fetch" }),
  "terminal-notifier": () => ({
    singleDash: true,
    inert: "-message= -title= -subtitle= -sound= -group= -activate= -sender= -ignoreDnD",
    always: "run",
  }),
};
