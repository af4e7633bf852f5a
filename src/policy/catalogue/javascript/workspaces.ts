import { posix } from "node:path";
import { type Call, escapeGlob, textOf, type Value } from "../core/index.ts";
import { asObject, foldersUpwards, scriptName, stringAt } from "../toolchain/index.ts";
import { type Manifest, readManifest, scriptOf } from "./manifest.ts";
import { runScriptOf, runUnseen, type ScriptRun } from "./scripts.ts";

/** The packages of a monorepo that a command names. No filter means all of them. */
export type Selection = readonly Value[];

interface Monorepo {
  readonly root: string;
  readonly patterns: readonly string[];
}

const MAX_PACKAGES = 200;

function patternsAt(folder: string, call: Call): string[] {
  const yaml = call.fileText(`${folder}/pnpm-workspace.yaml`) ?? "";
  const listed = yaml.split("\n").flatMap((line) => /^-\s+["']?([^\s"'#]+)/.exec(line.trim())?.[1] ?? []);
  const field = readManifest(folder, call)?.fields.workspaces;
  const declared = Array.isArray(field) ? field : asObject(field).packages;
  return [...listed, ...(Array.isArray(declared) ? declared : [])].filter((entry) => typeof entry === "string");
}

function findMonorepo(call: Call): Monorepo | undefined {
  for (const root of foldersUpwards(call)) {
    const patterns = patternsAt(root, call);
    if (patterns.length > 0) return { root, patterns };
  }
  return undefined;
}

function readAll(root: string, folders: readonly string[], call: Call): Manifest[] {
  const unique = [...new Set(folders.map((folder) => posix.resolve(root, folder)))];
  return unique.slice(0, MAX_PACKAGES).flatMap((folder) => readManifest(folder, call) ?? []);
}

/** `**` is followed three folders deep. */
const withDepths = (pattern: string): string[] => ["*", "*/*", "*/*/*"].map((depth) => pattern.replace("**", depth));

function allPackages({ root, patterns }: Monorepo, call: Call): Manifest[] {
  const included = new Set(patterns.filter((pattern) => !pattern.startsWith("!")).flatMap(withDepths));
  const manifests = [...included].flatMap((pattern) =>
    call.matches(posix.join(escapeGlob(root), pattern, "package.json")),
  );
  const folders = manifests.map((path) => posix.dirname(path));
  return readAll(
    root,
    folders.filter((folder) => !folder.includes("/node_modules/", root.length)),
    call,
  );
}

/** The one package that a plain name or path selects. */
function findPackage(filter: Value, monorepo: Monorepo | undefined, call: Call): Manifest | undefined {
  const [name, cwd] = [textOf(filter), textOf(call.cwd)];
  if (name === undefined || cwd === undefined) return undefined;
  const short = posix.basename(name);
  const isNamed = ({ fields }: Manifest) => [name, short].includes(posix.basename(stringAt(fields, "name") ?? ""));
  const [byPath] = readAll(cwd, [name], call);
  if (!monorepo) return byPath;
  const guesses = monorepo.patterns.map((pattern) => pattern.replace(/\*+/, () => short));
  return readAll(monorepo.root, guesses, call).find(isNamed) ?? byPath ?? allPackages(monorepo, call).find(isNamed);
}

/** The selected packages. A filter that is not a plain name or path may select any of them. */
export function selectPackages(selection: Selection, call: Call): Manifest[] {
  const monorepo = findMonorepo(call);
  const found = selection.flatMap((filter) => findPackage(filter, monorepo, call) ?? []);
  if (selection.length > 0 && found.length === selection.length) return found;
  const others = monorepo ? allPackages(monorepo, call) : [];
  return [...found, ...others.filter((other) => !found.some(({ directory }) => directory === other.directory))];
}

export function runInPackages(selection: Selection, word: Value, call: Call, run: ScriptRun = {}): void {
  const name = scriptName(word, call);
  if (name === undefined) return;
  const owners = selectPackages(selection, call).filter((manifest) => scriptOf(manifest, name) !== undefined);
  for (const manifest of owners) runScriptOf(manifest, name, call, run);
  if (owners.length === 0) runUnseen(name, call, run);
}

/** Runs `body` in each selected package, or here if none can be found. */
export function inPackages(selection: Selection | undefined, call: Call, body: (call: Call) => void): void {
  const packages = selection ? selectPackages(selection, call) : [];
  for (const { directory } of packages) body(call.at(directory));
  if (packages.length === 0) body(call);
}
