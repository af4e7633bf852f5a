import { bareProgram, type Family, only, type Program, type Role, textOf, write } from "../core/index.ts";
import {
  checkCache,
  formatter,
  linter,
  printer,
  projectCode,
  upkeep,
  withUsualSubcommand,
} from "../toolchain/index.ts";

const RUFF_COMMON = `-v --verbose -q --quiet -s --silent --config= --isolated --color= -n --no-* --preview --extension=
  --target-version= --line-length= --exclude= --extend-exclude= --respect-gitignore --force-exclude --stdin-filename=
  --output-format=`;

/** A Python that is only asked where its packages are. */
const interpreter: Role = (path, call) =>
  (/(?:^|\/)(?:python|pypy)[\d.]*$/.test(textOf(path) ?? "") ? projectCode : bareProgram)(path, call);

function ruff(): Program {
  const check = linter({
    inert: `${RUFF_COMMON} --select= --ignore= --extend-select= --extend-ignore= --per-file-ignores= --fixable=
      --extend-per-file-ignores= --unfixable= --extend-fixable= --statistics --ignore-noqa --show-fixes --unsafe-fixes
      --exit-non-zero-on-fix`,
    prints: "--show-files --show-settings",
    // It exits zero when no violation has a fix.
    previews: "--diff",
    runs: "-w --watch",
    fixes: "--fix --fix-only --add-noqa --add-ignore",
    lenient: "-e --exit-zero",
    outputs: "-o= --output-file=",
    options: { "--cache-dir=": checkCache },
    help: "-h -V",
  });
  const subcommands = {
    check,
    format: formatter({ inert: `${RUFF_COMMON} --range= --exit-non-zero-on-format`, checks: "--check --diff" }),
    "rule config linter version help analyze": only(),
    "clean server": only("run"),
  };
  // Older versions take `ruff PATH` for `ruff check PATH`.
  return withUsualSubcommand({ inert: RUFF_COMMON, subcommands }, check);
}

