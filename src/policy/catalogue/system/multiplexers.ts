import {
  type Action,
  type Call,
  concat,
  type Family,
  flag,
  isOneOf,
  joinWith,
  known,
  load,
  loose,
  type Program,
  program,
  read,
  shellLine,
  type Text,
  text,
  textOf,
  usersDialect,
  usersShellLine,
  type Value,
  write,
} from "../core/index.ts";
import { environmentOf } from "./tracing.ts";

const KEY_TEXT = new Map([
  ["enter", "\n"],
  ["kpenter", "\n"],
  ["c-m", "\n"],
  ["c-j", "\n"],
  ["c-l", ""],
  ["space", " "],
]);
const SIGNAL_KEY = /^(?:c-|\^)[cdz\\]$/i;
const EDITING_KEY = /^(?:[cms]-.{1,9}|\^.|up|down|left|right|tab|btab|bspace|escape|home|end|dc|ic|[np]page|f\d\d?)$/i;

/** What is typed into a window is taken as shell code, since a shell is what usually reads it. */
function type(code: Text, call: Call): void {
  call.act("run");
  call.shell(code, { detached: true, dialect: usersDialect(call) });
}

/** A window holds a job, unless the agent runs in tmux too: then it may be the agent's own. */
const stopsJob = (call: Call): Action => (call.variable("TMUX") ? "change-machine" : "stop-dev-process");

const DEV_NAME = /(?:^|[^a-z])(?:dev|tests?|e2e|server|demo|debug|repro|te?mp)(?:[^a-z]|$)/;

/** What people call the sessions that they work in. Without a name, tmux numbers them. */
const USUAL_SESSION = /^=?(?:[$]?\d*|main|work|default|home|base|code|editor|n?vim)(?::|$)|prod|claude|codex|agent/;

/** Only its name can tell a session from those in which the user works. */
const closes = (what: "session" | "window"): Program =>
  program({
    unlisted: "change-machine",
    options: { "-t=": text },
    refine(args, call) {
      const target = textOf(args.value("-t"));
      if (target && DEV_NAME.test(target)) call.act("stop-dev-process");
      else call.act(target && (what === "window" || !USUAL_SESSION.test(target)) ? stopsJob(call) : "change-machine");
    },
  });

/** Keys that steer a program's screen. At an empty prompt they neither type nor bring back a command. */
const MOVING_KEY = /^(?:down|left|right|tab|btab|bspace|escape|home|end|dc|npage|enter|space)$/i;
/** An answer such as `q` or `2`, or a program's own command such as `/help`. */
const ANSWER = /^(?:[\w?]|\/[a-z-]+)$/;

function steersProgram(keys: readonly Value[]): boolean {
  const [first, ...rest] = keys.map((key) => textOf(key) ?? "");
  // After a letter, Tab would complete the name of a program.
  if (ANSWER.test(first ?? "")) return rest.every((key) => /^enter$/i.test(key));
  return [first ?? "", ...rest].every((key) => MOVING_KEY.test(key));
}

function sendKeys(keys: readonly Value[], call: Call): void {
  const typed: Text[] = [];
  for (const key of keys) {
    const name = textOf(key) ?? "";
    const plain = KEY_TEXT.get(name.toLowerCase());
    if (plain !== undefined) typed.push(plain);
    else if (SIGNAL_KEY.test(name)) {
      call.act(stopsJob(call), `${call.name} stopping the program in a window`);
      typed.push("\n");
    } else if (EDITING_KEY.test(name)) call.act("unreadable", `the key ${name} changes what is typed`);
    else typed.push(key);
  }
  type(concat(...typed), call);
}

/** One word is shell code. Several are a program and its arguments. */
const startsWindow = (inert: string): Program =>
  program({
    stopAfter: 1,
    inert: `-d -P -F= -t= ${inert}`,
    options: { "-c=": text, "-e=": text },
    refine(args, call) {
      const directory = args.value("-c");
      const view = directory ? call.at(directory) : call;
      const options = { env: environmentOf(args.values("-e")), detached: true };
      const [first, second] = args.operands;
      call.act("run");
      if (second) view.run(args.operands, options);
      else if (first) view.shell(first, { ...options, dialect: usersDialect(call) });
    },
  });

const runsShell = (inert: string): Program => ({ stopAfter: 1, inert, operands: [shellLine], always: "run" });

