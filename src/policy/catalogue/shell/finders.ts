import {
  type Arguments,
  applyProgram,
  basename,
  type Call,
  chdir,
  concat,
  display,
  escapeGlob,
  type Family,
  type Filter,
  type Found,
  filtered,
  flag,
  joinPath,
  known,
  linesStream,
  load,
  type Program,
  prefixOf,
  program,
  text,
  textOf,
  UNKNOWN,
  under,
  usualFiles,
  type Value,
} from "../core/index.ts";
import { type FindAction, FindExpression, findOptions, type Match } from "./find-expression.ts";
import { wildcards } from "./find-tests.ts";
import { asBatch, BRACES, fillIn, PATH_MARKS, pathPart } from "./placeholders.ts";

interface Search {
  readonly minDepth: number;
  readonly maxDepth: number;
  readonly followsLinks: boolean;
}

function pathsFound(root: Value, { name, isPlainFile }: Match, search: Search, filter: Filter, call: Call): Value[] {
  const isFile = !/(?:^\.\.?|\/)$/.test(textOf(root) ?? "/") && call.exists(root) && !call.isDirectory(root);
  if (search.maxDepth === 0 || isFile) return [root];
  const below =
    search.maxDepth === 1
      ? joinPath(root, { kind: "glob", pattern: name ?? "*", source: "search" })
      : under(root, name);
  const matchesRoot = search.minDepth === 0 && !isPlainFile && (!name || name === display(basename(root)));
  // Through links, a search can lead anywhere.
  return [
    ...(matchesRoot ? [root] : []),
    filtered(below, filter, call),
    ...(search.followsLinks ? [concat(root, "/", UNKNOWN)] : []),
  ];
}

/** A single word that ends in a path, or that only the environment could set, is no part of the expression. */
const isSurelyPath = (word: Value): boolean =>
  word.kind !== "unknown" ||
  word.ifUnset !== undefined ||
  (!word.splits && (word.prefix !== "" || word.suffix.includes("/")));

