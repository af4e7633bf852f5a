import {
  type Arguments,
  type Behaviour,
  type Call,
  concat,
  flag,
  isOneOf,
  joinPath,
  mapPath,
  type Program,
  type ProgramSpec,
  prefixOf,
  program,
  type Role,
  splitAt,
  textOf,
  under,
  type Value,
  type VcsOperation,
} from "../core/index.ts";
import { recordClone } from "./git-state.ts";
import { operate, topLevel } from "./repository.ts";

export const command = <Key extends string = never>(spec: ProgramSpec<Key>): Program =>
  program<Key>({ help: "-h", ...spec });

/** A subcommand that does the same whatever its arguments. */
export const plain = (always: Behaviour): Program => command({ unlisted: "inert", always });

/** Git takes any unique start of a name, so `--no-dry` cancels a dry run too. */
export const DRY_RUN_OPTIONS = { "-n --dry-run": flag, "--no-d*": flag };

export const isDryRun = (args: Arguments<"--dry-run" | "--no-d*">): boolean =>
  args.has("--dry-run") && !args.has("--no-d*");

/** A subcommand that does the same whatever its arguments, but for a dry run. */
export const unlessDryRun = (operation: VcsOperation): Program =>
  command({
    unlisted: "inert",
    options: DRY_RUN_OPTIONS,
    refine: (args, call) => operate(call, isDryRun(args) ? "inspect" : operation),
  });

/** A subcommand that changes the repository, unless its first operand is one of these verbs. */
export const changesExcept = (verbs: string): Program =>
  command({
    unlisted: "inert",
    refine: ({ operands: [verb] }, call) => operate(call, isOneOf(verb, verbs) ? "inspect" : "change"),
  });

/** For `--*`, in a command that has hundreds of harmless options and takes no abbreviations. */
export const otherLongOption: Role = (rest, call) => {
  if (rest.kind === "unknown" && !rest.prefix.includes("=")) {
    call.act("unreadable", `an option of ${call.name} is known only at run time`);
  }
};

export const afterDashes = (args: Arguments<never>): readonly Value[] =>
  args.operands.slice(args.beforeDashes ?? args.operands.length);

/** The files that a pathspec names; undefined for one that only excludes. Its wildcards match at any depth. */
export function pathspecFiles(pathspec: Value, call: Call): Value | undefined {
  if (pathspec.kind !== "known") return pathspec;
  const [magic = ""] = /^:(?:\([^)]*\)|[/!^]*:?)/.exec(pathspec.text) ?? [];
  if (/[!^]|exclude/.test(magic)) return undefined;
  const rest = pathspec.text.slice(magic.length) || ".";
  const fromTop = /\/|top/.test(magic);
  const wildcard = rest.search(/[*?]/);
  if (wildcard < 0) return fromTop ? joinPath(topLevel(call), rest) : { ...pathspec, text: rest };
  const folder = rest.slice(0, rest.lastIndexOf("/", wildcard) + 1) || ".";
  return under(fromTop ? joinPath(topLevel(call), folder) : folder, rest.slice(rest.lastIndexOf("/") + 1) || "*");
}

export const readPathspec: Role = (pathspec, call) => {
  const path = pathspecFiles(pathspec, call);
  if (path) call.read(path, { recursive: call.isDirectory(path) });
};

/** Reports `HEAD:.env` and `:0:.env` as reads of the file. Returns whether the word has that form. */
export function readBlob(object: Value, call: Call): boolean {
  const spelling = object.kind === "known" ? object.text : object.kind === "glob" ? object.pattern : object.suffix;
  const withoutDates = spelling.replace(/@\{[^{}]*\}/g, "");
  if (!withoutDates.includes(":") || /^:[/!^(]/.test(withoutDates)) return false;
  const inTree = withoutDates.slice(withoutDates.indexOf(":") + 1).replace(/^[0-3]:/, "");
  const path = object.kind === "unknown" ? concat(inTree) : mapPath(object, () => inTree);
  if (inTree !== "") call.read(/^\.\.?\//.test(inTree) ? path : joinPath(topLevel(call), path));
  return true;
}

/** A URL, or `host:path` as ssh takes it. */
export const isRemoteAddress = (value: Value): boolean => /^(?:[a-z][a-z+]*:\/\/|[\w.@-]+:)/.test(prefixOf(value));

/** A remote's name, URL or folder. The `ext::` transport runs the rest as a command. */
export const remote: Role = (value, call) => {
  const [transport, rest] = splitAt(value, "::") ?? [];
  if (transport === "ext" && rest) call.shell(rest, { detached: true });
  else if (isRemoteAddress(value) && !prefixOf(value).startsWith("file:")) call.request(value);
};

/** Reports a new repository or checkout in this folder. */
export function createRepository(directory: Value, call: Call): void {
  call.at(directory).vcs("change");
  if (textOf(directory) !== ".") call.makeDirectory(directory);
  recordClone(directory, call);
}

/** The folder that cloning this URL makes. */
export const cloneFolder = (source: Value): Value =>
  mapPath(
    source,
    (text) =>
      text
        .split(/[/:]/)
        .findLast((name) => name !== "" && name !== ".git")
        ?.replace(/\.git$/, "") ?? ".",
  );
