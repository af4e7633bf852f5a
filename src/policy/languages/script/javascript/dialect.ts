import { parseJavaScript } from "../../../../parser/index.ts";
import { dirname } from "../../../catalogue/core/index.ts";
import { prints } from "../collections.ts";
import { changesDatabase, sampleStatements, sqlServer } from "../databases.ts";
import { DATA, type Datum, entryOf, environment, library, plain, someOf, valuesOf } from "../datum.ts";
import type { Dialect, Handler } from "../dialect.ts";
import { readFile } from "../files.ts";
import type { Findings } from "../findings.ts";
import { parsesArguments } from "../options.ts";
import { OWN_PROCESS, ownArguments } from "../processes.ts";
import { guessRequest, isWebAddress } from "../requests.ts";
import type { Site } from "../site.ts";
import { computations, dataMethods, reflection } from "./builtins.ts";
import { builtInModules, globalNamespaces, pureMembers, pureMethods } from "./harmless.ts";
import { requestFunctions } from "./requests.ts";
import { fileFunctions, processFunctions } from "./system.ts";

const ALIASES: readonly (readonly [RegExp, string])[] = [
  [/^(?:node:|globalThis\.|global\.)/, ""],
  [/\.default$/, ""],
  [/^(?:fs[./]promises|fs-extra|graceful-fs)$/, "fs"],
  [/^(path|assert)[./](?:posix|strict)$/, "$1"],
  [/^(?:url|buffer|perf_hooks)\.(URL|URLSearchParams|Buffer|performance)$/, "$1"],
  [/^bun$/, "Bun"],
];

const canonical = (name: string): string =>
  ALIASES.reduce((current, [pattern, alias]) => current.replace(pattern, alias), name);

function load(module: string, builtIn: ReadonlySet<string>, findings: Findings): Datum {
  const name = canonical(module);
  const isFile = /^\.{0,2}\//.test(module);
  if (isWebAddress(plain(module).value)) findings.call.act("run-download", module);
  else if (module.endsWith(".json") && !module.includes(":"))
    return isFile ? readFile(plain(module), findings.call) : DATA;
  else if (/^\.\/package$/.test(module) && !findings.call.exists("package.js"))
    return readFile(plain("package.json"), findings.call);
  if (!builtIn.has(name) || /^(?:fs-extra|graceful-fs)$/.test(module)) findings.unproven();
  // A package may have the name of a global.
  return library(isFile ? "?" : name);
}

const loadsVariables: Handler = (site) => {
  for (const path of valuesOf(entryOf(site.args[0], "path") ?? plain(".env"))) site.call.read(path, { use: "load" });
  return { ...environment(true), entries: new Map([["parsed", environment(true)]]) };
};

/** Prisma, Mongoose and the MongoDB driver share these names, and a project often wraps its client in a module. */
function guessDatabaseChange(site: Site): void {
  const { lastName, findings, call } = site;
  const isInMemory = findings.modules.has("mongodb-memory-server");
  if (/^(?:deleteMany|updateMany|dropDatabase|dropCollection)$/.test(lastName) && !isInMemory)
    changesDatabase(lastName, call);
  if (/^\$(?:execute|query)Raw/.test(lastName))
    for (const statement of sampleStatements(site.arg(0))) sqlServer("postgres-dialect")(statement, site);
}

export function javascriptDialect(): Dialect {
  const modules = builtInModules();
  const pure = pureMembers();
  return {
    label: "inline JavaScript",
    isPython: false,
    parse: parseJavaScript,
    load: (module, findings) => load(module, modules, findings),
    canonical,
    isPure: (name) => pure.has(name) || /^Math\.(?!constructor)[a-zA-Z\d]+$/.test(name),
    namespaces: new Set([...modules, ...globalNamespaces(), "Bun.stdin"]),
    values: {
      "process.env Bun.env": () => environment(true),
      "process.argv": (findings) => ownArguments(findings, true),
      "Bun.argv Deno.args": () => someOf(DATA),
      "process.execPath": () => plain("node"),
      "process.pid child_process.child.pid": () => OWN_PROCESS,
      "child_process.child.stdout child_process.child.stderr": () => DATA,
      "process.stdin.fd": () => plain("0"),
      "path.sep": () => plain("/"),
      "__dirname import.meta.dirname import.meta.dir": ({ file }) => plain(file ? dirname(file) : "."),
      "__filename import.meta.filename import.meta.url": ({ file }) => (file ? plain(file) : DATA),
    },
    computations: computations(),
    functions: {
      ...reflection(),
      ...fileFunctions(),
      ...processFunctions(),
      ...requestFunctions(),
      "util.parseArgs": parsesArguments,
      "dotenv.config dotenv.configDotenv": loadsVariables,
    },
    methods: dataMethods(),
    pureMethods: pureMethods(),
    unsafeMember:
      /^(?:_.*|constructor|prototype|caller|callee|arguments|prepareStackTrace|socket|connection|client|req)$/,
    reserved:
      /^(?:eval|Function|Reflect|require|fetch|process|global|globalThis|module|child_process|fs|https?|net|vm|Bun|Deno)$/,
    hints: `env kill \\$ bun deleteMany updateMany drop\\w+ https?: json`,
    guess(site) {
      guessRequest(site);
      guessDatabaseChange(site);
      if (/^(?:write|end|log)$/.test(site.lastName)) prints(site);
    },
  };
}