function find(argv: readonly Value[], call: Call): void {
  // The Windows program of this name searches in files.
  if (call.platform === "win32" && argv.some((word) => /^\/[vcni]$/i.test(textOf(word) ?? "")))
    for (const word of argv) call.read(word);
  let start = 0;
  while (/^-(?:[HLPEXdsxf]+|O\d|D|-)$/.test(textOf(argv[start]) ?? "")) start += textOf(argv[start]) === "-D" ? 2 : 1;
  let end = start;
  for (let word = argv[end]; word && isSurelyPath(word) && !/^(?:-.|[(!]$)/.test(prefixOf(word)); word = argv[end])
    end++;
  const expression = new FindExpression(argv.slice(end), call);
  expression.followsLinks ||= argv.slice(0, start).some((word) => textOf(word)?.includes("L"));
  const roots = expression.hasHiddenRoots ? [UNKNOWN] : end > start ? argv.slice(start, end) : [known(".")];
  const printing = expression.actions.filter(({ kind }) => kind === "print");
  const found = (action: FindAction) =>
    roots.flatMap((root) =>
      action.matches.flatMap((match) => {
        const filter = expression.filter(root, match, action.kind === "print" ? printing : [action]);
        return pathsFound(root, match, expression, filter, call);
      }),
    );
  const actions =
    expression.actions.length > 0 ? expression.actions : [{ kind: "print", matches: expression.matches } as const];
  for (const action of actions) {
    for (const path of action.kind === "delete" || action.kind === "exec" ? found(action) : []) {
      // A folder goes only once it is empty.
      if (action.kind !== "exec")
        call.delete(path, { recursive: path.kind === "known", keeps: call.isDirectory(path) });
      else {
        const item = action.inFolder ? call.absolute(path) : path;
        const command = action.command.map((word) =>
          fillIn(word, BRACES, () => (action.isBatch ? asBatch(item) : item)),
        );
        (action.inFolder ? call.at(pathPart("{//}", item)) : call).run(command, { detached: true });
      }
    }
  }
  if (actions.every(({ kind }) => kind === "print" || kind === "delete"))
    call.print(linesStream(actions.flatMap((action) => (action.kind === "print" ? found(action) : []))));
}

function fdNames(pattern: Value | undefined, isGlob: boolean, extensions: readonly Value[]): string[] {
  if (extensions.length > 0)
    return extensions.map((extension) => `*.${escapeGlob(display(extension).replace(/^\./, ""))}`);
  const written = textOf(pattern) ?? "";
  if (isGlob && written) return [written.replace(/^.*\//, "")];
  return written.match(/[A-Za-z_][\w-]+/g)?.map((word) => `*${word}*`) ?? ["*"];
}

function fdFilter(args: Arguments): Filter {
  const isAll = args.has("-u");
  const usual = usualFiles({ hidden: isAll || args.has("-H"), ignored: isAll || args.has("-I") });
  const excluded = args.values("-E").flatMap((pattern) => wildcards(textOf(pattern), false) ?? []);
  const kinds = args.values("-t").map((kind) => textOf(kind)?.[0] ?? "?");
  const maxDepth = Number(textOf(args.value("-d")));
  const written = textOf(args.operands[0]) ?? "";
  const isPlain = args.has("-g") ? !/[{/]/.test(written) : /^\^?(?:[A-Za-z_][\w-]+|\\?\.)*\$?$/.test(written);
  const isLeftOut = ({ name }: Found) => excluded.some((pattern) => pattern.test(name));
  const hasKind = ({ kind }: Found) =>
    kinds.length === 0 || kinds.some((letter) => letter === kind[0] || !"fdl".includes(letter));
  const passes = args.has("-g") || args.has("-e") ? undefined : /^(?:\^|\\?\.)*(\w+)/.exec(written)?.[1]?.toLowerCase();
  const hasName = ({ name, path }: Found) =>
    !isPlain || !passes || (args.has("-p") ? path : name).toLowerCase().includes(passes);
  return {
    ...usual,
    picks: (found) => usual.picks?.(found) !== false && !isLeftOut(found) && hasKind(found) && hasName(found),
    enters: (found) =>
      usual.enters?.(found) !== false && !isLeftOut(found) && !(found.path.split("/").length >= maxDepth),
    isWhole: !args.has("-e") && (!args.has("-g") || !isPlain || args.has("-p")),
    isLoose: written !== "" && written !== ".",
  };
}

const FD_EXEC = /^(?:-[A-Za-z]*?[xX]|--exec(?:-batch)?)$/;

function fd(): Program {
  const searching = (command: readonly Value[], isBatch = false) =>
    program({
      inert: `-s --case-sensitive -i
        --ignore-case --regex -F --fixed-strings -a --absolute-path -0 --print0 -1 -q --quiet --prune
        --show-errors --one-file-system --strip-cwd-prefix=? --and= --min-depth=
        --exact-depth= -S= --size= --changed-within= --changed-before= -o= --owner= -c= --color=
        -j= --threads= --max-results= --batch-size= --format= --no-require-git -x -X --exec --exec-batch`,
      options: {
        "-H --hidden": flag,
        "-I --no-ignore --no-ignore-vcs --no-ignore-parent": flag,
        "-u --unrestricted": flag,
        "-p --full-path": flag,
        "-d --max-depth --maxdepth=": flag,
        "-E --exclude=": flag,
        "-t --type=": flag,
        "-g --glob": flag,
        "-L --follow": flag,
        "-l --list-details": flag,
        "-e --extension=": text,
        "--search-path=": text,
        "--base-directory=": chdir,
        "--ignore-file=": load,
      },
      refine(args, call) {
        const [pattern, ...named] = args.operands;
        const roots = [...named, ...args.values("--search-path")];
        const search = { minDepth: 1, maxDepth: Number.POSITIVE_INFINITY, followsLinks: args.has("-L") };
        const paths = (roots.length > 0 ? roots : [known(".")]).flatMap((root) =>
          fdNames(pattern, args.has("-g"), args.values("-e")).flatMap((name) =>
            pathsFound(root, { name }, search, fdFilter(args), call),
          ),
        );
        if (command.length === 0 && !args.has("-l")) call.print(linesStream(paths));
        const words = command.some((word) => PATH_MARKS.test(display(word))) ? command : [...command, known("{}")];
        for (const path of command.length > 0 ? paths : []) {
          call.run(
            words.map((word) =>
              fillIn(word, PATH_MARKS, (mark) => (isBatch ? asBatch(pathPart(mark, path)) : pathPart(mark, path))),
            ),
            { detached: true },
          );
        }
      },
    });
  const plain = searching([]);
  return {
    ...plain,
    parse(argv, call, usual) {
      const start = argv.findIndex((word) => FD_EXEC.test(textOf(word) ?? "")) + 1;
      const semicolon = argv.findIndex((word, index) => index >= start && textOf(word) === ";");
      const end = semicolon < 0 ? argv.length : semicolon;
      const rest = argv.slice(end + 1);
      if (start > 0 && rest.some((word) => FD_EXEC.test(textOf(word) ?? "")))
        call.act("unreadable", "fd runs several commands");
      if (start === 0) usual(argv, call);
      else
        applyProgram(
          searching(argv.slice(start, end), /(?:X|batch)$/.test(textOf(argv[start - 1]) ?? "")),
          [...argv.slice(0, start), ...rest],
          call,
        );
    },
  };
}

export const finders: Family = { "find gfind bfs": () => ({ ...findOptions(), parse: find }), "fd fdfind": fd };
