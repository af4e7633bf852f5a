import { NO_FILE, patchedFiles, stripName } from "../../../parser/patch/headers.ts";
import {
  type Arguments,
  basename,
  type Call,
  chdir,
  concat,
  dirname,
  type Family,
  flag,
  isDash,
  joinPath,
  load,
  NUMBER,
  type Program,
  program,
  type Stream,
  type Text,
  textOf,
  textStream,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";

/** GNU patch refuses names that lead out of its directory, so a patch that cannot be read stays below it. */
const editAnythingHere = (args: Arguments, call: Call): void =>
  call.write(".", { recursive: true, mode: "edit", discards: args.has("-R"), onlyTracked: args.has("-R") });

/** Beside a file that it changes, patch may leave the rejected hunks and a backup. */
function reportLeftovers(file: Text, args: Arguments, call: Call): void {
  if (!args.has("-r")) call.write(concat(file, ".rej"));
  const [prefix, namePrefix, suffix] = ["-B", "-Y", "-z"].map((name) => args.value(name));
  const name = namePrefix ? joinPath(dirname(file), concat(namePrefix, basename(file))) : file;
  call.write(concat(prefix ?? "", name, suffix ?? (prefix || namePrefix ? "" : ".orig")));
  if (args.has("-V")) call.write(concat(file, ".~", NUMBER, "~"));
}

function reportTargets(patch: string, strip: number | undefined, args: Arguments, call: Call): void {
  const files = patchedFiles(patch);
  if (files.length === 0) editAnythingHere(args, call);
  const [edited, deleted] = [new Set<string>(), new Set<string>()];
  for (const file of files) {
    const [before, after] = args.has("-R") ? [file.after, file.before] : [file.before, file.after];
    const [from, to] = [stripName(before, strip), stripName(after, strip)];
    if (after === NO_FILE) deleted.add(from);
    else if (file.renamed) call.copy(from, to, { move: true });
    else {
      // patch picks among the names that exist.
      const existing = (before === NO_FILE ? [to] : [from, to]).filter((name) => name && call.exists(name));
      for (const name of existing.length > 0 ? existing : [to]) edited.add(name);
    }
  }
  for (const name of deleted) call.delete(name);
  for (const name of edited)
    if (name && !deleted.has(name)) call.write(name, { mode: "edit", discards: args.has("-R") });
  for (const name of new Set([...edited, ...deleted])) if (name) reportLeftovers(name, args, call);
}

const patch = (): Program =>
  program({
    help: "-v",
    inert: `-b -c -E -f -l -n -N -s -t -T -u -Z --backup --backup-if-mismatch --no-backup-if-mismatch --batch --binary
      --context --force --forward --ignore-whitespace --merge=? --normal --posix --quiet --silent --remove-empty-files
      --set-time --set-utc --unified --verbose -D= --ifdef= -F= --fuzz=
      --quoting-style= --reject-format= --read-only=`,
    options: {
      "-d --directory=": chdir,
      "-i --input=": flag,
      "-o --output=": flag,
      "-r --reject-file=": flag,
      "-B --prefix=": flag,
      "-Y --basename-prefix=": flag,
      "-z --suffix=": flag,
      "-V --version-control=": flag,
      "-p --strip=": flag,
      "-R --reverse": flag,
      "-C --check --dry-run": flag,
    },
    refine(args, call) {
      const [original, patchOperand] = args.operands;
      const source = args.value("-i") ?? patchOperand;
      if (source) load(source, call);
      if (args.has("--dry-run")) return;
      for (const path of [...args.values("-o"), ...args.values("-r")]) write(path, call);
      const result = args.value("-o") ?? original;
      if (result && !isDash(result)) reportLeftovers(result, args, call);
      else
        for (const prefix of [...args.values("-B"), ...args.values("-Y")])
          writeTree(dirname(concat(prefix, "name")), call);
      if (original) {
        if (args.has("-o")) call.read(original);
        else call.write(original, { mode: "edit", discards: args.has("-R") });
        return;
      }
      if (args.has("-o")) return;
      const input: Stream = source && !isDash(source) ? { kind: "file", path: call.absolute(source) } : call.stdin;
      const text = textOf(call.contents(input));
      const strip = args.has("-p") ? Number(textOf(args.value("-p"))) : undefined;
      if (text === undefined || Number.isNaN(strip)) editAnythingHere(args, call);
      else reportTargets(text, strip, args, call);
    },
  });

/** The patch tool of Codex, whose headers name any path, absolute ones too. */
function applyPatch([argument]: readonly Value[], call: Call): void {
  const text = call.code(argument ? textStream(argument) : call.stdin) ?? "";
  let current = "";
  for (const [, verb, rest = ""] of text.matchAll(
    /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): ([^\n]*)/gm,
  )) {
    const path = rest.trim();
    if (verb === "Delete File") call.delete(path);
    else if (verb === "Move to") call.copy(current, path, { move: true });
    else call.write(path, { mode: verb === "Add File" ? "replace" : "edit" });
    current = path;
  }
}

export const patching: Family = { "patch gpatch": patch, "apply_patch applypatch": () => ({ parse: applyPatch }) };
