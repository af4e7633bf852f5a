import {
  applyProgram,
  codeFile,
  type Family,
  helper,
  isOneOf,
  loose,
  type Program,
  program,
  strict,
  write,
  writeTree,
} from "../core/index.ts";
import { builder, compiler, formatter, linter, testRunner, unreadCode, unreadInterpreter } from "../toolchain/index.ts";

const ZIG_OUTPUTS = {
  outputs: "-femit-bin=? -femit-asm=? -femit-h=? -femit-llvm-ir=? -femit-llvm-bc=? -femit-implib=?",
  outputFolders: "-femit-docs=? -cache-dir= -global-cache-dir=",
};

const zig = (): Program => ({
  subcommands: {
    build: builder({
      inert: "-D* -j* --summary= --release=? --verbose",
      prints: "-l --list-steps",
      runs: "--watch --fuzz",
      outputFolders: "-p= --prefix=",
      mode: ({ operands }) =>
        operands.length > 0 && operands.every((step) => isOneOf(step, "test check")) ? "check" : undefined,
    }),
    "test ast-check": testRunner({
      singleDash: true,
      inert: "-test-filter= -O= -O* -target= -lc",
      ...ZIG_OUTPUTS,
    }),
    "run build-exe build-lib build-obj translate-c": compiler({
      singleDash: true,
      inert: "-O= -target=",
      ...ZIG_OUTPUTS,
    }),
    "cc c++": { parse: (argv, call) => call.run(["cc", ...argv]) },
    fmt: formatter({ inert: "--exclude= --ast-check --color=", checks: "--check", prints: "--stdin" }),
    init: "run",
    fetch: loose({ options: { "--global-cache-dir=": writeTree }, always: "install" }),
    "version env targets zen help": "inspect",
  },
});

function r(): Program {
  const session = unreadInterpreter({
    inert: "-q --quiet -s --slave --silent --vanilla --save --no-* --default-packages= --verbose --args",
    options: { "-e=": unreadCode, "-f --file=": codeFile },
  });
  const commands = program({
    subcommands: {
      check: testRunner({ inert: "--as-cran --no-*", outputFolders: "-o= --output=" }),
      "build SHLIB Rd2pdf": "run",
      "INSTALL REMOVE": loose({ options: { "-l --library=": writeTree }, always: "install" }),
      BATCH: loose({ operands: [codeFile, writeTree] }),
      config: "inspect",
    },
  });
  return {
    ...session,
    handsTo: () => ({ CMD: commands }),
    parse: (argv, call, usual) =>
      isOneOf(argv[0], "CMD") ? applyProgram(commands, argv.slice(1), call) : usual(argv, call),
  };
}

export const otherLanguages: Family = {
  zig,
  "lua luajit": () => unreadInterpreter({ inert: "-l= -E -W", options: { "-e=": unreadCode }, help: "-v" }),
  luac: () => compiler({ inert: "-l -s", checks: "-p", outputs: "-o=", help: "-v" }),
  luarocks: () => ({
    inert: "--lua-version= --local",
    options: { "--tree=": writeTree },
    sharesOptions: true,
    subcommands: {
      "list show path which search": "inspect",
      test: "verify",
      "install remove make build purge": loose<string>({
        refine: (args, call) => call.act(args.has("--tree") ? "install" : "change-machine"),
      }),
      upload: "change-remote",
    },
  }),
  "luacheck selene": () => linter({ inert: "-q --no-* --codes --std= --config= --globals= --formatter=" }),
  busted: () =>
    testRunner({
      inert: "-v --verbose -p= --pattern= -t= --tags= --filter= -o= --output=",
      prints: "-l --list",
      loads: "-f= --config-file= --helper=",
      options: { "-e=": unreadCode, "--lua=": helper },
    }),
  stylua: () =>
    formatter({ inert: "-f= --config-path= -g= --glob= -s -v --indent-type= --indent-width=", checks: "-c --check" }),
  "R Rscript": r,
  "cobc fpc gnatmake dmd ldc2 iverilog": () =>
    compiler({
      singleDash: true,
      inert: "-x -m -c -free -fixed -O* -W* -I= -L= -g* -std=",
      outputs: "-o= -of= -T= -t= -save-temps=? -ftime-trace-file= -lto-pass-remarks-output=",
      outputFolders: "-cache=",
      options: { "-o*": write, "-Mall=* -Minclude=* -Mmodule=* -Mprefix=*": write },
    }),
  nim: () => ({
    help: "-v -h",
    subcommands: {
      "c compile cpp js r doc": compiler({
        singleDash: true,
        inert: "-r -d:* -opt:* -mm:* -hints:* -threads:*",
        options: { "-o:* --out:* --outdir:*": writeTree },
      }),
      check: linter({ singleDash: true, inert: "-d:* -hints:*" }),
    },
  }),
  crystal: () =>
    strict("", {
      subcommands: {
        "build run": compiler({ inert: "--release --static -D=", outputs: "-o= --output=" }),
        spec: testRunner({ inert: "-v --verbose -e= --example= --tag= --fail-fast" }),
        tool: { subcommands: { format: formatter({ checks: "--check" }) } },
        "version env help": "inspect",
      },
    }),
  "racket guile tclsh": () =>
    unreadInterpreter({ inert: "-q -s --no-auto-compile", options: { "-e -c --eval=": unreadCode } }),
  sbcl: () =>
    unreadInterpreter({
      inert: "--noinform --non-interactive --quit --no-userinit --no-sysinit --disable-debugger",
      options: { "-e --eval=": unreadCode, "-f --script --load=": codeFile },
    }),
  "octave octave-cli": () =>
    unreadInterpreter({
      inert: "-q --quiet --silent --norc --no-*",
      options: { "-e --eval=": unreadCode },
      help: "-v -h",
    }),
  julia: () =>
    unreadInterpreter({
      inert:
        "--project=? -t= --threads= -p= --procs= -O=? -q --quiet --color= --startup-file= --check-bounds= --depwarn=",
      options: { "-e -E --eval --print=": unreadCode, "-L --load=": codeFile },
      help: "-v -h",
    }),
};
