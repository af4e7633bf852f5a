import {
  type Call,
  chdir,
  type Family,
  flag,
  isOneOf,
  loose,
  mapPath,
  onTempFile,
  type Program,
  prefixOf,
  program,
  type Role,
  shellLine,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  editsHome,
  formatter,
  isQuery,
  linter,
  printer,
  printsToolchainPath,
  projectCode,
  type ToolSpec,
  testRunner,
  upkeep,
} from "../toolchain/index.ts";

const BUILD_FLAGS = `-a -n -v -x -race -msan -asan -cover -covermode= -coverpkg= -p= -tags= -ldflags= -gcflags= -asmflags=
  -buildmode= -buildvcs=? -mod= -modfile= -trimpath -work -json -pgo=`;

/** The folder of a package pattern such as `./...`. */
const folderOf = (pattern: Value): Value => mapPath(pattern, (path) => path.replace(/\/?\.\.\.$/, "") || ".");

const packages: Role = (pattern, call) => projectCode(folderOf(pattern), call);
const rewritePackages: Role = (pattern, call) => writeTree(folderOf(pattern), call);

const goTool = (spec: ToolSpec): ToolSpec => ({
  singleDash: true,
  operand: packages,
  fixTarget: rewritePackages,
  ...spec,
  inert: `${BUILD_FLAGS} ${spec.inert ?? ""}`,
  options: { "-C=": chdir, "-exec -toolexec -vettool=": onTempFile, ...spec.options },
});

/** With a version, a package is fetched whatever the project requires. */
function runPackage(target: Value | undefined, call: Call): void {
  if (!target) return;
  if (target.kind === "unknown") call.runFile(target);
  else if (prefixOf(target).includes("@")) call.act("run-package", target);
  else {
    packages(target, call);
    call.act("run");
  }
}

const goModules = (): Program => ({
  subcommands: {
    download: "install",
    "tidy vendor init edit use sync": loose({
      singleDash: true,
      options: { "-o=": writeTree, "-diff": flag, "-json -print": flag, "-C=": chdir },
      refine(args, call) {
        if (args.has("-json")) return;
        for (const file of args.operands) if (/\.(?:mod|work)$/.test(textOf(file) ?? "")) upkeep(file, call);
        call.act(args.has("-diff") ? "verify" : "install");
      },
    }),
    "graph why": "inspect",
    verify: "verify",
  },
});

const go = (): Program => ({
  singleDash: true,
  options: { "-C=": chdir },
  subcommands: {
    "build generate": builder(goTool({ inert: "-run=", outputs: "-o=" })),
    test: testRunner(
      goTool({
        options: { "-run=": text, "-count=": text },
        // Both are ways to compile the tests and run none.
        mode: (args) =>
          isOneOf(args.value("-run"), "^$ NONE") || isOneOf(args.value("-count"), "0") ? "preview" : undefined,
        inert: `-skip= -timeout= -short -failfast -parallel= -cpu= -shuffle= -vet= -bench= -benchmem
            -benchtime= -fullpath -args -check.f= -check.v -testify.m= -ginkgo.focus= -ginkgo.v`,
        prints: "-list= -n",
        runs: "-c -update -fuzz=",
        outputs: "-o= -coverprofile= -cpuprofile= -memprofile= -blockprofile= -mutexprofile= -trace=",
        outputFolders: "-outputdir=",
      }),
    ),
    vet: linter(
      goTool({ inert: "-all -composites -copylocks -printf -shadow -structtag -unusedresult", fixes: "-fix" }),
    ),
    run: program({
      ...goTool({}),
      unlisted: "run",
      stopAfter: 1,
      refine: (args, call) => runPackage(args.operands[0], call),
    }),
    "fmt fix": formatter(goTool({ prints: "-n -diff" })),
    get: "install",
    "mod work": goModules(),
    install: loose({
      refine(_args, call) {
        const folder = call.variable("GOBIN");
        if (!folder || textOf(folder) === "") call.act("change-machine");
        else writeTree(folder, call);
        call.act("install");
      },
    }),
    clean: builder(goTool({ options: { "-i": "change-machine" } })),
    "list doc version help": "inspect",
    env: program({
      singleDash: true,
      inert: "-json -changed",
      options: { "-w -u": (call) => editsHome(".config/go/env")(call) },
      refine(args, call) {
        if (isQuery(args, /^GO(?:PATH|ROOT|MODCACHE|CACHE|TOOLDIR)$/))
          printsToolchainPath(call, "GOPATH GOROOT GOMODCACHE GOCACHE GOENV");
      },
    }),
    tool: {
      subcommands: {
        cover: printer({ singleDash: true, inert: "-func= -html= -mode= -var=", outputs: "-o= -outfilelist=" }),
        "nm objdump addr2line buildid": "inspect",
        dist: { subcommands: { "list env version": "inspect" }, otherSubcommand: "change-machine" },
      },
      // Other names are Go's own tools, or those that go.mod declares.
      otherSubcommand: { parse: (argv, call) => call.inside({ label: "go tool" }, (inner) => inner.run(argv)) },
    },
    telemetry: { operands: ["change-machine"] },
  },
});

const golangciLint = (): Program => ({
  help: "-h",
  subcommands: {
    run: linter({
      inert: `-c= --config= --no-config -E= --enable= -D= --disable= --enable-only= --default= --timeout= -v --verbose
          --fast --fast-only --new --new-from-rev= --build-tags= --out-format= --color= --max-* --tests -j= --disable-all`,
      fixes: "--fix",
      lenient: "--issues-exit-code=",
      outputs: "--output.text.path= --output.json.path= --output.checkstyle.path= --output.sarif.path=",
      operand: packages,
      fixTarget: rewritePackages,
    }),
    fmt: formatter({ inert: "-c= --config= -E= --enable=", checks: "-d --diff", fixTarget: rewritePackages }),
    "linters formatters version help config": "inspect",
    "cache migrate custom": loose({ options: { "--destination=": writeTree }, always: "run" }),
  },
});

export const goTools: Family = {
  go,
  "gofmt goimports gofumpt golines": () =>
    printer({
      singleDash: true,
      inert: "-s -e -r= -local= -extra -m= -max-len=",
      previews: "-l -d",
      fixes: "-w",
      outputs: "-cpuprofile=",
    }),
  "golangci-lint": golangciLint,
  "staticcheck golint revive errcheck govulncheck gosec ineffassign gocyclo deadcode": () =>
    linter({
      singleDash: true,
      inert:
        "-checks= -tags= -f= -fmt= -format= -formatter= -config= -exclude= -over= -json -test -tests -quiet -show=",
      lenient: "-no-fail",
      outputs: "-out=",
      operand: packages,
    }),
  gotestsum: () =>
    testRunner({
      inert: "-f= --format= --packages= --rerun-fails=? --no-color",
      runs: "--watch",
      outputs: "--junitfile= --jsonfile= --rerun-fails-report=",
      options: { "--post-run-command=": shellLine },
      operand: text,
    }),
  "mockgen mockery stringer swag wire air templ": () =>
    builder({ singleDash: true, outputs: "-cpuprofile=", outputFolders: "-o= -output= -destination=" }),
  dlv: () => ({
    subcommands: {
      "debug test exec trace dap core": loose({ options: { "--output --log-dest=": write }, always: "run" }),
      "version help": { inert: "-v --verbose" },
      attach: "change-machine",
    },
  }),
  goreleaser: () => ({
    subcommands: { check: "verify", "build init healthcheck": "run" },
    otherSubcommand: loose({ always: "change-remote", unless: { "--snapshot": "run" } }),
    always: "change-remote",
  }),
};
