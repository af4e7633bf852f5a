import {
  type Family,
  flag,
  load,
  loose,
  only,
  type Program,
  program,
  type Role,
  read,
  send,
  strict,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  editsHome,
  indexesFrom,
  isWebUrl,
  packageIndex,
  packageSource,
  projectCode,
  upkeep,
} from "../toolchain/index.ts";
import { runPackage } from "./environment.ts";
import { virtualEnvironment } from "./standard-modules.ts";

/** A line that is not a requirement is quoted in the error. */
export const requirements: Role = (value, call) => {
  (isWebUrl(value) ? packageSource : read)(value, call);
};

const RESOLVING = `--no-index --pre --no-deps --no-dependencies
  --no-binary= --only-binary= --prefer-binary --require-hashes --platform= --python-version= --implementation= --abi=
  --ignore-requires-python --no-build-isolation --use-pep517 --no-use-pep517 --check-build-dependencies -C=
  --config-settings= --global-option= --build-option= --progress-bar= --no-clean --group=
  --uploaded-prior-to= --install-option=`;

const INDEX_VARIABLES = "PIP_INDEX_URL PIP_EXTRA_INDEX_URL";

const SOURCES = {
  "-i --index-url --extra-index-url=": packageIndex,
  "-f --find-links -e --editable=": packageSource,
  "-r --requirement -c --constraint --build-constraint --requirements-from-script=": requirements,
};

const pipInstall = (): Program => ({
  inert: `${RESOLVING} -U --upgrade --upgrade-strategy= --force-reinstall --force -I --ignore-installed --compile
      --no-compile --no-warn-script-location --no-warn-conflicts --root-user-action= --no-user -y --yes --dry-run`,
  options: {
    ...SOURCES,
    "-t --target --root --prefix --src=": writeTree,
    "--report=": write,
    "--user --break-system-packages": "change-machine",
  },
  help: "-h",
  operands: [packageSource],
  always(call) {
    indexesFrom(INDEX_VARIABLES, call);
    call.act("install");
    for (const name of ["PIP_TARGET", "PIP_PREFIX", "PIP_ROOT"]) {
      const folder = call.variable(name);
      if (folder) writeTree(folder, call);
    }
  },
});

const pip = (): Program => ({
  inert: `-v --verbose -q --quiet --debug --isolated --require-virtualenv --python= --no-input --keyring-provider=
      --proxy= --retries= --resume-retries= --timeout= --default-timeout= --exists-action= --trusted-host= --cert=
      --client-cert= --no-cache-dir --no-cache --disable-pip-version-check --no-color --no-python-version-warning
      --use-feature= --use-deprecated=`,
  options: { "--log --log-file=": write, "--cache-dir=": writeTree },
  help: "-h -V",
  sharesOptions: true,
  subcommands: {
    "install uninstall": pipInstall(),
    "download wheel lock": program({
      inert: `${RESOLVING} --no-verify`,
      options: { ...SOURCES, "-d --dest -w --wheel-dir -o --output --src=": writeTree },
      operands: [packageSource],
      always: "install",
      refine: (_args, call) => indexesFrom(INDEX_VARIABLES, call),
    }),
    "list show freeze check inspect debug help hash completion": "inspect",
    "index search": "fetch",
    cache: { subcommands: { "dir info list": "inspect", "purge remove": "install" } },
    config: {
      inert: "--user --global --site",
      subcommands: { "list get debug": "inspect", "set unset edit": only(editsHome(".config/pip/pip.conf")) },
    },
  },
});

export const pipCompile = (inert = ""): Program => ({
  inert,
  options: { "-o --output-file=": write, "--cache-dir=": upkeep },
  unlisted: "install",
  operands: [requirements],
  always: "install",
});

export const pipTools: Family = {
  pip,
  "pip-compile": () => pipCompile("--extra= -P= --upgrade-package= --resolver= -i= --index-url= -c= --constraint="),
  "pip-sync": () =>
    strict(
      "-q -v -n --quiet --verbose --dry-run --force",
      loose({ options: { "--user": "change-machine" }, always: "install" }),
    ),
  pipdeptree: () => only(),
  pipreqs: () => builder({ outputs: "--savepath=", prints: "--print", operand: projectCode }),
  pipx: () => ({
    inert: "-q --quiet -v --verbose --global",
    subcommands: {
      run: program({
        inert: "--no-cache --python= -i= --index-url= --pip-args= -q --quiet -v --verbose --system-site-packages",
        options: { "--spec=": text, "--path": flag },
        stopAfter: 1,
        refine: (args, call) => runPackage(args.operands, call, args.has("--spec", "--path")),
      }),
      "list environment completions": "inspect",
      ensurepath: only(editsHome(".bashrc")),
    },
    otherSubcommand: "change-machine",
  }),
  virtualenv: () =>
    virtualEnvironment(`-p= --python= -q --quiet -v --verbose --system-site-packages --prompt= --copies --always-copy
      --symlinks --download --no-* --seeder= --activators= --pip= --setuptools= --wheel=`),
  "deactivate workon": () => only(),
  "pyproject-build": () =>
    builder({
      inert: "-s --sdist -w --wheel -n --no-isolation -x -C= --config-setting= --installer=",
      outputFolders: "-o= --outdir=",
      operand: projectCode,
    }),
  twine: () => ({
    subcommands: {
      check: { inert: "--strict", operands: [load], always: "verify" },
      "upload register": loose({
        inert: `-r= --repository= --repository-url= -u= --username= -p= --password= -c= --comment= --config-file=
            --cert= --client-cert= -i= --identity=`,
        operands: [send],
        always: "change-remote",
      }),
    },
  }),
};
