import {
  type Call,
  codeFile,
  dropPrefix,
  edit,
  type Family,
  flag,
  helper,
  known,
  loose,
  only,
  type Program,
  prefixOf,
  program,
  type Role,
  read,
  runOperands,
  text,
  textOf,
  unlessEmpty,
  type Value,
  wrapper,
  write,
  writeTree,
} from "../core/index.ts";
import { builder, compiler, editsHome, linter, pathQuery, printer, projectCode } from "../toolchain/index.ts";

const TARGETS = [
  "x86_64-linux-gnu",
  "aarch64-linux-gnu",
  "arm-linux-gnueabihf",
  "arm-none-eabi",
  "x86_64-w64-mingw32",
  "i686-w64-mingw32",
  "i686-linux-gnu",
  "arm-linux-gnueabi",
  "mips-linux-gnu",
  "mipsel-linux-gnu",
  "riscv64-linux-gnu",
  "riscv64-unknown-elf",
  "x86_64-elf",
  "avr",
];

/** A tool's plain name, and its names in the usual cross toolchains. */
export const withCrossNames = (...names: readonly string[]): string =>
  names.flatMap((name) => [name, ...TARGETS.map((target) => `${target}-${name}`)]).join(" ");

/** `-Wl,-Map=FILE` and `-Wp,-MD,FILE` name files that a later stage writes. */
const stageOptions: Role = (value, call) => {
  const [, path] = /(?:^|,)(?:-o|--?Map|-MM?D|-MF|--output|--out-implib)[,=]([^,]+)/.exec(textOf(value) ?? "") ?? [];
  if (path) call.write(path);
};

const cCompiler = (): Program =>
  compiler({
    singleDash: true,
    inert: `-std= -x= -x* -I= -I* -L= -L* -D= -D* -U= -U* -l= -l* -W* -O* -g* -f* -m* -w -v -pedantic* -ansi -pthread
      -static* -shared -pie -no-* -nostd* -pipe -rdynamic -s -P -C -H -dM -dD -MP -MT= -MQ= -isystem=
      -iquote= -idirafter= -isysroot= -sysroot= -target= -arch= -framework= -stdlib= -Xlinker= -Xclang= -Xcompiler=
      -Xpreprocessor= -T= -u= -z= -param= -gencode= -coverage -pg`,
    prints: "-dumpversion -dumpfullversion -dumpmachine -dumpspecs -print-* -version -help=? -###",
    checks: "-fsyntax-only",
    options: {
      "-o --output=": write,
      "-o*": write,
      "-MF -MJ -dependency-dot -dependency-file=": write,
      "-fmodule-output -foptimization-record-file -fproc-stat-report -fthin-link-bitcode -fcodegen-data-generate=?":
        unlessEmpty(write),
      "-dsym-dir -module-dependency-dir -fmodules-cache-path -fcrash-diagnostics-dir=": writeTree,
      "-E -M -MM": flag,
      "-c -S": flag,
      "-MD -MMD": flag,
      "-include -imacros=": read,
      "-Wl,* -Wp,*": stageOptions,
      "-fplugin -fpass-plugin -specs=": codeFile,
      "-wrapper=": (value, call) => call.run(textOf(value)?.split(",") ?? [value], { detached: true }),
    },
    mode(args, call) {
      if (args.has("-MD") && !args.has("-MF", "-o", "-o*")) call.write(".", { recursive: true, mode: "create" });
      if (args.operands.length === 0 || args.has("-E")) return "print";
      // Without -o the result lands in the working directory.
      if (!args.has("-o", "-o*", "-fsyntax-only")) call.write(args.has("-c") ? "." : "a.out", { mode: "create" });
      return undefined;
    },
  });

/** The debugger commands that leave the debugger. */
const debuggerCommand: Role = (value, call) => {
  const [shellEscape] = /^\s*(?:!|shell\s|platform shell\s)/.exec(prefixOf(value)) ?? [];
  const [, saved] =
    /^\s*(?:(?:dump|append)(?: \w+)? (?:memory|value)|gcore|set logging file) (\S+)/.exec(textOf(value) ?? "") ?? [];
  if (saved) call.write(saved);
  else if (shellEscape) call.shell(dropPrefix(value, shellEscape.length), { detached: true });
  else if (/^\s*(?:process )?attach\b/.test(prefixOf(value))) call.act("change-machine");
};

function debug(argv: readonly Value[], call: Call): void {
  call.act("run");
  if (argv.length > 0) call.run(argv, { detached: true });
}

function gdb(): Program {
  const options = program({
    singleDash: true,
    inert: "-q -quiet -silent -batch -batch-silent -n -nx -nh -tui -c= -core= -d= -directory= -i= -return-child-result",
    options: {
      "-ex -iex -eval-command -init-eval-command=": debuggerCommand,
      "-x -ix -command -init-command=": codeFile,
      "-p -pid=": "change-machine",
    },
    help: "-v -version",
    unlisted: "run",
    refine(args, call) {
      if (/^\d+$/.test(textOf(args.operands[1]) ?? "")) call.act("change-machine");
      call.act("run");
    },
  });
  return {
    ...options,
    parse(argv, call, usual) {
      const start = argv.findIndex((word) => /^--?args$/.test(textOf(word) ?? ""));
      if (start !== 0) usual(start < 0 ? argv : argv.slice(0, start), call);
      if (start >= 0) debug(argv.slice(start + 1), call);
    },
  };
}

