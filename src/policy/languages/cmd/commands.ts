import {
  ANY_NAME,
  applyProgram,
  asksForUsage,
  byName,
  type Call,
  concat,
  display,
  hasMark,
  isOneOf,
  known,
  lineStream,
  linesStream,
  NUMBER,
  type Program,
  SILENCE,
  type Stream,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
} from "../../catalogue/core/index.ts";
import { atAnyDepth, fileOf, filesIn } from "../../catalogue/windows/file-names.ts";
import { lowerText } from "../../catalogue/windows/switches.ts";
import { fileCommands } from "./file-commands.ts";
import type { Context, Flow, Session } from "./session.ts";
import { ownWords, programWords, unquoted } from "./words.ts";

export interface Site {
  readonly session: Session;
  readonly call: Call;
  readonly context: Context;
}

/** `rest` is all the text after the name. Returning nothing means that it prints nothing and stays where it is. */
type Builtin = (rest: string, site: Site) => Flow | Stream | undefined;

/** A name also ends at a slash or a dot: `rd/s/q`, `echo.`, `cd..`. */
const NAME = /^"?([a-z]+)(?!\.(?:exe|com|bat|cmd)\b)"?(?=$|[\s,;=/\\.:(+[\]])/i;
const PROGRAM_EXTENSIONS = [".com", ".exe", ".bat", ".cmd"];

const valuesOf = (rest: string, { session }: Site): Value[] =>
  ownWords(rest).map((word) => session.marks.valueOf(unquoted(word)));

function changeFolder(target: Value, { call }: Site, changesDrive: boolean): Flow {
  const there = call.at(target);
  const driveOf = ({ cwd }: Call) => /^[a-z]:/i.exec(display(cwd))?.[0];
  // Without `/d`, a folder on another drive only becomes that drive's own working directory.
  const ok = changesDrive || driveOf(there) === driveOf(call) ? [there] : [there, call];
  return { ok, failed: call.isDirectory(target) ? [] : [call], output: SILENCE };
}

/** These take the rest of the line as one name, spaces and all. */
const folderIn = (rest: string, { session, call }: Site): Value =>
  fileOf(session.marks.valueOf(unquoted(rest).trim()), call);

function assign(name: string, text: string, site: Site): void {
  const { session, call, context } = site;
  if (name.toUpperCase() !== "PATH") {
    session.variables.set(name, text, context.isCertain);
    return;
  }
  const before = session.variables.expand("%PATH%", [call]).split(";");
  for (const entry of text.split(";").filter((entry) => entry !== "" && !before.includes(entry))) {
    const folder = fileOf(session.marks.valueOf(unquoted(entry)), call);
    if (folder.kind !== "unknown")
      call.act(call.isLocal(folder) ? "run" : "unknown-program", `whatever PATH finds in ${display(folder)}`);
  }
}

const set: Builtin = (rest, site) => {
  const [, mode = "", body = ""] = /^\s*(?:\/([ap])\s*)?(.*)$/is.exec(rest) ?? [];
  const text = body[0] === '"' ? body.slice(1, body.lastIndexOf('"') || undefined) : body;
  const equals = text.indexOf("=");
  if (equals < 0) {
    // It lists the variables whose names start with the text.
    if (mode === "" && (text.trim().length < 3 || hasMark(text))) site.call.act("show-secrets", "set");
    return UNKNOWN_STREAM;
  }
  const name = text.slice(0, equals);
  if (mode === "") assign(name, text.slice(equals + 1), site);
  else assign(name.replace(/[-+*/ ]+$/, ""), site.session.marks.mark(/a/i.test(mode) ? NUMBER : UNKNOWN), site);
  return undefined;
};

const start: Builtin = (rest, site) => {
  const words = rest.match(/(?:"[^"]*"?|[^\s"])+/g) ?? [];
  let { call } = site;
  for (let hasTitle = false, word = words[0]; word !== undefined; word = words[0]) {
    if (word[0] === '"' && !hasTitle) hasTitle = true;
    else if (!/^\/\/?[a-z]+$/i.test(word)) break;
    words.shift();
    if (/^\/+d$/i.test(word)) call = call.at(folderIn(words.shift() ?? "", site));
    else if (/^\/+(?:node|affinity|machine)$/i.test(word)) words.shift();
  }
  const first = site.session.marks.valueOf(unquoted(words[0] ?? ""));
  if (/^https?:\/\//i.test(display(first))) call.request(first);
  else if (words.length === 0 || /(?:^|[\\/])\.{1,2}$|\.(?:html?|pdf|png|jpe?g|svg|txt|md|csv)$/i.test(display(first)))
    call.act("run", "a window on the desktop");
  else call.unproven(() => runCommand(words.join(" "), { ...site, call }));
  return undefined;
};