export const checkers: Family = {
  ruff,
  mypy: () =>
    linter({
      inert: `--strict* --ignore-missing-imports --follow-imports= --python-version= --platform=
        --config-file= --exclude= -p= --package= -m= --module= -c= --disallow-* --allow-* --warn-* --no-* --show-* --hide-*
        --check-untyped-defs --pretty --explicit-package-bases --namespace-packages --enable-error-code=
        --disable-error-code= --enable-incomplete-feature= --incremental --implicit-* --extra-checks -v --verbose --tb
        --local-partial-types --sqlite-cache --cache-fine-grained --skip-* --untyped-* --always-true= --always-false=
        --follow-untyped-imports --scripts-are-modules --color-output --error-summary --non-interactive -O= --output=`,
      outputs: "--junit-xml=",
      outputFolders: "--html-report= --txt-report= --xml-report= --cobertura-xml-report= --linecount-report=",
      options: { "--install-types": "install", "--cache-dir=": upkeep, "--python-executable=": interpreter },
      help: "-h -V",
    }),
  dmypy: () => ({
    subcommands: {
      "run check recheck": linter({ outputs: "--log-file= --perf-stats-file= --junit-xml=" }),
      status: { inert: "-v --verbose", options: { "--fswatcher-dump-file=": write } },
    },
    otherSubcommand: "run",
  }),
  "pyright basedpyright": () =>
    linter({
      inert: `-p= --project= --outputjson --level= --warnings --stats --verbose --pythonversion= --pythonplatform=
        --pythonpath= -v= --venvpath= --verifytypes= --ignoreexternal --skipunannotated --threads`,
      runs: "-w --watch --createstub --writebaseline",
    }),
  "ty pyrefly pyre": () => ({
    subcommands: {
      check: linter({
        inert: "--project= --python= --python-version= --output-format= --error= --warn= --ignore= -v -q --error-on-*",
        runs: "-W --watch",
        fixes: "--fix --add-ignore --suppress-errors",
        lenient: "--exit-zero",
        outputs: "-o= --output= --report-trace=",
        outputFolders: "--report-glean= --report-pysa=",
        options: { "--fallback-python-interpreter-name=": interpreter },
      }),
      "version help": "inspect",
    },
    otherSubcommand: "run",
  }),
  "black blue": () =>
    formatter({
      inert: `-l= --line-length= -t= --target-version= -S -C -x --skip-* --preview --unstable --fast --safe -q --quiet -v
        --verbose --color --no-* --include= --exclude= --extend-exclude= --force-exclude= --stdin-filename= --config= -W=
        --workers= --line-ranges= --pyi --ipynb --required-version=`,
      prints: "-c= --code=",
      checks: "--check",
      previews: "--diff",
      help: "-h",
    }),
  isort: () =>
    formatter({
      inert: `--profile= -l= -w= --line-length= -m= --multi-line= -s= --skip= --skip-glob= --extend-skip= --gitignore
        --settings-path= --settings-file= --sp= --src= -p= --project= -q --quiet -v --verbose --color --atomic --force-*
        --filter-files --recursive -j= --jobs=`,
      prints: "-d --stdout --show-config --show-files --version-number --vn",
      checks: "-c --check --check-only",
      previews: "--diff --df",
      help: "-h -V",
    }),
  "autopep8 yapf autoflake docformatter": () =>
    printer({
      inert: `-r --recursive -a --aggressive -v --verbose --max-line-length= --select= --ignore= --exclude= --style=
        --remove-* --expand-star-imports --ignore-init-module-imports --wrap-summaries= --wrap-descriptions=`,
      checks: "-c --check --check-diff --exit-code",
      previews: "-d --diff",
      fixes: "-i --in-place",
    }),
  "2to3": () =>
    printer({
      inert: "-f= --fix= -x= --nofix= -j= -l -p -v -d -n --nobackups --no-diffs",
      fixes: "-w -W --write",
      outputFolders: "-o= --output-dir=",
    }),
  "pyupgrade django-upgrade reorder-python-imports nbstripout": () =>
    formatter({ inert: "--py* --keep-* --target-version=", checks: "--check --verify" }),
  "flake8 pycodestyle pep8 pyflakes pydocstyle": () =>
    linter({
      inert: `--select= --extend-select= --ignore= --extend-ignore= --exclude= --extend-exclude= --per-file-ignores=
        --max-line-length= --max-complexity= --max-doc-length= --count --statistics --show-* --first --format= --config=
        --append-config= --isolated -j= --jobs= -q --quiet -v --verbose --color= --convention= --add-ignore= --tee`,
      lenient: "--exit-zero",
      outputs: "--output-file=",
      help: "-h",
    }),
  pylint: () =>
    linter({
      inert: `-d= --disable= -e= --enable= -E --errors-only --rcfile= -j= --jobs= -f= --output-format= -r= --reports= -s=
        --score= --fail-under= --fail-on= --ignore= --ignore-paths= --ignore-patterns= --recursive= --max-line-length=
        --max-* --min-* --extension-pkg-allow-list= --generated-members= --good-names= --ignored-modules=
        --msg-template= --load-plugins= --persistent= --py-version= -v --verbose`,
      prints: "--generate-rcfile --generate-toml-config --list-* --help-msg=",
      lenient: "--exit-zero",
      outputs: "--output= --import-graph= --ext-import-graph= --int-import-graph=",
      options: { "--init-hook=": (code, call) => call.interpret("python", code) },
      help: "-h",
    }),
  bandit: () =>
    linter({
      inert: `-r --recursive -l -i -q --quiet -v --verbose -c= --configfile= -f= --format= -x= --exclude= -s= --skip= -t=
        --tests= -b= --baseline= -n= --severity-level= --confidence-level= --ini=`,
      lenient: "--exit-zero",
      outputs: "-o= --output=",
    }),
  "vulture deptry interrogate xenon lint-imports pytype": () =>
    linter({ inert: "-v --verbose -q --quiet --exclude= --config= --min-confidence= --fail-under= --sort-by-size" }),
  radon: () => ({
    subcommands: {
      "cc mi raw hal": printer({
        inert: "-a -s -j -n= -x= -e= -i= --min= --max= --total-average",
        outputs: "-O= --output-file=",
      }),
    },
  }),
  "pip-audit": () =>
    linter({
      inert: "-r= --requirement= -l --local -f= --format= -S --strict --desc --ignore-vuln= --no-deps --skip-editable",
      runs: "--fix",
      outputs: "-o= --output=",
    }),
  sqlfluff: () => ({
    subcommands: {
      "lint parse render": linter({
        inert: "-d= --dialect= -t= --templater= -r= --rules= -e= --exclude-rules= -f= --format= --config= -v -p=",
        lenient: "--nofail",
        outputs: "--write-output=",
      }),
      "fix format": formatter({
        inert: "-d= --dialect= -t= --templater= -r= --rules= -e= --exclude-rules= --config=",
      }),
      "rules dialects version": "inspect",
    },
  }),
};
