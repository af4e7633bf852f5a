import {
  type Arguments,
  type Call,
  chdir,
  concat,
  display,
  type Family,
  flag,
  isOneOf,
  known,
  loose,
  mapPath,
  only,
  type Program,
  prefixOf,
  program,
  type Role,
  removeTree,
  shellLine,
  strict,
  text,
  textOf,
  UNKNOWN,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  compiler,
  editsHome,
  formatter,
  isQuery,
  type Mode,
  manifest,
  printsToolchainPath,
  rewrites,
  runTask,
  scaffold,
  type ToolSpec,
  testRunner,
  upkeep,
} from "../toolchain/index.ts";

const SELECTION = `-p= --package= --workspace --exclude= --all --lib --bins --bin= --examples --example= --tests --test=
  --benches --bench= --all-targets --doc -F= --features= --all-features --no-default-features -j= --jobs= -r --release
  --profile= --target= --message-format= --keep-going --ignore-rust-version --future-incompat-report --no-deps
  --timings=?`;

const compiles = (spec: ToolSpec = {}): ToolSpec => ({
  operand: text,
  fixTarget: (_value, call) => writeTree(call.cwd, call),
  outputFolders: "--target-dir= --artifact-dir= --out-dir= --output-dir=",
  ...spec,
  inert: `${SELECTION} ${spec.inert ?? ""}`,
});

/** What follows `--` goes to the test binary. */
function harnessMode({ operands }: Arguments): Mode | undefined {
  if (operands.some((word) => isOneOf(word, "--list --help -h"))) return "print";
  return operands.some((word) => /^--(bless|logfile)/.test(prefixOf(word))) ? "run" : undefined;
}

const tests = (): Program =>
  testRunner(
    compiles({
      inert: "--no-fail-fast --no-capture --nocapture -E= --filterset= --retries= --test-threads= --run-ignored= -P=",
      runs: "--no-run",
      mode: harnessMode,
    }),
  );

const rustfmt = (): Program =>
  formatter({
    inert: `--all -p= --package= --edition= --style-edition= --config= --config-path= --color= --message-format= -l
      --files-with-diff -q --quiet -v --verbose`,
    checks: "--check",
    options: { "--emit=": text, "--manifest-path=": manifest },
    mode: (args) => (isOneOf(args.value("--emit"), "stdout json checkstyle") ? "print" : undefined),
  });

/** A task that the project defines in code. */
function runNamed([task, ...rest]: readonly Value[], call: Call): void {
  if (task) runTask(task, rest, call);
  else call.act("run");
}

const withoutDashes = (argv: readonly Value[]) => argv.filter((word) => textOf(word) !== "--");