/** `dir /b` prints bare names, and with `/s` whole paths. */
function listing(argv: readonly Value[], call: Call): Stream {
  const names = argv.filter((word) => !/^\/[^/]*$/.test(display(word))).map((word) => fileOf(word, call));
  if (!argv.some((word) => isOneOf(lowerText(word), "/b"))) return UNKNOWN_STREAM;
  if (!argv.some((word) => isOneOf(lowerText(word), "/s")))
    return linesStream([
      names.length === 1 && names[0] && /^[^/]*\*[^/]*$/.test(display(names[0])) ? names[0] : ANY_NAME,
    ]);
  const paths = names.length > 0 ? names.flatMap((name) => filesIn(name, true, call)) : [atAnyDepth(ANY_NAME)];
  return linesStream(paths.map((path) => call.absolute(path)));
}

const setsIfGiven: Builtin = (rest, { call }) => {
  if (!/^\s*(?:\/t\s*)?$/i.test(rest)) call.act("change-machine", "setting the clock");
  return UNKNOWN_STREAM;
};

const BUILTINS: Readonly<Record<string, Builtin>> = {
  "rem cls title color pause break verify shift goto exit endlocal prompt": () => undefined,
  "ver vol": () => UNKNOWN_STREAM,
  "date time": setsIfGiven,
  "assoc ftype": (rest, { call }) => {
    if (rest.includes("=")) call.act("change-machine", "a file association");
    return UNKNOWN_STREAM;
  },
  echo: (rest, { session }) =>
    /^\s+o(?:n|ff)\s*$/i.test(rest) ? undefined : lineStream(session.marks.valueOf(rest.slice(1))),
  setlocal: (rest, { session }) => {
    session.variables.isDelayed ||= /enabledelayedexpansion/i.test(rest);
    return undefined;
  },
  set,
  path: (rest, site) => (rest.trim() === "" ? UNKNOWN_STREAM : set(`PATH=${rest.replace(/^[\s=]+/, "")}`, site)),
  "cd chdir": (rest, site) => {
    const path = rest.replace(/^\s*\/d(?=[\s"])/i, "");
    return path.trim() === "" ? lineStream(site.call.cwd) : changeFolder(folderIn(path, site), site, path !== rest);
  },
  pushd: (rest, site) => {
    site.session.folders.push(site.call.cwd);
    return changeFolder(folderIn(rest, site), site, true);
  },
  popd: (_rest, { session, call, context }) => {
    const back = session.folders.pop();
    const ok = back ? [call.at(back), ...(context.isCertain ? [] : [call])] : [call];
    return { ok, failed: [], output: SILENCE };
  },
  // It expands `%` in its command a second time.
  call: (rest, { session, call, context }) =>
    /^\s*:/.test(rest) ? undefined : runCommand(session.variables.expand(rest, [call]), { session, call, context }),
  start,
};

/** cmd looks in the working directory before it looks along PATH. */
function programFile(name: Value, call: Call): Value {
  const text = textOf(name);
  if (text === undefined) return name;
  const path = fileOf(known(/[\\/]/.test(text) ? text : `./${text}`), call);
  const hasExtension = PROGRAM_EXTENSIONS.some((extension) => text.toLowerCase().endsWith(extension));
  const candidates = hasExtension ? [path] : PROGRAM_EXTENSIONS.map((extension) => concat(path, extension));
  return candidates.find((file) => call.exists(file)) ?? (/[\\/]/.test(text) ? path : name);
}

export function runBatchFile(path: Value, rest: string, { session, call, context }: Site): Flow | undefined {
  let flow: Flow | undefined;
  const text = call.fileText(path);
  const args = [`"${session.marks.paste(call.absolute(path))}"`, ...ownWords(rest)];
  if (text === undefined) call.runFile(path);
  else {
    call.inside({ label: display(path).replace(/^\.\//, "") }, (inner) => {
      flow = session.unproven([inner], () => session.runLines(text, [inner], { ...context, loops: new Map() }, args));
    });
  }
  // Where the file has left cmd is where the caller goes on.
  const calls = flow && [call, ...[...flow.ok, ...flow.failed].map(({ cwd }) => call.at(cwd))];
  return calls && { ok: calls, failed: calls, output: UNKNOWN_STREAM };
}

function runProgram(text: string, site: Site): Flow | Stream | undefined {
  const { session, call, context } = site;
  const [word = ""] = ownWords(text);
  const rest = text.slice(word.length);
  if (/^[a-z]:$/i.test(word)) return changeFolder(known(word), site, true);
  const file = programFile(session.marks.valueOf(unquoted(word)), call);
  const isBatchFile =
    /\.(?:bat|cmd)$/i.test(display(file)) &&
    !/(?:\.bin\/[^/]+|gradlew\.bat|mvnw\.cmd|Scripts\/(?:de)?activate\.bat)$/.test(display(file));
  if (isBatchFile && call.isLocal(file) && (call.exists(file) || display(file).includes("/")))
    return runBatchFile(file, rest, site);
  if (/Scripts\/(?:de)?activate(?:\.bat)?$/.test(display(file)) && call.isLocal(file)) return undefined;
  const env = Object.fromEntries([...session.variables.own].map(([name, own]) => [name, session.marks.valueOf(own)]));
  const argv = programWords(rest).map((argument) => session.marks.valueOf(argument));
  return call.run([file, ...argv], { env, stdin: context.stdin });
}

let onFiles: Readonly<Record<string, Program>> | undefined;

function runFileCommand(name: string, command: Program, rest: string, site: Site): Stream {
  // A switch needs no space before it: `rd dist/s/q`.
  const spaced = /^(?:rd|rmdir|del|erase)$/.test(name)
    ? rest.replace(/(?<!\/)\/[sqf](?=\/[sqf]\b|\s|$)/gi, " $&")
    : rest;
  const argv = valuesOf(name === "dir" ? rest.replace(/\/+(?=[bs]\b)/gi, " /") : spaced, site);
  if (!asksForUsage(argv)) applyProgram(command, argv, site.call);
  const [only] = argv;
  if (name === "type" && only && argv.length === 1)
    return { kind: "file", path: site.call.absolute(fileOf(only, site.call)) };
  return name === "dir" ? listing(argv, site.call) : { ...UNKNOWN_STREAM, origin: site.context.stdin.origin };
}

/** Reports what one simple command does. */
export function runCommand(written: string, site: Site): Flow {
  site.session.count(written.length);
  const text = written.replace(/^[\s,;=@]+/, "");
  const [whole = "", spelled = ""] = NAME.exec(text) ?? [];
  const [name, rest] = [spelled.toLowerCase(), text.slice(whole.length)];
  onFiles ??= fileCommands();
  const builtin = byName(BUILTINS, name);
  const command = byName(onFiles, name);
  let result: ReturnType<Builtin>;
  if (builtin) result = builtin(rest, site);
  else if (command) result = runFileCommand(name, command, rest, site);
  else if (text !== "") result = runProgram(text, site);
  return result && "ok" in result ? result : { ok: [site.call], failed: [site.call], output: result ?? SILENCE };
}