const conan = (): Program => ({
  subcommands: {
    "install create build export export-pkg source test lock download": loose({
      options: { "-of --output-folder --deployer-folder=": writeTree, "--out-file --lockfile-out=": write },
      always: "install",
    }),
    "list search inspect graph version": loose({ options: { "--out-file --lockfile-out=": write }, always: "fetch" }),
    "upload remove": "change-remote",
    "profile remote config": {
      subcommands: { "list show path home": loose({ options: { "--out-file=": write } }) },
      otherSubcommand: only(editsHome(".conan2")),
    },
    new: loose({ options: { "-o --output --out-file=": writeTree }, always: "run" }),
  },
});

export const cTools: Family = {
  [`${withCrossNames("gcc", "g++")} cc c++ clang clang++ gfortran tcc icx emcc em++ nvcc hipcc mpicc mpicxx musl-gcc`]:
    cCompiler,
  cpp: () => ({
    inert: "-I= -D= -U= -x= -P -C -E -M -MM -dM -dD -nostdinc -undef -std=? -v",
    options: { "-o -MF=": write, "-include=": read },
    operands: [read, write],
  }),
  "ccache sccache": () =>
    wrapper("-s --show-stats -p --show-config -v --verbose", {
      "-C --clear -c --cleanup -z --zero-stats --start-server --stop-server": "run",
    }),
  swig: () => compiler({ singleDash: true, outputs: "-o= -oh= -xmlout= -MF=", outputFolders: "-outdir=" }),
  "flex lex bison yacc": () =>
    compiler({
      outputs: `-o= --output= --outfile= --header-file= --defines=? --header=? --tables-file=? --backup-file= --report-file=
        --graph=? --html=? --xml=?`,
    }),
  "clang-format": () =>
    printer({
      singleDash: true,
      inert:
        "-style= -fallback-style= -assume-filename= -lines= -offset= -length= -verbose -sort-includes -dump-config",
      previews: "-n -dry-run",
      fixes: "-i",
      options: { "-Werror": flag },
      mode: (args) => (args.has("-Werror") && args.has("-n") ? "check" : undefined),
    }),
  "clang-tidy run-clang-tidy": () =>
    linter({
      singleDash: true,
      inert: `-p= -j= -checks= -config= -config-file= -header-filter= -warnings-as-errors= -extra-arg= -quiet
        -system-headers -format-style= -use-color`,
      prints: "-list-checks -dump-config -explain-config",
      fixes: "-fix -fix-errors -fix-notes",
      outputs: "-export-fixes=",
      options: { "-load=": codeFile },
      fixTarget: (value, call) => writeTree(prefixOf(value).startsWith("-") ? known(".") : value, call),
    }),
  cppcheck: () =>
    linter({
      inert: `--enable= --suppress= --std= --language= --platform= --project= --template= -I= -D= -U= -i= -j= -q --quiet
        -v -f --force --inconclusive --inline-suppr --xml --check-level=`,
      outputs: "--output-file=",
      outputFolders: "--cppcheck-build-dir= --plist-output=",
      options: { "--error-exitcode=": text },
      mode: (args) => (args.has("--error-exitcode") ? undefined : "preview"),
    }),
  cpplint: () => linter({ inert: "--filter= --linelength= --recursive --quiet --root= --exclude= --extensions=" }),
  "gdb gdb-multiarch rust-gdb": gdb,
  "lldb rust-lldb": () =>
    program({
      inert: "-b --batch -x --no-lldbinit -Q -c= --core= -f= --file=",
      options: {
        "-o -O -k --one-line=": debuggerCommand,
        "-s -S --source=": codeFile,
        "-p -n --attach-pid --attach-name=": "change-machine",
      },
      refine: (args, call) => debug(args.operands, call),
    }),
  valgrind: () =>
    program({
      options: { "--log-file --xml-file --callgrind-out-file --cachegrind-out-file --massif-out-file=": write },
      unlisted: "run",
      stopAfter: 1,
      refine: runOperands,
    }),
  "mpirun mpiexec": () =>
    program({
      singleDash: true,
      inert: "-n= -np= -allow-run-as-root -oversubscribe -bind-to= -map-by= -mca==",
      stopAfter: 1,
      refine: runOperands,
    }),
  "pkg-config pkgconf llvm-config python-config python3-config": () => ({
    ...pathQuery(
      /^--(?:variable[ =](?:prefix|\w*dir) [\w.+-]+|prefix|(?:bin|lib|include|cmake)dir)$/,
      "PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR",
    ),
    options: { "--log-file=": edit },
  }),
  "gcov lcov genhtml gcovr llvm-cov llvm-profdata": () =>
    builder({
      outputs: `--to-package= --txt=? --xml=? --cobertura=? --html=? --html-details=? --sonarqube=? --json=? --json-summary=?
        --csv=? --coveralls=?`,
      options: { "--gcov-executable --gcov-tool=": helper },
      mode({ given, operands }, call) {
        // gcovr also takes the name of a report from the next word.
        for (const { names, value, position } of given) {
          const next = operands[position];
          if (next && names.includes("--sonarqube") && textOf(value) === "") write(next, call);
        }
        return undefined;
      },
      outputFolders: `-o= --output= --output-file= --output-directory= --output-dir=
        -output-dir=`,
    }),
  gprof: () => printer({ inert: "-b --brief -p=? -q=? -A=? -l -z -a --flat-profile=? --graph=?", runs: "-s --sum" }),
  "ctags etags cscope": () => builder({ outputs: "-f= -o=" }),
  doxygen: () => builder({ operand: projectCode }),
  conan,
  vcpkg: () => ({
    subcommands: {
      "install remove update upgrade add new": "install",
      "list search version help depend-info": "inspect",
      integrate: "change-machine",
    },
  }),
};
