import { findProgram, type Program } from "../catalogue/index.ts";
import { display, joinPath, known, textOf, type Value } from "../effects/index.ts";
import { childOf, nameOf, parentOf } from "../paths/index.ts";
import type { Scope } from "./analysis.ts";
import { Files, isLocal } from "./files.ts";
import { invoke } from "./invoke.ts";
import { addedSearchPath } from "./steering-variables.ts";

/** Folders outside the workspace whose programs are what their names say. */
const INSTALLED = /\/(?:s?bin|shims|libexec|\.bin|condabin|gnubin|games|Scripts)$/;
/** Where package managers put a project's tools, and the wrappers that build tools check in. */
const PROJECT_TOOL =
  /\/(?:node_modules\/\.bin|vendor\/bin|[^/]*env[^/]*\/(?:bin|Scripts)|\.tox\/[^/]+\/bin)\/[^/]+$|\/(?:gradlew|mvnw)$/;
const TOOL_FOLDERS = ["node_modules/.bin", ".venv/bin", "venv/bin", "vendor/bin"];
const SHELL_SCRIPT = /^(?:(?!#!)|#![^\n]*[\s/](?:ba|da|k|z|a)?sh\b)/;

/** An unknown program may be a wrapper, so every command that its arguments could form is looked at. */
function unknownProgram(scope: Scope, path?: string): Program {
  return (argv, call) => {
    const { analysis, trail } = scope;
    const starts = analysis.supposing
      ? []
      : [...argv.keys()].filter((index) => findProgram(nameOf(textOf(argv[index]) ?? "")));
    if (starts.length === 0) {
      call.act("unknown-program", path);
      return;
    }
    const wrapped = analysis.suppose(() => {
      for (const start of starts) invoke(argv.slice(start), scope);
    });
    const subject = trail.invocation?.concealed
      ? analysis.text.slice(trail.span.start, trail.span.end)
      : (path ?? call.name);
    analysis.emit({ kind: "unknown-program", subject, wrapped }, trail);
  };
}

function projectFile(path: Value, files: Files): Program {
  return (args, call) => {
    const isShell = files.versions(path).some((version) => {
      const text = version.kind === "text" ? display(version.value) : "\0";
      return !text.includes("\0") && SHELL_SCRIPT.test(text);
    });
    if (isShell) call.shellScript(path, { args });
    else call.runFile(path);
  };
}

function byPath(path: Value, scope: Scope): Program[] {
  const files = new Files(scope.analysis, scope.trail, scope.cwd);
  const spelled = display(files.absolute(path));
  const entry = findProgram(nameOf(spelled));
  return files.locate(path).flatMap((place): Program[] => {
    const written = scope.analysis.boundary.disk.wasChanged(files.realPath(path, false) ?? "");
    if (place.zone === "unbounded") return [unreadableName];
    if (entry && !written && PROJECT_TOOL.test(spelled)) return [entry];
    // A project's `bin/rails` is its own code, and most likely the tool of that name as well.
    if (isLocal(place))
      return entry && /\/bin\/[^/]+$/.test(spelled) ? [projectFile(path, files), entry] : [projectFile(path, files)];
    const isInstalled = !written && INSTALLED.test(parentOf(spelled));
    const real = INSTALLED.test(parentOf(place.path)) ? findProgram(nameOf(place.path)) : undefined;
    return [(isInstalled ? entry : undefined) ?? real ?? unknownProgram(scope, place.path)];
  });
}

const unreadableName: Program = (_argv, call) => {
  if (call.invokedAs.origin?.download) call.act("run-download", "the shell");
  else call.act("unreadable", "the name of the program is known only at run time");
};

/** A wrapper such as `npx`, and a package script, also find the project's own tools. */
function projectTool(name: string, files: Files): Value | undefined {
  for (let folder = textOf(files.cwd); folder !== undefined && folder !== parentOf(folder); folder = parentOf(folder)) {
    if (!files.locate(folder).every(isLocal)) break;
    const base = folder;
    const found = TOOL_FOLDERS.map((tools) => childOf(base, `${tools}/${name}`)).find((path) => files.exists(path));
    if (found) return known(found);
  }
  return undefined;
}

function byName(name: string, scope: Scope): Program[] {
  const entry = findProgram(name);
  const added = addedSearchPath(scope);
  if (entry && added.length === 0) return [entry];
  const files = new Files(scope.analysis, scope.trail, scope.cwd);
  if (added.some((folder) => folder.kind !== "known")) return [unreadableName, ...(entry ? [entry] : [])];
  const shadows = added.map((folder) => joinPath(folder, name)).filter((path) => files.exists(path));
  if (shadows.length > 0)
    return [...new Set([...shadows.flatMap((path) => byPath(path, scope)), ...(entry ? [entry] : [])])];
  if (entry) return [entry];
  const tool = scope.trail.invocation?.parent && projectTool(name, files);
  return [tool ? (_argv, call) => call.runFile(tool) : unknownProgram(scope)];
}

/** What may run when `word` is a command's name. */
export function findRunnable(word: Value, scope: Scope): Program[] {
  if (word.kind === "known") return word.text.includes("/") ? byPath(word, scope) : byName(word.text, scope);
  // `for f in tests/*.sh; do "$f"; done` runs project code, whichever files there are.
  const isProjectFile =
    word.kind === "glob" &&
    word.pattern.includes("/") &&
    new Files(scope.analysis, scope.trail, scope.cwd).locate(word).every(isLocal);
  if (!isProjectFile) return [unreadableName];
  return word.source === "generated" ? byPath(word, scope) : [(args, call) => call.shellScript(word, { args })];
}