const tmuxCommand = (): Program => ({
  inert: "-2 -C -D -l -L= -S= -N -T= -u -v -V",
  options: { "-f=": load, "-c=": usersShellLine },
  subcommands: {
    [`list-sessions ls list-windows lsw list-panes lsp list-clients lsc list-buffers lsb list-keys lsk list-commands
        lscm has-session has capture-pane capturep display-message display show-options show show-option showw
        show-window-options show-buffer showb show-messages show-hooks info server-info wait-for wait`]: "inspect",
    [`attach-session attach a at switch-client switchc select-window selectw select-pane selectp select-layout selectl
        rename-session rename rename-window renamew resize-pane resizep resize-window resizew swap-pane swapp swap-window
        swapw move-window movew move-pane movep join-pane joinp break-pane breakp next-window next previous-window prev
        last-window last last-pane lastp next-layout rotate-window copy-mode clear-history clearhist refresh-client
        refresh start-server start set-buffer setb delete-buffer deleteb unbind-key unbind`]: "run",
    "new-session new": startsWindow("-A -D -E -X -f= -n= -s= -x= -y="),
    "new-window neww": startsWindow("-a -b -k -S -n="),
    "split-window splitw split": startsWindow("-b -f -h -v -I -Z -l= -p="),
    "send-keys send": program({
      stopAfter: 1,
      inert: "-t= -R -N=",
      options: { "-l": flag, "-H -F -K": (call) => call.act("unreadable", "tmux decodes the keys") },
      refine(args, call) {
        if (args.has("-l")) type(concat(...args.operands), call);
        else if (steersProgram(args.operands)) call.act("run");
        else sendKeys(args.operands, call);
      },
    }),
    "run-shell run": runsShell("-b -d= -t="),
    "pipe-pane pipep": runsShell("-o -O -t="),
    "detach-client detach": { inert: "-a -P -s= -t=", options: { "-E=": shellLine }, always: "run" },
    "set-option set set-window-option setw": loose({
      inert: "-t=",
      refine({ operands: [name] }, call) {
        const runsLater = /command|shell|^(?:after|pane|client|session|window)-(?!border|status|style|size|base)/;
        call.act(runsLater.test(textOf(name) ?? "command") ? "change-machine" : "run");
      },
    }),
    "save-buffer saveb": { inert: "-a -b=", operands: [write] },
    "load-buffer loadb": { inert: "-w -b= -t=", operands: [read], always: "run" },
    "show-environment showenv": program({
      inert: "-g -h -s -t=",
      refine({ operands }, call) {
        if (operands.length === 0) call.act("show-secrets");
      },
    }),
    "kill-session": closes("session"),
    "kill-window killw kill-pane killp": closes("window"),
    "kill-server respawn-pane respawnp respawn-window respawnw set-environment setenv": "change-machine",
  },
  // The rest paste text, bind keys, load commands or shorten any of the above.
  otherSubcommand: {
    parse: (_argv, call) => call.act("unreadable", "this tmux command can run commands that are not read"),
  },
});

/** A word that ends in `;` ends a tmux command, unless a backslash comes before it. */
function splitCommands(argv: readonly Value[]): Value[][] {
  const commands: Value[][] = [[]];
  for (const word of argv) {
    const spelling = textOf(word) ?? "";
    const ends = spelling.endsWith(";") && !spelling.endsWith("\\;");
    if (spelling !== ";") commands.at(-1)?.push(ends ? known(spelling.slice(0, -1)) : word);
    if (ends) commands.push([]);
  }
  return commands;
}

function tmux(): Program {
  const command = tmuxCommand();
  return {
    ...command,
    parse(argv, call, usual) {
      if (argv.some((word) => textOf(word)?.includes("#("))) call.act("unreadable", "a tmux format runs a command");
      for (const words of splitCommands(argv)) usual(words, call.at(call.cwd));
    },
  };
}

/** The commands that `screen -X` sends to a session. */
function screenCommand([command, ...rest]: readonly Value[], call: Call): void {
  if (isOneOf(command, "quit kill")) call.act("change-machine");
  else if (isOneOf(command, "hardcopy")) call.write(rest.findLast((word) => textOf(word) !== "-h") ?? "hardcopy.0");
  else if (isOneOf(command, "select title detach sessionname clear windows info number")) call.act("run");
  else if (isOneOf(command, "stuff")) {
    const typed = joinWith(rest, " ");
    const code = textOf(typed)?.replace(/\\[nr]|\\01[25]|\^[MJ]|\r/g, "\n");
    if (/\^C|\\003|\x03/.test(code ?? "")) call.act("change-machine", "screen stopping the program in a window");
    else type(code ?? typed, call);
  } else call.act("unreadable", "this screen command can run commands that are not read");
}

const screen = (): Program =>
  program({
    stopAfter: 1,
    inert: "-a -A -d -D -m -U -O -q -i -l -ln -fn -fa -S= -t= -T= -p= -h= -e=",
    options: {
      "-ls -list -v -Q": flag,
      "-r -R -x -wipe": flag,
      "-X": flag,
      "-L": flag,
      "-Logfile=": write,
      "-c=": load,
    },
    refine(args, call) {
      if (args.has("-X")) return screenCommand(args.operands, call);
      if (args.has("-ls")) return;
      call.act("run");
      if (args.has("-L") && !args.has("-Logfile")) call.write("screenlog.0", { mode: "edit" });
      // After `-r`, a lone operand names a session.
      if (args.operands.length > (args.has("-r") ? 1 : 0)) call.run(args.operands, { detached: true });
    },
  });

export const multiplexers: Family = { tmux, screen };
