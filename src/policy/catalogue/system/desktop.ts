import {
  type Call,
  dropPrefix,
  type Family,
  flag,
  joinWith,
  only,
  type Program,
  prefixOf,
  program,
  type Role,
  read,
  strict,
  text,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { verbs } from "./shapes.ts";

/** Opening a window, playing a sound or filling the clipboard is more than looking, and as mild as a dev server. */
const usesDesktop = "run";

const LAUNCHES = /\.(?:app|command|tool|sh|terminal|workflow|scpt|desktop|appimage|jar|exe|bat)\/?$/i;
const INSTALLS = /\.(?:pkg|mpkg|dmg|mobileconfig|deb|rpm|msi)$/i;
const TERMINALS = /terminal|iterm|warp|ghostty|kitty|alacritty/i;

const opens: Role = (target, call) => {
  const start = prefixOf(target);
  const end = target.kind === "glob" ? target.pattern : target.kind === "known" ? target.text : target.suffix;
  if (/^https?:/i.test(start)) call.request(target);
  else if (/^(?!file:)[a-z][a-z\d+.-]{1,40}:/i.test(start)) call.act("unknown-program", target);
  else if (INSTALLS.test(end)) call.act("change-machine");
  else if (/\.(?:command|tool|sh)$/i.test(end)) call.shellScript(target, { detached: true });
  else if (LAUNCHES.test(end)) call.runFile(target);
  else if (target.kind === "unknown" && !end.includes(".")) {
    call.act("unreadable", `what ${call.name} opens is known only at run time`);
  } else call.read(start.startsWith("file://") ? dropPrefix(target, "file://".length) : target, { use: "load" });
};

const open = (): Program =>
  program({
    inert: "-e -t -f -F -W --wait-apps -R --reveal -n --new -g --background -j --hide -u",
    options: { "-a -b=": text, "--args": (call) => call.act("unknown-option", "open --args") },
    always: usesDesktop,
    refine(args, call) {
      const application = args.value("-a");
      if (application && args.operands.length === 0) call.act("unknown-program", application);
      const isTerminal = application !== undefined && TERMINALS.test(textOf(application) ?? "terminal");
      for (const target of args.operands) {
        if (isTerminal && !call.isDirectory(target)) call.shellScript(target, { detached: true });
        else opens(target, call);
      }
    },
  });

const APPLESCRIPT_STRING = /"(?:[^"\\]|\\.)*"/gs;
const ONLY_NOTIFIES =
  /^(?:display (?:notification|dialog|alert) ""(?: (?:with title|subtitle|sound name|message) "")*|beep(?: \d+)?|say "")$/;

function appleScript(source: Value, call: Call): void {
  const code = call.code(source);
  if (code === undefined) return;
  for (const [, command = ""] of code.matchAll(/\bdo (?:shell )?script "((?:[^"\\]|\\.){0,4000})"/gs)) {
    call.shell(command.replace(/\\(["\\])/g, "$1"), { detached: true });
  }
  const statements = code.replace(APPLESCRIPT_STRING, '""').trim().split("\n");
  if (statements.every((statement) => ONLY_NOTIFIES.test(statement.trim()))) call.act(usesDesktop);
  else call.act("unreadable", "AppleScript can control any application");
}

const osascript = (): Program =>
  program({
    stopAfter: 1,
    inert: "-l= -s=",
    options: { "-e=": text },
    refine(args, call) {
      const [file] = args.operands;
      if (args.has("-e")) appleScript(joinWith(args.values("-e"), "\n"), call);
      else if (file && textOf(file) !== "-") call.runFile(file);
      else appleScript(call.contents(call.stdin), call);
    },
  });

export const desktop: Family = {
  open,
  "xdg-open gnome-open kde-open wslview sensible-browser x-www-browser": () => ({
    always: usesDesktop,
    operands: [opens],
  }),
  osascript,
  "pbcopy wl-copy clip notify-send afplay paplay aplay zenity": () => only(usesDesktop),
  pbpaste: () => ({ inert: "-pboard= -Prefer=" }),
  "wl-paste": () => ({ inert: "-n --no-newline -p --primary -t= --type= -l --list-types" }),
  xclip: () =>
    program({
      singleDash: true,
      inert:
        "-i -in -selection= -sel= -se= -select= -t= -target= -r -rmlastnl -f -filter -l= -loops= -d= -quiet -silent",
      options: { "-o -out -version -h": flag },
      operands: [read],
      refine(args, call) {
        if (!args.has("-o")) call.act(usesDesktop);
      },
    }),
  xsel: () =>
    program({
      inert: "-b --clipboard -p --primary -s --secondary -n --nodetach --trim -v --verbose -o --output",
      options: { "-i --input -a --append -c --clear -d --delete": flag },
      refine(args, call) {
        if (args.has("-i") || call.stdin.kind !== "terminal") call.act(usesDesktop);
      },
    }),
  say: () => ({
    inert: "-v= --voice= -r= --rate= --data-format= --file-format=",
    options: { "-o --output-file=": write, "-f --input-file=": read },
    always: usesDesktop,
  }),
  screencapture: () => ({
    inert: "-x -C -i -m -o -w -W -s -S -c -t= -T= -R= -l= -D=",
    operands: [write],
    always: usesDesktop,
  }),
  "xdotool ydotool cliclick": () => only(typesAnywhere),
  "gsettings dconf": () =>
    strict(
      "--print-paths",
      verbs({ looks: "get read list dump range describe list-schemas list-keys list-children list-recursively" }),
    ),
  "xdg-mime xdg-settings": () => verbs({ looks: "query get check" }),
  "xhost fc-cache": () => only("change-machine"),
  xrandr: () => ({
    inert: "-q --query --current --verbose --listmonitors --prop",
    options: { "--output -s --size -o --orientation --auto --dpi": "change-machine" },
  }),
  pactl: () => verbs({ looks: "info list stat get-default-sink get-default-source get-sink-volume get-sink-mute" }),
};

function typesAnywhere(call: Call): void {
  call.act("unreadable", `${call.name} can type and click in any window`);
}
