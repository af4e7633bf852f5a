import {
  applyProgram,
  basename,
  type Call,
  chdir,
  concat,
  display,
  escapeGlob,
  type Family,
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
  type Value,
} from "../core/index.ts";
import { FindExpression, findOptions, type Match } from "./find-expression.ts";
import { BRACES, fillIn, PATH_MARKS, pathPart } from "./placeholders.ts";

interface Search {
  readonly minDepth: number;
  readonly maxDepth: number;
  readonly followsLinks: boolean;
}

function pathsFound(root: Value, { name, isPlainFile }: Match, search: Search, call: Call): Value[] {
  const isFile = !/(?:^\.\.?|\/)$/.test(textOf(root) ?? "/") && call.exists(root) && !call.isDirectory(root);
  if (search.maxDepth === 0 || isFile) return [root];
  const below =
    search.maxDepth === 1
      ? joinPath(root, { kind: "glob", pattern: name ?? "*", source: "search" })
      : under(root, name);
  const matchesRoot = search.minDepth === 0 && !isPlainFile && (!name || name === display(basename(root)));
  // Through links, a search can lead anywhere.
  return [...(matchesRoot ? [root] : []), below, ...(search.followsLinks ? [concat(root, "/", UNKNOWN)] : [])];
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
  const found = (matches: readonly Match[]) =>
    roots.flatMap((root) => matches.flatMap((match) => pathsFound(root, match, expression, call)));
  const actions =
    expression.actions.length > 0 ? expression.actions : [{ kind: "print", matches: expression.matches } as const];
  for (const action of actions) {
    for (const path of action.kind === "delete" || action.kind === "exec" ? found(action.matches) : []) {
      if (action.kind !== "exec") call.delete(path, { recursive: path.kind === "known" });
      else {
        const item = action.inFolder ? call.absolute(path) : path;
        const command = action.command.map((word) => fillIn(word, BRACES, () => item));
        (action.inFolder ? call.at(pathPart("{//}", item)) : call).run(command, { detached: true });
      }
    }
  }
  if (actions.every(({ kind }) => kind === "print" || kind === "delete"))
    call.print(linesStream(actions.flatMap((action) => (action.kind === "print" ? found(action.matches) : []))));
}

function fdNames(pattern: Value | undefined, isGlob: boolean, extensions: readonly Value[]): string[] {
  if (extensions.length > 0)
    return extensions.map((extension) => `*.${escapeGlob(display(extension).replace(/^\./, ""))}`);
  const written = textOf(pattern) ?? "";
  if (isGlob && written) return [written.replace(/^.*\//, "")];
  return written.match(/[A-Za-z_][\w-]+/g)?.map((word) => `*${word}*`) ?? ["*"];
}

const FD_EXEC = /^(?:-[A-Za-z]*?[xX]|--exec(?:-batch)?)$/;

function fd(): Program {
  const searching = (command: readonly Value[]) =>
    program({
      inert: `-H --hidden -I --no-ignore --no-ignore-vcs --no-ignore-parent -u --unrestricted -s --case-sensitive -i
        --ignore-case --regex -F --fixed-strings -a --absolute-path -p --full-path -0 --print0 -1 -q --quiet --prune
        --show-errors --one-file-system --strip-cwd-prefix=? --and= -d= --max-depth= --maxdepth= --min-depth=
        --exact-depth= -E= --exclude= -t= --type= -S= --size= --changed-within= --changed-before= -o= --owner= -c= --color=
        -j= --threads= --max-results= --batch-size= -x -X --exec --exec-batch`,
      options: {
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
            pathsFound(root, { name }, search, call),
          ),
        );
        if (command.length === 0 && !args.has("-l")) call.print(linesStream(paths));
        const words = command.some((word) => PATH_MARKS.test(display(word))) ? command : [...command, known("{}")];
        for (const path of command.length > 0 ? paths : []) {
          call.run(
            words.map((word) => fillIn(word, PATH_MARKS, (mark) => pathPart(mark, path))),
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
      else applyProgram(searching(argv.slice(start, end)), [...argv.slice(0, start), ...rest], call);
    },
  };
}

export const finders: Family = { "find gfind bfs": () => ({ ...findOptions(), parse: find }), "fd fdfind": fd };
