import { readSourceFile, toolchainProgram } from "../catalogue/core/index.ts";
import { applyProgram, findProgram, type Program } from "../catalogue/index.ts";
import { concat, display, type Effect, joinPath, known, textOf, type Value } from "../effects/index.ts";
import { childOf, nameOf, parentOf } from "../paths/index.ts";
import type { Scope } from "./analysis.ts";
import { isProjectCode } from "./code.ts";
import { Files, isLocal } from "./files.ts";
import { invoke } from "./invoke.ts";
import type { ProgramCall } from "./program-call.ts";
import { entryFor, isInstalled, isProgramPath } from "./program-names.ts";
import { addedSearchPath } from "./steering-variables.ts";
import { mayStartCommand, reportDependency, reportUnknown } from "./unknown-program.ts";

/** A catalogue entry, or what to report for a name that has none. */
type Runnable = Program | ((argv: readonly Value[], call: ProgramCall) => void);

/** Where package managers put a project's tools, and the wrappers that build tools check in. */
const PROJECT_TOOL =
  /\/(?:node_modules\/\.bin|vendor\/bin|[^/]*env[^/]*\/(?:bin|Scripts|scripts(?=\/[^/]+\.exe$))|\.tox\/[^/]+\/(?:bin|Scripts))\/[^/]+$|\/(?:gradlew|mvnw)(?:\.bat|\.cmd)?$/;