function cargo(): Program {
  const format = rustfmt();
  const commands = program({
    inert: "-q --quiet -v --verbose --color= --locked --offline --frozen -Z= --list --explain=",
    options: {
      "-C=": chdir,
      "--manifest-path=": manifest,
      // A setting can name a runner or a compiler wrapper.
      "--config=": "run",
    },
    help: "-h -V",
    sharesOptions: true,
    subcommands: {
      "build b run r bench doc d rustc rustdoc package expand llvm-cov tarpaulin flamegraph fuzz mutants": builder(
        compiles({ outputs: "--output-path=" }),
      ),
      "check c": testRunner(compiles()),
      clippy: testRunner(compiles({ inert: "--allow-dirty --allow-staged", fixes: "--fix" })),
      "test t": tests(),
      miri: { subcommands: { "test t": tests(), "run r setup": "run" } },
      nextest: { subcommands: { "run r": tests(), list: "inspect", self: "change-machine" } },
      fmt: { ...format, parse: (argv, call, usual) => usual(withoutDashes(argv), call) },
      fix: loose({ options: { "--target-dir=": writeTree }, always: rewrites(".") }),
      clean: loose({ options: { "--target-dir=": removeTree }, always: "run" }),
      "add remove rm update upgrade fetch generate-lockfile": loose({
        options: { "-n --dry-run": flag },
        refine: (args, call) => call.act(args.has("--dry-run") ? "fetch" : "install"),
      }),
      vendor: loose({ inert: "-s= --sync=", operands: [writeTree], always: "install" }),
      "new init": scaffold("--name= --vcs= --edition= --registry="),
      "tree metadata version help locate-project pkgid read-manifest verify-project report config": "inspect",
      "search info outdated": "fetch",
      "audit deny machete udeps semver-checks": testRunner({
        fixes: "--fix",
        fixTarget: (_value, call) => writeTree(call.cwd, call),
        mode: ({ operands }) => (isOneOf(operands[0], "fix init") ? "fix" : undefined),
      }),
      insta: { subcommands: { test: builder() }, otherSubcommand: only(rewrites(".")) },
      watch: program({
        inert: "-c --clear -q -w= --watch= -i= --ignore= -d= --delay=",
        options: {
          "-x --exec=": (command, call) => call.shell(concat("cargo ", command), { detached: true }),
          "-s --shell=": shellLine,
        },
        refine(args, call) {
          call.act("run");
          if (args.operands.length === 0) return;
          call.run(args.beforeDashes === 0 ? args.operands : ["cargo", ...args.operands], { detached: true });
        },
      }),
      "install uninstall binstall install-update": loose({
        options: { "--list": flag, "--root=": writeTree },
        refine(args, call) {
          if (!args.has("--list")) call.act(args.has("--root") ? "install" : "change-machine");
        },
      }),
      publish: loose({ always: "change-remote", unless: { "-n --dry-run": "run" } }),
      "yank release": "change-remote",
      owner: loose({ options: { "-a --add -r --remove=": "change-remote" }, always: "fetch" }),
      "login logout": only(editsHome(".cargo/credentials.toml")),
      sqlx: { parse: (argv, call) => call.run(["sqlx", ...argv]) },
      "xtask make": loose({
        inert: "-p= --profile= -e= --env= --makefile=",
        refine: ({ operands }, call) => runNamed(operands, call),
      }),
      "tauri leptos bloat asm criterion": "run",
      generate: "run-package",
    },
  });
  return { ...commands, parse: (argv, call, usual) => usual(withoutToolchain(argv), call) };
}

/** rustup's proxies take `+nightly` as their first word. */
const withoutToolchain = (argv: readonly Value[]) => (argv[0] && prefixOf(argv[0])[0] === "+" ? argv.slice(1) : argv);

const rustup = (): Program => {
  const listOrChange = program({ subcommands: { list: "inspect" }, otherSubcommand: "change-machine" });
  return {
    inert: "-v --verbose -q --quiet",
    help: "-h -V",
    subcommands: {
      "show which doc man help completions": "inspect",
      check: "fetch",
      "toolchain target component override": listOrChange,
      default: program({ refine: (args, call) => call.act(args.operands.length > 0 ? "change-machine" : "inspect") }),
      run: program({
        options: { "--install": "change-machine" },
        stopAfter: 2,
        refine: (args, call) => call.run(args.operands.slice(1)),
      }),
    },
    otherSubcommand: "change-machine",
  };
};

/** `--emit` takes a list of `KIND` or `KIND=PATH`. */
const emittedFiles: Role = (list, call) => {
  for (const [, path = ""] of display(list).matchAll(/=([^,]+)/g))
    write(list.kind === "known" ? known(path) : UNKNOWN, call);
};

export const rustTools: Family = {
  "cargo cross": cargo,
  "rustc rustdoc": () =>
    compiler({
      inert: `--edition= --crate-type= --crate-name= --target= --cfg= --extern= -C= -Z= -L= -l= -A= -W= -D= -F= -O -g -v
        --verbose --test --color= --error-format=`,
      prints: "-V --version --print= --explain=",
      outputs: "-o=",
      outputFolders: "--out-dir= --output=",
      options: { "--emit=": emittedFiles },
      mode(args, call) {
        if (isQuery(args, /^--print[ =](?:sysroot|target-libdir)$/)) printsToolchainPath(call);
        return undefined;
      },
    }),
  rustfmt,
  rustup: () =>
    strict("-v -q --verbose --quiet --installed --toolchain= --path --std --book --cargo --reference", rustup()),
  "wasmtime wasmer": () =>
    builder({
      outputs: "-o= --output=",
      options: {
        "--dir=": (mapping, call) =>
          upkeep(
            mapPath(mapping, (text) => text.split("::")[0] ?? text),
            call,
          ),
      },
    }),
  "wasm-pack": () => ({
    subcommands: {
      "build pack": builder({ outputFolders: "-d= --out-dir= --pkg-dir=" }),
      test: testRunner({ inert: "--node --headless --chrome --firefox --release" }),
      publish: "change-remote",
    },
  }),
};
