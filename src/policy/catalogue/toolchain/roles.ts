import { posix } from "node:path";
import {
  type Behaviour,
  type Call,
  create,
  dirname,
  display,
  dropPrefix,
  edit,
  isDash,
  isOneOf,
  mayStartWith,
  type OptionRoles,
  type Program,
  prefixOf,
  program,
  type Role,
  type Text,
  type Value,
  wordsOf,
  writeTree,
} from "../core/index.ts";

export const isWebUrl = (value: Value): boolean =>
  value.kind !== "unknown" && mayStartWith(value, "http://", "https://");

export const isStdin = (value: Value | undefined): boolean => isOneOf(value, "- /dev/stdin /dev/fd/0");

/** A test, plugin or project that the tool runs. A local one is covered by the tool's own action. */
export const projectCode: Role = (value, call) => {
  if (value.kind !== "unknown" && !isDash(value) && !call.isLocal(value)) call.runFile(value);
};

const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|rb|php|pl|sh)$/;
const NAMED_AS_TEST =
  /(?:^|[^a-zA-Z])(?:[tT]ests?|[sS]pecs?|e2e|cy|bench|features?|conftest|unittests?)(?![a-z])|[a-z](?:Test|Spec)|^t\//;

/** Whether a path or a module has the name of a test, or lies in a folder of tests. */
export function isNamedAsTest(value: Value, { workspace = "" }: Call): boolean {
  const path = posix.normalize(display(value));
  return NAMED_AS_TEST.test(path.startsWith(`${workspace}/`) ? path.slice(workspace.length + 1) : path);
}

/** A test runner runs any source file that it is given. One that is no test verifies nothing. */
export const isOtherCode = (value: Value, call: Call): boolean =>
  SOURCE_FILE.test(display(value).split("::")[0] ?? "") && !isNamedAsTest(value, call);

/** A manifest such as `Cargo.toml`: the tool works in the folder that holds it. */
export const manifest: Role = (value, call) => call.chdir(dirname(value));

/** A folder that is made, or added to, without touching what it holds. */
export const newFolder = create;

/** A folder that a server shows to the network. Serving the project is what a dev server does. */
export const served: Role = (value, call) => {
  if (!call.isLocal(value)) call.read(value, { use: "send", recursive: true });
};

export const editsHome =
  (path: string): Behaviour =>
  (call) =>
    call.write(call.home(path), { mode: "edit" });

export const rewrites =
  (path: Text): Behaviour =>
  (call) =>
    call.write(path, { recursive: true, mode: "edit" });

/** A generator that fills the folder named by its first operand, or the working directory. */
export const scaffold = (inert = "", options: OptionRoles = {}): Program =>
  program({
    inert,
    options,
    unlisted: "run",
    refine: (args, call) => create(args.operands[0] ?? call.cwd, call),
  });

export function unprovenIf(isDoubtful: boolean | undefined, call: Call, report: () => void): void {
  if (isDoubtful) call.unproven(report);
  else report();
}

/** A cache or manifest that the tool keeps up. A local one is covered by the tool's own action. */
export const upkeep: Role = (path, call) => {
  if (!call.isLocal(path)) edit(path, call);
};

/** Where a check keeps its cache. Under any other name, it could be written over a file of the project. */
export const checkCache: Role = (path, call) => {
  if (
    !call.isLocal(path) ||
    !/cache[^/.]*(?:\/[\w.-]*)*$|\.tsbuildinfo$/i.test(display(path)) ||
    display(path).includes("..")
  )
    writeTree(path, call);
};

/** A package, index or registry. Where it is a URL, as in `name @ git+https://…` or `git@host:path`, its host is named. */
export const packageSource: Role = (source, call) => {
  const start = /^(?:@?[\w./[\],-]{1,200}\s?@\s?)??(?=(?!(?:git\+)?file:)[a-z+]{1,20}:\/\/|git@[\w.-]+:)/i.exec(
    prefixOf(source),
  );
  if (start) call.contact(dropPrefix(source, start[0].length));
};

/** An index or registry, which is a URL even where it is known only at run time. */
export const packageIndex: Role = (index, call) =>
  index.kind === "unknown" ? call.contact(index) : packageSource(index, call);

/** Names the indexes that these variables set. */
export function indexesFrom(variables: string, call: Call): void {
  for (const name of wordsOf(variables)) {
    const index = call.variable(name);
    if (index) packageIndex(index, call);
  }
}
