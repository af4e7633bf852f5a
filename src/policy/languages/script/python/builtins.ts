import { posix } from "node:path";
import { known, textOf, UNKNOWN, type Value } from "../../../catalogue/core/index.ts";
import {
  appends,
  contents,
  copied,
  counts,
  decoded,
  describes,
  extendsList,
  filterItems,
  first,
  inserts,
  joins,
  keys,
  looks,
  mapItems,
  onFirst,
  onSelf,
  pairs,
  prints,
  rearranged,
  same,
  splits,
  stringifies,
  takes,
  trimmed,
} from "../collections.ts";
import {
  anyOf,
  contentsOf,
  DATA,
  type Datum,
  derived,
  isExactList,
  itemsOf,
  library,
  listOf,
  literalOf,
  SOME_NUMBER,
  SUSPECT,
  someOf,
  type Table,
  taintOf,
} from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
import { inputOf } from "../files.ts";
import {
  absolutePath,
  fileName,
  globbed,
  homeExpanded,
  homeFolder,
  joined,
  namesInFolder,
  parentPath,
  splitSuffix,
  tempFolder,
  variablesExpanded,
  workingFolder,
} from "../paths.ts";
import { evaluates, imports, OWN_PROCESS } from "../processes.ts";
import { formatBraces, joinPaths, mapText } from "../text.ts";
import { walks } from "./files.ts";

const makesDict: Handler = (site) => {
  const source = site.args[0];
  if (source && source.kind !== "table") return undefined;
  const entries = new Map([...(source?.entries ?? []), ...site.keywords]);
  const exact = (source?.exact ?? true) && !site.given.uncertain;
  return { kind: "table", entries, exact, hasMembers: false, taint: taintOf(site.everything) } satisfies Table;
};

const zips: Handler = ({ args }) => {
  if (args.length === 0 || !args.every(isExactList)) return someOf(listOf(args.map((arg) => anyOf(itemsOf(arg)))));
  return listOf((args[0]?.items ?? []).map((_, index) => listOf(args.map(({ items }) => items[index] ?? DATA))));
};

const callsFirst: Handler = (site) => site.callBack(site.arg(0), derived(...site.args.slice(1)), DATA);

const normalized = (path: Value): Value =>
  path.kind === "known" ? { ...path, text: posix.normalize(path.text) } : path;

