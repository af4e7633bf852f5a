import { parsePython } from "../../../../parser/index.ts";
import { type Call, known, wordsOf } from "../../../catalogue/core/index.ts";
import { prints } from "../collections.ts";
import { givenWord } from "../conditions.ts";
import { DATA, environment, library, plain, SUSPECT } from "../datum.ts";
import { type Dialect, within } from "../dialect.ts";
import { inputOf } from "../files.ts";
import { argparse } from "../options.ts";
import { OWN_PROCESS, ownArguments } from "../processes.ts";
import { guessRequest } from "../requests.ts";
import { computations, dataMethods, reflection } from "./builtins.ts";
import { databaseFunctions, guessDatabaseChange } from "./databases.ts";
import { fileFunctions, fileMethods, guessSave } from "./files.ts";
import { harmlessModules, pureMembers, pureMethods } from "./harmless.ts";
import { processFunctions } from "./processes.ts";
import { AWS_SECRET, requestFunctions } from "./requests.ts";

const ALIASES: readonly (readonly [RegExp, string])[] = [
  [/^(?:builtins|__builtins__)\./, ""],
  [/^posixpath\b/, "os.path"],
  [/^posix\b/, "os"],
  [/^httpx\.(?!__)/, "requests."],
  [/^pathlib\.(?:Pure)?(?:Posix)?Path\b/, "pathlib.Path"],
  [/^sys\.(stdout|stderr)\.buffer$/, "sys.$1"],
];

/** Constants, exceptions and facts about a module. */
const PURE_BY_FORM = /^(?:[A-Z][A-Z\d_]*|\w*(?:Error|Exception|Warning)|__(?:version|file|name|doc)__)$/;

/** Members that lead to the interpreter's internals, or that are methods with effects. */
const UNSAFE_MEMBER = new RegExp(
  `^(?:_(?!_(?:name|version|doc)__$).*|(?:gi|cr|ag|tb|f|co)_(?:frame|code|back|globals|locals|builtins)|${wordsOf(`
    unlink rmdir mkdir touch l?chmod rename replace open move\\w* copy\\w* \\w*link_to write\\w* extract\\w* to_\\w+ tofile
    save\\w* dump\\w* ctypes connection request`).join("|")})$`,
);

/** With `-c` and standard input, the working directory comes first on the module path. */
function isShadowed(module: string, call: Call): boolean {
  const [top] = module.split(".");
  return call.exists(`${top}.py`) || call.exists(`${top}/__init__.py`);
}

export function pythonDialect(): Dialect {
  const modules = harmlessModules();
  const pure = pureMembers();
  return {
    label: "inline Python",
    isPython: true,
    parse: parsePython,
    load(module, findings) {
      if (!modules.has(module) || isShadowed(module, findings.call)) findings.unproven();
      return library(this.canonical(module));
    },
    canonical: (name) => ALIASES.reduce((current, [pattern, alias]) => current.replace(pattern, alias), name),
    isPure(name) {
      const dot = name.lastIndexOf(".");
      const [holder, last] = [name.slice(0, Math.max(0, dot)), name.slice(dot + 1)];
      if (pure.has(name) || (/^c?math$/.test(holder) && !last.startsWith("_"))) return true;
      return holder === "" ? /^[A-Z]\w*(?:Error|Warning)$/.test(last) : modules.has(holder) && PURE_BY_FORM.test(last);
    },
    namespaces: modules,
    values: {
      "os.environ os.environb": () => environment(false),
      "os.sep os.path.sep": () => plain("/"),
      "os.pardir": () => plain(".."),
      "os.devnull": () => plain("/dev/null"),
      "sys.argv": ownArguments,
      __name__: ({ file, setting }) => (file ? givenWord(known(setting.isImported ? "module" : "__main__")) : DATA),
      __file__: ({ file }) => (file ? plain(file) : DATA),
      "boto3.credentials.secret_key boto3.credentials.token": () => AWS_SECRET,
      // Changing the module path changes what an import runs.
      "sys.path": () => SUSPECT,
      "sqlite3.connection.description sqlite3.connection.rowcount": () => DATA,
      "sys.executable": () => plain("python"),
      "sys.stdin": ({ call }) => inputOf(call),
      "sys.stdout": () => ({ ...library("sys.stdout"), harmless: true }),
      "sys.stderr": () => ({ ...library("sys.stderr"), harmless: true }),
      "subprocess.child.pid": () => OWN_PROCESS,
      "subprocess.child.stdout subprocess.child.stderr subprocess.child.returncode importlib.spec.origin": () => DATA,
    },
    computations: {
      ...computations(),
      ...within("sys.stdout sys.stderr", { "write writelines flush isatty": prints }),
    },
    functions: {
      ...reflection(),
      ...fileFunctions(),
      ...processFunctions(),
      ...requestFunctions(),
      ...databaseFunctions(),
      ...argparse(),
    },
    methods: { ...dataMethods(), ...fileMethods() },
    pureMethods: pureMethods(),
    unsafeMember: UNSAFE_MEMBER,
    reserved:
      /^(?:open|exec|eval|compile|[gs]etattr|delattr|globals|locals|vars|breakpoint|help|type|__(?:import|builtins|loader|spec|build_class|annotations)__)$/,
    hints: `posix posixpath httpx builtins environ to_\\w+ save\\w* dump\\w* drop\\w* delete\\w* send\\w* https?:`,
    guess(site) {
      guessRequest(site);
      guessSave(site);
      guessDatabaseChange(site);
      if (/^(?:pprint|pp|echo|debug|info|warning|error)$/.test(site.lastName)) prints(site);
      if (/^(?:send|sendall|sendto|sendmail)$/.test(site.lastName)) site.findings.send(site.args);
    },
  };
}
