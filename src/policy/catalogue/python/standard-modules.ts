import {
  chdir,
  dirname,
  type Family,
  flag,
  joinWith,
  known,
  only,
  type Program,
  prefixOf,
  program,
  read,
  readSourceFile,
  readTree,
  text,
  textOf,
  url,
  write,
  writeTree,
} from "../core/index.ts";
import {
  isNamedAsTest,
  isOtherCode,
  linter,
  newFolder,
  projectCode,
  served,
  testRunner,
  upkeep,
} from "../toolchain/index.ts";

/** `python -m venv` and its relatives. `--clear` empties a folder that is already there. */
export const virtualEnvironment = (inert: string, usualFolder?: string): Program =>
  program({
    inert,
    options: { "-c --clear": flag },
    refine(args, call) {
      const folders = args.operands.length === 0 && usualFolder ? [known(usualFolder)] : args.operands;
      for (const folder of folders) {
        newFolder(folder, call);
        if (args.has("--clear") && call.exists(folder)) call.delete(folder, { recursive: true });
      }
    },
  });

export const pydoc = (): Program => ({
  inert: "-k=",
  options: { "-w -b": "run", "-p -n=": "run" },
  // It imports a file to document it.
  operands: [(name, call) => void (prefixOf(name).includes("/") && call.runFile(name))],
});

const archiver = (): Program =>
  program({
    inert: "-v --verbose --filter= --metadata-encoding=",
    options: { "-l -t --list --test=": read, "-e --extract=": read, "-c --create=": write },
    refine(args, call) {
      if (args.has("-e")) writeTree(args.operands[0] ?? known("."), call);
      for (const path of args.has("-c") ? args.operands : []) readTree(path, call);
    },
  });

/** What `python -m NAME` does for the standard library and other modules that are not programs of their own. */
export const standardModules: Family = {
  venv: () =>
    virtualEnvironment(`--system-site-packages --symlinks --copies --upgrade --upgrade-deps --without-pip --prompt=
      --without-scm-ignore-files`),
  ensurepip: () => ({
    inert: "-U --upgrade -v --verbose --default-pip --altinstall",
    options: { "--user": "change-machine", "--root=": writeTree },
    always: "install",
  }),
  unittest: () =>
    testRunner({
      inert: `-v --verbose -q --quiet -f --failfast -c --catch -b --buffer --locals -k= --durations= -p= --pattern= -t=
        --top-level-directory=`,
      options: { "-s --start-directory=": projectCode },
      // It imports the modules that it is given.
      mode: ({ operands }, call) =>
        textOf(operands[0]) === "discover" ||
        operands.every((name) => name.kind === "unknown" || isNamedAsTest(name, call))
          ? undefined
          : "run",
      help: "-h",
    }),
  doctest: () =>
    testRunner({
      inert: "-v --verbose -f --fail-fast -o= --option=",
      mode: ({ operands }, call) => (operands.some((file) => isOtherCode(file, call)) ? "run" : undefined),
      operand(file, call) {
        projectCode(file, call);
        if (textOf(file)?.endsWith(".py")) readSourceFile("python", file, call, { isImported: true });
      },
    }),
  "py_compile tabnanny": () => linter({ inert: "-q --quiet -v" }),
  compileall: () =>
    linter({
      inert: "-q -f -l -r= -j= -x= -o=",
      runs: "-b",
      operand(path, call) {
        read(path, call);
        upkeep(path, call);
      },
    }),
  "json.tool json": () => ({
    inert: "--sort-keys --no-ensure-ascii --json-lines --indent= --tab --no-indent --compact",
    operands: [read, write],
  }),
  "http.server SimpleHTTPServer": () =>
    program({
      inert: "-b= --bind= -p= --protocol= --cgi --tls-cert= --tls-key=",
      options: { "-d --directory=": chdir },
      refine(_args, call) {
        served(call.cwd, call);
        call.act("run");
      },
    }),
  "zipfile tarfile": archiver,
  gzip: () => ({ inert: "-d --decompress --fast --best", operands: [(path, call) => newFolder(dirname(path), call)] }),
  "base64 ast dis tokenize pickletools": () => ({
    inert: "-d -e -u -a -m= -i= --indent=",
    options: { "-o --output=": write },
    operands: [read],
  }),
  "site sysconfig platform calendar uuid this locale mimetypes": () => only(),
  pydoc,
  webbrowser: () => ({ inert: "-n -t", operands: [url] }),
  timeit: () =>
    program({
      inert: "-n= --number= -r= --repeat= -u= --unit= -p --process -v --verbose",
      options: { "-s --setup=": text },
      refine: (args, call) => call.interpret("python", joinWith([...args.values("-s"), ...args.operands], "\n")),
    }),
  sqlite3: () => ({ parse: (argv, call) => call.run(["sqlite3", ...argv]) }),
  piptools: () => ({
    subcommands: {
      compile: { parse: (argv, call) => call.run(["pip-compile", ...argv]) },
      sync: { parse: (argv, call) => call.run(["pip-sync", ...argv]) },
    },
  }),
  "asyncio code": () => ({ parse: (_argv, call) => call.interpret("python", call.stdin) }),
  "nltk.downloader": () => ({ options: { "-d --dir=": writeTree }, always: "install" }),
};