/** Stubs that frameworks generate to start their own command line. */
const FRAMEWORK_STUB = /\/(?:bin\/(?:rails|rake|rspec|rubocop|bundle)|manage\.py|artisan)$/;
const TOOL_FOLDERS = ["node_modules/.bin", ".venv/bin", "venv/bin", "vendor/bin", ".venv/Scripts", "venv/Scripts"];
const SERVICE_SCRIPT = /^\/etc\/(?:init\.d|rc\.d(?:\/init\.d)?)\/[^/]+$/;
const BATCH_FILE = /\.(?:bat|cmd)$/i;
const INTERPRETED_SCRIPT = /^#![^\n]{0,200}?[\s/](python|node|tsx|ts-node|bun|perl|ruby|php)[\d.]{0,10}\s/;
const SOURCE_FILE = /^#![^\n]{0,200}?[\s/](python|uv|node|tsx|ts-node|bun|deno)[\d.]{0,10}\s/;
/** A file without `#!` goes to the shell, unless it is binary. */
const SHELL_SCRIPT = /^(?:(?!#!)(?=[^\0]+$)|$|#![^\n]*[\s/](?:ba|da|k|z|a)?sh\b)/;

/** An unknown program may be a wrapper, so every command that its arguments could form is looked at. */
function wrappedBy(args: readonly Value[], scope: Scope): Effect[] | undefined {
  const { analysis } = scope;
  const starts = [...args.keys()].filter(
    (index) => entryFor(textOf(args[index]) ?? "", analysis.machine) && mayStartCommand(args, index),
  );
  if (analysis.supposing || starts.length === 0) return undefined;
  return analysis.suppose(() => {
    for (const start of starts) invoke(args.slice(start), scope);
  });
}

const unknownProgram =
  (scope: Scope, isInstalled: boolean, path?: string): Runnable =>
  (args, call) =>
    call.counting(() =>
      reportUnknown({ program: path ?? call.name, args, isInstalled, wrapped: () => wrappedBy(args, scope) }, scope),
    );

const unknownDependency =
  (scope: Scope): Runnable =>
  (args, call) =>
    reportDependency(call.name, args, scope);

/** Windows finds `build.cmd` for the name `build`. */
function withExtension(path: Value, files: Files): Value {
  if (files.analysis.machine.platform !== "win32" || files.exists(path)) return path;
  return (
    [".exe", ".bat", ".cmd"].map((extension) => concat(path, extension)).find((file) => files.exists(file)) ?? path
  );
}

function projectFile(written: Value, files: Files): Runnable {
  return (args, call) => {
    const path = withExtension(written, files);
    const cmd = BATCH_FILE.test(display(path)) && findProgram("cmd");
    if (cmd) {
      applyProgram(cmd, [path, ...args], call);
      return;
    }
    if (/\.ps1$/i.test(display(path))) {
      call.interpret("powershell", { kind: "script", path }, args);
      return;
    }
    const texts = files
      .versions(path)
      .map((version) => (version.kind === "text" ? display(version.value) : (files.start(path) ?? "\0")));
    const find = (pattern: RegExp, within: readonly string[]) =>
      within.map((text) => pattern.exec(text)?.[1]).find(Boolean);
    const interpreter = find(INTERPRETED_SCRIPT, files.written(path).map(display));
    const language = find(SOURCE_FILE, texts);
    if (texts.some((text) => SHELL_SCRIPT.test(text))) call.shellScript(path, { args, followsShebang: true });
    else if (interpreter) call.run([interpreter, path, ...args]);
    else {
      call.runFile(path);
      if (language) readSourceFile(/^(?:python|uv)$/.test(language) ? "python" : "javascript", path, call, { args });
    }
  };
}

function byPath(path: Value, scope: Scope): Runnable[] {
  const files = new Files(scope.analysis, scope.trail, scope.cwd);
  const spelled = display(files.absolute(path));
  const entry = entryFor(spelled, scope.analysis.machine);
  return files.locate(path).flatMap((place): Runnable[] => {
    const written = scope.analysis.boundary.disk.wasChanged(files.resolved(path, false) ?? "");
    if (place.zone === "unbounded") return [unreadableName];
    if (entry && !written && PROJECT_TOOL.test(spelled)) return [entry];
    if (entry && !written && isLocal(place) && FRAMEWORK_STUB.test(spelled)) return [entry];
    if (!entry && isLocal(place) && PROJECT_TOOL.test(spelled))
      return [projectFile(path, files), unknownDependency(scope)];
    // A project's `bin/tsc` is its own code, and most likely the tool of that name as well.
    if (isProjectCode(path, place, files))
      return entry && /\/bin\/[^/]+$/.test(spelled) ? [projectFile(path, files), entry] : [projectFile(path, files)];
    if (SERVICE_SCRIPT.test(spelled)) return [(args, call) => call.run(["service", nameOf(spelled), ...args])];
    const real = isInstalled(place.path) ? entryFor(place.path, scope.analysis.machine) : undefined;
    const installed = !written && isInstalled(spelled);
    return [(installed ? entry : undefined) ?? real ?? unknownProgram(scope, installed, place.path)];
  });
}

const unreadableName: Runnable = (_argv, call) => {
  if (call.invokedAs.origin?.download) call.act("run-download", "the shell");
  else call.act("unreadable", "the name of the program is known only at run time");
};

/** A wrapper such as `npx`, and a package script, also find the project's own tools. */
function projectTool(name: string, files: Files): Value | undefined {
  for (let folder = textOf(files.cwd); folder !== undefined && folder !== parentOf(folder); folder = parentOf(folder)) {
    if (!files.locate(folder).every(isLocal)) break;
    const base = folder;
    const found = TOOL_FOLDERS.map((tools) => withExtension(known(childOf(base, `${tools}/${name}`)), files)).find(
      (path) => files.exists(path),
    );
    if (found) return found;
  }
  return undefined;
}

function byName(name: string, scope: Scope): Runnable[] {
  const entry = entryFor(name, scope.analysis.machine);
  const added = addedSearchPath(scope);
  if (entry && added.length === 0) return [entry];
  const files = new Files(scope.analysis, scope.trail, scope.cwd);
  if (added.some((folder) => folder.kind !== "known")) return [unreadableName, ...(entry ? [entry] : [])];
  const shadows = added.map((folder) => joinPath(folder, name)).filter((path) => files.exists(path));
  if (shadows.length > 0)
    return [...new Set([...shadows.flatMap((path) => byPath(path, scope)), ...(entry ? [entry] : [])])];
  if (entry) return [entry];
  const tool = scope.trail.invocation?.parent && projectTool(name, files);
  return tool ? [(_argv, call) => call.runFile(tool), unknownDependency(scope)] : [unknownProgram(scope, true)];
}

/** If `$(which tool)` finds nothing, the words after it are the command. */
function withoutName(scope: Scope): Runnable {
  return (args) => {
    const { analysis } = scope;
    if (analysis.supposing || !entryFor(textOf(args[0]) ?? "", analysis.machine)) return;
    const effects = analysis.suppose(() => invoke(args, scope));
    analysis.effects.push(...effects.filter(({ kind }) => kind !== "unknown-program" && kind !== "unknown-option"));
  };
}

/** What may run when `word` is a command's name. */
export function findRunnable(word: Value, scope: Scope): Runnable[] {
  if (word.kind === "known")
    return isProgramPath(word.text, scope.analysis.machine) ? byPath(word, scope) : byName(word.text, scope);
  const installed = toolchainProgram(word);
  if (installed && entryFor(installed, scope.analysis.machine))
    return [...byName(installed, scope), withoutName(scope)];
  // `for f in tests/*.sh; do "$f"; done` runs project code, whichever files there are.
  const isProjectFile =
    word.kind === "glob" &&
    isProgramPath(display(word), scope.analysis.machine) &&
    new Files(scope.analysis, scope.trail, scope.cwd).locate(word).every(isLocal);
  if (!isProjectFile) return [unreadableName];
  return word.source === "generated"
    ? byPath(word, scope)
    : [(args, call) => call.shellScript(word, { args, followsShebang: true })];
}