/** Words that hold no quotes split as they would in a shell. */
const splitsWords: Handler = (site) => {
  const words = literalOf(site.arg(0))?.match(/'[^']*'|"[^"\\]*"|\S+/g);
  const texts = words?.map((word) =>
    /^(["']).*\1$/s.test(word) ? word.slice(1, -1) : /["'\\]/.test(word) ? undefined : word,
  );
  return texts && listOf(texts.map((text) => mapText(site.arg(0), () => (text === undefined ? UNKNOWN : known(text)))));
};

const quotes: Handler = (site) =>
  mapText(site.arg(0), (value) =>
    value.kind === "known" ? { ...value, text: `'${value.text.replaceAll("'", `'\\''`)}'` } : value,
  );

/** Gives back the function or class, whether it is written `@name` or `@name(options)`. */
const decorates: Handler = (site) => {
  const [target] = site.args;
  return target?.kind === "closure" || target?.kind === "table" ? target : library(site.name);
};

/** A buffer in memory, which may be written like an open file. */
const makesBuffer: Handler = (site) => ({
  ...derived(...site.everything),
  output: { path: known("/dev/null"), append: true },
});

const REDUCTIONS = /^(?:sum|mean|median|min|max|std|var|count|size|first|last|nunique)$/;

function isReduction(given: Datum): boolean {
  if (given.kind === "list") return given.exact && given.items.every((item) => REDUCTIONS.test(literalOf(item) ?? ""));
  return given.kind === "closure" || REDUCTIONS.test(literalOf(given) ?? "");
}

/** Given a string, pandas calls the method of that name, which could be `to_csv`. */
const aggregates: Handler = (site) => {
  const given = site.arg(0, "func");
  if (given.kind !== "closure") site.trust(0, "func");
  if (!(given.kind === "table" ? contentsOf(given) : [given]).every(isReduction)) site.findings.unproven();
};

export const computations = (): Handlers => ({
  "print pprint.pprint pprint.pp exit quit sys.exit": prints,
  ...within("logging", { "debug info warning error critical exception": prints }),
  "len int os.getppid time.time time.time_ns": counts,
  "isinstance issubclass hasattr callable dir inspect.getsource inspect.getsourcefile inspect.getfile inspect.getdoc":
    looks,
  repr: describes,
  "str os.fspath": stringifies,
  "list tuple set frozenset sorted reversed": rearranged,
  dict: makesDict,
  "dataclasses.dataclass functools.cache functools.lru_cache": decorates,
  "io.StringIO io.BytesIO": makesBuffer,
  "heapq.heappush bisect.insort": onFirst(inserts),
  "heapq.heappop heapq.heapify random.shuffle": onFirst(takes),
  range: () => someOf(SOME_NUMBER),
  enumerate: (site) => someOf(...itemsOf(site.arg(0)).map((item) => listOf([SOME_NUMBER, item]))),
  zip: zips,
  input: ({ call }) => inputOf(call),
  "textwrap.dedent": (site) =>
    mapText(site.arg(0), (value) => {
      const indent = /^[ \t]*(?=\S)/m.exec(textOf(value) ?? "")?.[0];
      return value.kind === "known" && indent
        ? { ...value, text: `\n${value.text}`.replaceAll(`\n${indent}`, "\n").slice(1) }
        : value;
    }),
  "base64.b64decode base64.urlsafe_b64decode": (site) => decoded(site.arg(0), "base64"),
  "binascii.unhexlify": (site) => decoded(site.arg(0), "hex"),
  "shlex.split": splitsWords,
  "shlex.quote": quotes,
  "urllib.parse.urljoin": (site) => joinPaths([site.arg(0), site.arg(1)], false),
  "os.getpid": () => OWN_PROCESS,
  "os.getenv": (site) =>
    anyOf([
      site.runner.index(site.runner.member(site.runner.load("os"), "environ"), site.arg(0, "key")),
      ...site.args.slice(1),
    ]),
  "os.getcwd pathlib.Path.cwd": workingFolder,
  "pathlib.Path.home": homeFolder,
  "tempfile.gettempdir": tempFolder,
  "os.listdir": namesInFolder,
  "os.walk": walks,
  "glob.glob glob.iglob": globbed,
  ...within("os.path", {
    join: joined,
    "abspath realpath": absolutePath,
    normpath: (site) => mapText(site.arg(0), normalized),
    dirname: parentPath,
    basename: fileName,
    splitext: splitSuffix,
    expanduser: homeExpanded,
    expandvars: variablesExpanded,
  }),
});

/** Built-ins that reach other code or call what they are given. */
export const reflection = (): Handlers => ({
  "exec eval": evaluates,
  compile: first,
  type: () => SUSPECT,
  "__import__ importlib.import_module": imports,
  getattr(site) {
    const name = literalOf(site.arg(1));
    if (name === undefined) return site.findings.unproven();
    site.trust(1);
    site.calledBack.add(site.arg(0));
    return anyOf([site.runner.member(site.arg(0), name), ...site.args.slice(2)]);
  },
  map: (site) => (site.args.length > 2 ? callsFirst(site) : mapItems(site, site.arg(1), site.arg(0))),
  filter: (site) => filterItems(site, site.arg(1), site.arg(0)),
  "functools.reduce itertools.starmap": callsFirst,
  "asyncio.run asyncio.gather": first,
  "threading.Thread multiprocessing.Process"(site) {
    site.findings.unproven();
    const [target, args] = [site.keywords.get("target"), site.keywords.get("args")];
    if (target) site.callBack(target, ...(args ? itemsOf(args) : []));
  },
});

function lookUp(self: Datum, site: Parameters<Handler>[0]): Datum | undefined {
  return self.kind === "table" ? anyOf([site.runner.index(self, site.arg(0)), ...site.args.slice(1)]) : undefined;
}

export const dataMethods = (): Handlers => ({
  get: (site) => lookUp(site.self, site),
  keys: onSelf(keys),
  values: onSelf(contents),
  items: onSelf(pairs),
  // A path's `copy` takes a target.
  copy: (site) => (site.everything.length > 0 ? site.findings.unproven() : onSelf(copied)(site)),
  "append add": appends,
  extend: extendsList,
  "insert appendleft": inserts,
  "pop popleft popitem remove discard clear sort reverse update setdefault": takes,
  "encode decode": same,
  "strip lstrip rstrip": trimmed,
  split: splits,
  join: joins,
  "agg aggregate apply transform map": aggregates,
  format: (site) => formatBraces(site.self, site.args, site.keywords),
  // These print or return a data frame, unless they are given somewhere to write it.
  "to_string to_markdown info": (site) =>
    site.args.length > 0 || site.keywords.has("buf") || site.given.uncertain ? site.findings.unproven() : undefined,
});
