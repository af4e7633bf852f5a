import {
  chdir,
  type Family,
  flag,
  loose,
  only,
  type Program,
  prefixOf,
  shellCode,
  splitAt,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  compiler,
  formatter,
  linter,
  printer,
  projectCode,
  scaffold,
  testRunner,
  withUsualSubcommand,
} from "../toolchain/index.ts";

/** Each generator adds its own `--NAME_out=[OPTIONS:]FOLDER`, so those cannot be listed. */
function protoc(): Program {
  const rest = compiler({
    inert: "-I= --proto_path= --include_imports --include_source_info --experimental_*",
    prints: "--decode= --decode_raw --encode=",
    outputs: "-o= --descriptor_set_out=",
    options: { "--plugin=": (plugin, call) => projectCode(splitAt(plugin, "=")?.[1] ?? plugin, call) },
  });
  return {
    ...rest,
    parse(argv, call, usual) {
      for (const [index, word] of argv.entries()) {
        if (!/^--(?!descriptor_set)[\w-]+_out(=|$)/.test(prefixOf(word))) continue;
        const target = splitAt(word, "=")?.[1] ?? argv[index + 1];
        if (target) writeTree(splitAt(target, ":")?.[1] ?? target, call);
      }
      usual(argv, call);
    },
  };
}

const buf = (): Program => ({
  subcommands: {
    "lint breaking": linter({ inert: "--against= --path= --exclude-path= --config= --error-format=" }),
    format: printer({
      checks: "--exit-code",
      previews: "-d --diff",
      fixes: "-w --write",
      outputFolders: "-o= --output=",
    }),
    "generate build export": builder({ outputFolders: "-o= --output=" }),
    "dep mod config": "install",
    "ls-files": "inspect",
    "push registry curl": "change-remote",
  },
});

function semgrep(): Program {
  const scan = linter({
    inert: `-c= -f= --config= -e= --pattern= -l= --lang= --include= --exclude= --severity= --json --sarif -q --quiet -v
      --verbose --metrics= --timeout= -j= --no-* --disable-* --baseline-commit= --validate --test`,
    fixes: "-a --autofix",
    outputs: "-o= --output= --json-output= --sarif-output=",
    options: { "--error": flag },
    mode: (args) => (args.has("--error") ? undefined : "preview"),
  });
  const subcommands = { scan, "ci publish": only("change-remote"), "login logout": only("change-machine") };
  return withUsualSubcommand({ subcommands }, scan);
}

function hugo(): Program {
  const build = builder({
    inert: "-b= --baseURL= -e= --environment= -t= --theme= --config= -p= --port= --bind= --logLevel=",
    outputs: "--logFile= --trace=",
    outputFolders: "-d= --destination= --cacheDir=",
    options: { "-s --source=": chdir },
  });
  const options = { "--logFile --trace=": write, "-d --destination --cacheDir=": writeTree };
  const subcommands = {
    "version env config list": loose({ options }),
    deploy: only("change-remote"),
    mod: loose({ options, always: "install" }),
  };
  return withUsualSubcommand({ inert: "-e= --environment= -s= --source= --config=", subcommands }, build);
}

const siteGenerator = (outputFolders: string, inert?: string): Program => ({
  subcommands: {
    "build serve watch clean": builder({ inert, outputFolders }),
    "test check": testRunner({ outputFolders }),
    init: scaffold("--title="),
  },
});

export const projectTools: Family = {
  protoc,
  buf,
  shellcheck: () =>
    linter({
      inert: `-x --external-sources -a --check-sourced -s= --shell= -S= --severity= -e= --exclude= -i= --include= -f=
        --format= -o= --enable= -P= --source-path= -C=? --color=? --norc --rcfile= -W=`,
      prints: "--list-optional -V",
    }),
  shfmt: () =>
    printer({
      singleDash: true,
      inert: "-i= -indent= -ln= -language-dialect= -p -s -mn -bn -ci -sr -kp -fn -f -filename=",
      checks: "-d -diff",
      previews: "-l -list",
      fixes: "-w -write",
    }),
  bats: () =>
    testRunner({
      inert: "-r --recursive -t --tap -p --pretty -f= --filter= -F= --formatter= -j= --jobs= -T --timing -x --print-*",
      prints: "-c --count",
      outputFolders: "-o= --output=",
    }),
  yamllint: () =>
    linter({
      inert: "-c= --config-file= -d= --config-data= -f= --format= -s --strict --no-warnings",
      prints: "--list-files",
    }),
  yamlfmt: () => formatter({ singleDash: true, inert: "-conf= -quiet", checks: "-lint", previews: "-dry" }),
  actionlint: () =>
    linter({
      singleDash: true,
      inert: "-color -no-color -oneline -verbose -ignore= -format= -config-file=",
      runs: "-init-config",
    }),
  taplo: () => ({
    subcommands: {
      "lint check": linter({ outputFolders: "--cache-path=" }),
      "fmt format": formatter({ inert: "--diff -c= --config=", checks: "--check" }),
    },
  }),
  "codespell typos": () =>
    linter({
      inert: "-S= --skip= -L= --ignore-words-list= -I= -q= --config= --exclude= --format= --diff",
      fixes: "-w --write-changes",
    }),
  vale: () => linter({ inert: "--config= --output= --minAlertLevel= --glob=", lenient: "--no-exit" }),
  semgrep,
  "tokei cloc scc": () =>
    printer({
      inert: `-e= --exclude= -t= --types= -s= --sort= -f --files -C --compact --hidden --exclude-* --include-* --not-match-*
        --by-file --vcs= --json --csv --yaml --md --quiet --git --no-* --format=`,
      outputs: `--out= --report-file=
        --categorized= --counted= --diff-alignment= --found= --ignored= --write-lang-def= --sql=`,
      options: {
        "--extract-with=": shellCode,
        "-o --output=": (value, call) => call.name !== "tokei" && write(value, call),
      },
      operand: text,
    }),
  hugo,
  jekyll: () => ({
    subcommands: {
      "build b serve s server clean": builder({ outputFolders: "-d= --destination=" }),
      new: scaffold(),
      doctor: "verify",
    },
    help: "-v -h",
  }),
  mdbook: () => siteGenerator("-d= --dest-dir=", "-o --open"),
  zola: () => siteGenerator("-o= --output-dir="),
};
