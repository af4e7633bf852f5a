import {
  type Call,
  type Family,
  flag,
  isOneOf,
  known,
  lineStream,
  loose,
  only,
  type Program,
  program,
  type Role,
  read,
  shellCode,
  shellLine,
  shellSetup,
  strict,
  TOOLCHAIN_PATH,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { changesUnless, verbs } from "./shapes.ts";

const downloadsHere = (): Program =>
  loose({
    always(call) {
      call.act("fetch");
      writeTree(call.cwd, call);
    },
  });

/** Settings can name hooks, helper programs and the files that apt writes. */
const aptSetting: Role = (value, call) => {
  if (/invoke|simulate|print-uris|^dir::|pre-install|auto-?detect/i.test(textOf(value) ?? "invoke"))
    call.act("change-machine");
};

const apt = (): Program =>
  verbs({
    looks: "list search show showsrc info policy depends rdepends check why why-not indextargets moo",
    fetches: "changelog",
    inert: "-t= --target-release= -a= --host-architecture=",
    dryRun: "-s --simulate --dry-run --just-print --no-act --recon --print-uris",
    options: {
      "-o --option=": aptSetting,
      "-c --config-file=": "change-machine",
      // Any switch can be turned off again.
      "--no-simulate --no-dry-run --no-just-print --no-recon --no-print-uris --no-s": "change-machine",
      "-b --compile --build": "run-package",
    },
    subcommands: { "download source": downloadsHere() },
  });

const DEB_QUERIES = `-l --list -L --listfiles -s --status -S --search -p --print-avail -c --contents -I --info -f --field
  -W --show -C --audit -V --verify --get-selections --print-architecture --print-foreign-architectures
  --compare-versions --fsys-tarfile --ctrl-tarfile --dry-run --no-act --simulate --yet-to-unpack --validate-version`;

function buildDeb([folder, target]: readonly Value[], call: Call): void {
  if (!folder) return;
  call.read(folder, { recursive: true, use: "load" });
  call.write(target ?? folder, { mode: target ? "replace" : "create" });
}

const dpkg = (): Program =>
  program({
    inert: "--no-pager --showformat= --admindir= --root-owner-group -v -Z= -z=",
    // It refuses a second action, and runs hooks only for one that installs or removes.
    unlisted: "inert",
    help: "-?",
    options: {
      [DEB_QUERIES]: flag,
      "-x --extract -X --vextract -R --raw-extract -e --control": flag,
      "-b --build": flag,
      "--pre-invoke --post-invoke --status-logger=": shellLine,
    },
    refine(args, call) {
      const [, folder] = args.operands;
      if (args.has("-b")) buildDeb(args.operands, call);
      else if (args.has("-x")) writeTree(folder ?? call.cwd, call);
      else if (args.given.length === 0) call.act("change-machine");
    },
  });

/** A macro can run a shell command with `%(...)`, or Lua. */
const rpmMacro: Role = (value, call) => {
  if (/%\(|%\{lua/.test(textOf(value) ?? "%(")) call.act("unreadable", "an rpm macro runs code");
};

const rpm = (): Program =>
  program({
    inert: `-a --all -i --info -l --list -f --file -p --package -c -d -R -s -v --requires --provides --scripts --last
      --changelog --whatprovides --whatrequires --qf= --queryformat= --quiet --nosignature --configfiles --docfiles
      --filesbypkg --obsoletes --conflicts --recommends --suggests --supplements --triggers --dump --state --xml -g --group
      -L --licensefiles --whatrecommends --nodigest --root= --dbpath=`,
    unlisted: "change-machine",
    options: { "-q --query -V --verify -K --checksig --querytags --showrc": flag, "-E --eval=": rpmMacro },
    refine(args, call) {
      if (!args.has("-q") && (!args.has("-E") || args.operands.length > 0)) call.act("change-machine");
    },
  });

const dnf = (): Program =>
  verbs({
    looks: `list ls info search se provides whatprovides repolist repoinfo repoquery rq deplist grouplist groupinfo version check
      leaves repoclosure needs-restarting`,
    fetches: "check-update check-upgrade updateinfo advisory changelog",
    inert: "--enablerepo= --disablerepo= --repo= --releasever= --setopt= --installroot= -x= --exclude= -c= -d= -e=",
    dryRun: "--assumeno",
    options: { "--downloaddir --destdir=": writeTree },
    subcommands: {
      "history group groups module repo versionlock environment": verbs({
        looks: "list info summary userinstalled provides",
      }),
      download: downloadsHere(),
    },
  });

const pacman = (): Program =>
  loose({
    inert: "--config= --dbpath= -b= --root= -r= --color= --ignore=",
    options: {
      "-Q --query -T --deptest -F --files": flag,
      "-V -h": flag,
      "-S --sync": flag,
      "-s --search -i --info -l --list -g --groups -p --print": flag,
      "-R --remove -U --upgrade -D --database -y --refresh": flag,
      "-c --clean": flag,
    },
    refine(args, call) {
      if (args.has("-h")) return;
      const looks = args.has("-S") ? args.has("-s") && !args.has("-c") : args.has("-Q");
      if (!looks || args.has("-R")) call.act("change-machine");
    },
  });

const brewBundle = (): Program =>
  loose({
    options: { "--file=": text, "-g --global": flag },
    refine(args, call) {
      const verb = textOf(args.operands[0]);
      if (verb === "dump")
        write(args.value("--file") ?? (args.has("-g") ? call.home(".Brewfile") : known("Brewfile")), call);
      else if (verb !== "check" && verb !== "list") call.act("change-machine");
    },
  });

const brew = (): Program =>
  verbs({
    looks: `list ls info abv deps uses leaves outdated doctor dr config desc cat log missing options commands formulae
      casks tap-info which-formula linkage formula command docs home homepage`,
    fetches: "search livecheck",
    dryRun: "-n --dry-run",
    subcommands: {
      services: verbs({ looks: "list ls info" }),
      analytics: verbs({ looks: "state" }),
      tap: loose({ operands: ["change-machine"] }),
      shellenv: shellSetup(),
      bundle: brewBundle(),
      "audit style": loose({ options: { "--fix": "change-machine" } }),
    },
  });

/** `brew --prefix openssl` names a formula, not a verb. */
const brewWithPaths = (): Program => {
  const commands = brew();
  return {
    ...commands,
    parse(argv, call, usual) {
      if (!/^--(?:prefix|cellar|cache|repo|repository|caskroom|env)$|^-S$/.test(textOf(argv[0]) ?? "")) {
        usual(argv, call);
      } else if (argv.length <= 2 && !isOneOf(argv[0], "--env -S")) call.print(lineStream(TOOLCHAIN_PATH));
    },
  };
};

export const packages: Family = {
  "apt apt-get aptitude": apt,
  "apt-config dpkg-query repoquery pactree checkupdates needs-restarting": () => only(),
  rpmquery: () => loose({ options: { "--pipe=": shellCode } }),
  "apt-cache": () => loose({ subcommands: { gencaches: "change-machine" }, otherSubcommand: "inspect" }),
  "dpkg-architecture": () => ({
    parse(argv, call) {
      const at = argv.findIndex((word) => isOneOf(word, "-c --command"));
      if (at >= 0) call.run(argv.slice(at + 1));
    },
  }),
  "dpkg-divert dpkg-statoverride": () => changesUnless("--list --listpackage --truename"),
  debsums: () => ({
    inert: "-a --all -c --changed -e --config -l --list-missing -s --silent",
    options: { "-g --generate": "change-machine" },
  }),
  "apt-mark": () => verbs({ looks: "showhold showmanual showauto showinstall" }),
  "apt-file": () => verbs({ looks: "search find list show" }),
  "apt-key": () => verbs({ looks: "list finger export exportall", options: { "-o --output --log-file=": write } }),
  "add-apt-repository apt-add-repository": () => changesUnless("-L --list -h"),
  "dpkg-reconfigure debconf-set-selections unattended-upgrade do-release-upgrade yum-config-manager gdebi": () =>
    loose({ help: "-h", always: "change-machine" }),
  "dpkg dpkg-deb": dpkg,
  "update-alternatives alternatives": () => changesUnless("--list --display --query --get-selections"),
  "dnf yum microdnf tdnf": dnf,
  rpm,
  rpm2cpio: () => ({ operands: [read] }),
  apk: () =>
    strict(
      `-a -e -L -v -q -U -I -u -d -R -W -w --all --installed --contents --verbose --quiet --update --update-cache
        --upgradable --upgrade --depends --who-owns --no-* --purge`,
      verbs({
        looks: "info list search policy version stats dot manifest audit verify",
        inert: "-X= --repository= -p= --root= --arch= -t= --virtual=",
        dryRun: "-s --simulate",
      }),
    ),
  "pacman yay paru": pacman,
  "pacman-key": () => changesUnless("-l --list-keys -f --finger --list-sigs -h"),
  zypper: () =>
    verbs({
      looks: `search se info if repos lr list-updates lu list-patches lp packages pa patterns pt what-provides wp ps locks ll
        patch-check pchk patches pch products pd services ls`,
      dryRun: "-D --dry-run",
    }),
  "pkg opkg": () =>
    strict(
      "-a -f -l -q -x -y",
      verbs({ looks: "info list list-installed list-all search query version which show files" }),
    ),
  snap: () =>
    verbs({
      looks: "list version services connections changes tasks logs aliases warnings get",
      fetches: "find search info",
    }),
  flatpak: () => verbs({ looks: "list info remotes history ps", fetches: "search remote-ls remote-info" }),
  brew: () =>
    strict(
      `-1 -l -d -q -s -v -f --debug --quiet --verbose --force --formula --formulae --cask --casks --versions --full-name
        --pinned --multiple --installed --installed-on-request --installed-as-dependency --json=? --tree --recursive
        --include-* --eval-all --desc --greedy --strict --online --new --all --no-* --HEAD --build-from-source
        --describe --prune= --zap`,
      brewWithPaths(),
    ),
  port: () =>
    strict(
      "-d -q -v -N --name --line --exact",
      verbs({ looks: "installed list info search contents deps dependents outdated variants provides version" }),
    ),
  mas: () => strict("--price", verbs({ looks: "list version account", fetches: "search info outdated" })),
  softwareupdate: () => changesUnless("-l --list --history --list-full-installers -h", "-a --all --verbose"),
  installer: () => changesUnless("-pkginfo -volinfo -dominfo -vers -help", "-pkg= -verbose"),
  pkgutil: () =>
    changesUnless("--pkgs --packages --pkg-info --files --file-info --check-signature --payload-files", "--only-files"),
};
