import { dirname } from "../../../catalogue/core/index.ts";
import {
  appends,
  contents,
  counts,
  decoded,
  describes,
  filterItems,
  first,
  inserts,
  keys,
  mapItems,
  pairs,
  prints,
  rearranged,
  same,
  splits,
  stringifies,
  takes,
  trimmed,
} from "../collections.ts";
import { argumentList, compare, decided, isArguments, positionIn } from "../conditions.ts";
import {
  anyOf,
  DATA,
  type Datum,
  derived,
  isExactList,
  itemsOf,
  library,
  listOf,
  literalOf,
  PURE,
  plain,
  someOf,
} from "../datum.ts";
import { type Handler, type Handlers, within } from "../dialect.ts";
import { inputOf } from "../files.ts";
import { absolutePath, fileName, homeFolder, parentPath, tempFolder, workingFolder } from "../paths.ts";
import { evaluates, imports } from "../processes.ts";
import type { Site } from "../site.ts";
import { concatenate, joinItems, joinPaths, mapText } from "../text.ts";

const makesBuffer: Handler = (site) => {
  const encoding = literalOf(site.args[1]);
  return encoding === "base64" || encoding === "hex" ? decoded(site.arg(0), encoding) : stringifies(site);
};

const resolvesPath: Handler = (site) =>
  mapText(joinPaths([plain("."), ...site.args]), (path) => (path.kind === "unknown" ? path : site.call.absolute(path)));

const OWN_EVENT = /^(?:data|line|end|close|finish|exit|open|ready|connect|listening)$/;

/** Calls a listener with data from `source`. */
function listen(site: Site, source: Datum): void {
  const listener = site.args[1];
  if (listener) site.callBack(listener, derived(source));
}

export const computations = (): Handlers => ({
  ...within("console", { "log info warn error debug dir table trace group groupEnd time timeEnd assert": prints }),
  ...within("process.stdout process.stderr", { write: prints }),
  "Number parseInt parseFloat": counts,
  String: stringifies,
  "JSON.stringify util.inspect util.format": describes,
  "Object.keys": keys,
  "Object.values": contents,
  "Object.entries": pairs,
  Array: () => someOf(DATA),
  "Array.from": (site) => (site.args[1] ? mapItems(site, site.arg(0), site.args[1]) : rearranged(site)),
  Promise(site) {
    site.callBack(site.arg(0), PURE, PURE);
  },
  "Promise.resolve": first,
  assert: () => {},
  URL(site) {
    const [address = DATA, base] = site.args;
    if (!base) return address;
    return literalOf(base)?.startsWith("/")
      ? joinPaths([mapText(base, dirname), address])
      : joinPaths([base, address], false);
  },
  "url.fileURLToPath": first,
  "Buffer.from": makesBuffer,
  atob: (site) => decoded(site.arg(0), "base64"),
  "process.cwd Deno.cwd": workingFolder,
  "os.homedir": homeFolder,
  "os.tmpdir": tempFolder,
  "path.join": (site) => joinPaths(site.args, false),
  "path.resolve": resolvesPath,
  "path.normalize": absolutePath,
  "path.dirname": parentPath,
  "path.basename": fileName,
  "require.resolve": () => DATA,
  "process.stdin.on process.stdin.once"(site) {
    listen(site, inputOf(site.call));
    return library("process.stdin");
  },
  "process.stdin.read Bun.stdin.text": ({ call }) => inputOf(call),
  "readline.createInterface": ({ call }) => inputOf(call),
  "Deno.env.get": (site) => site.runner.index(site.runner.member(site.runner.load("process"), "env"), site.arg(0)),
  "Deno.env.toObject": ({ runner }) => runner.member(runner.load("process"), "env"),
});

/** Built-ins that reach other code. */
export const reflection = (): Handlers => ({
  "require import": imports,
  "module.createRequire": () => library("require"),
  "util.promisify"(site) {
    site.calledBack.add(site.arg(0));
    return site.arg(0);
  },
  "eval vm.runInThisContext vm.runInNewContext"(site) {
    // Such code can change the variables around it unseen.
    site.findings.unproven();
    return evaluates(site);
  },
  Function(site) {
    site.findings.unproven();
    site.runner.apply(library("eval"), { args: site.args.slice(-1) });
  },
});

const concatenates: Handler = ({ self, args }) => {
  if (self.kind !== "list")
    return self.kind === "plain" && self.value.kind === "known" ? concatenate([self, ...args]) : undefined;
  const items = args.flatMap((arg) => (arg.kind === "list" ? arg.items : [arg]));
  return listOf(
    [...self.items, ...items],
    self.exact && args.every((arg) => isExactList(arg) || literalOf(arg) !== undefined),
  );
};

/** A callback that picks items stands for a condition around whatever is done with them. */
const picks: Handler = (site) => filterItems(site, site.self, site.arg(0));

export const dataMethods = (): Handlers => ({
  "forEach map": (site) => mapItems(site, site.self, site.arg(0)),
  flatMap: (site) => derived(mapItems(site, site.self, site.arg(0))),
  filter: picks,
  "find findLast": (site) => anyOf(itemsOf(picks(site) || DATA)),
  "some every findIndex"(site) {
    picks(site);
    return DATA;
  },
  "slice toSorted toReversed"({ self, name, args }) {
    const start = name === "slice" && args.length === 1 ? Number(literalOf(args[0])) : Number.NaN;
    if (isArguments(self) && start >= 0) return argumentList(self.items.slice(start));
    return self.kind === "list" ? someOf(...self.items) : undefined;
  },
  includes: (site) => (isExactList(site.self) ? decided(compare("in", site.arg(0), site.self)) : undefined),
  indexOf(site) {
    const position = positionIn(site.self, site.arg(0));
    return position === undefined ? undefined : { ...plain(String(position)), truth: position !== 0 };
  },
  "sort reverse fill"(site) {
    takes(site);
    return site.self;
  },
  push: appends,
  "unshift add set append": inserts,
  "pop shift splice delete clear": takes,
  concat: concatenates,
  join: (site) => joinItems(site.self, site.args[0] ?? plain(",")),
  split: (site) => (site.args.length === 1 ? splits(site) : undefined),
  trim: trimmed,
  "toString valueOf": (site) =>
    /^(?:utf-?8)?$/.test(site.args[0] ? (literalOf(site.args[0]) ?? "?") : "") ? same(site) : undefined,
  "then catch": (site) => site.callBack(site.arg(0), site.self),
  "on once"(site) {
    // A server's listeners wait for its clients.
    if (!site.findings.file || OWN_EVENT.test(literalOf(site.args[0]) ?? "")) listen(site, site.self);
    else site.calledBack.add(site.arg(1));
    return site.self;
  },
});
