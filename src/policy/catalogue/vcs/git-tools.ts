import {
  chdir,
  edit,
  type Family,
  flag,
  isOneOf,
  known,
  load,
  loose,
  only,
  type Program,
  shellLine,
  strict,
  textOf,
  write,
} from "../core/index.ts";
import { plain } from "./git-command.ts";
import { changes, discards, inspects, installsHooks } from "./repository.ts";

/** Hooks are project code, and many of them fix files as well as check them. */
const runsHooks = (): Program => only("run");

const editsHookConfig = (file: string): Program => plain((call) => call.write(file, { mode: "edit" }));

const changelog = (): Program =>
  loose({
    options: {
      "-o --output=": (file, call) => write(textOf(file) === "" ? known("CHANGELOG.md") : file, call),
      "-p --prepend=": edit,
      "-c --config=": load,
      "-w --workdir=": chdir,
      "-i --init=?": (_value, call) => call.write("cliff.toml"),
    },
    always: inspects,
  });

export const gitTools: Family = {
  "pre-commit prek": () => ({
    help: "-h -V",
    inert: "--color=",
    options: { "--log-file=": write },
    sharesOptions: true,
    always: "run",
    subcommands: {
      run: runsHooks(),
      "try-repo": "run-package",
      "install uninstall": plain(installsHooks),
      "install-hooks clean gc": "install",
      "autoupdate auto-update migrate-config": editsHookConfig(".pre-commit-config.yaml"),
      "init-templatedir": "change-machine",
      "validate-config validate-manifest sample-config list help": "inspect",
    },
  }),
  lefthook: () => ({
    inert: "-v --verbose --no-colors --colors=",
    subcommands: {
      run: runsHooks(),
      "install uninstall add": plain(installsHooks),
      "self-update": "change-machine",
      "dump validate version check-install completion help": "inspect",
    },
  }),
  "git-cliff git-chglog": changelog,
  "git-absorb": () => plain(changes),
  "git-sizer git-fame git-quick-stats onefetch": () => plain(inspects),
  gitlint: () =>
    loose({
      always: "verify",
      subcommands: {
        "install-hook uninstall-hook": plain(installsHooks),
        "generate-config": editsHookConfig(".gitlint"),
      },
    }),
  "git-crypt": () => ({
    subcommands: {
      "status help version": plain(inspects),
      "init lock unlock add-gpg-user": plain(changes),
      "export-key": "show-secrets",
    },
  }),
  "git-flow": () =>
    strict(
      "-d -f -k -F -v -m= --defaults --keep --fetch --verbose --message= --no-ff",
      loose({
        options: { "-p": flag, "--push": flag },
        refine(args, call) {
          const [kind, verb] = args.operands.map(textOf);
          // For a feature or bugfix, `-p` keeps merges.
          const pushes = args.has("--push") || (args.has("-p") && isOneOf(kind, "release hotfix"));
          if (verb === "publish" || pushes) call.vcs("push");
          else if (verb === "delete") discards(call);
          else (verb === "list" ? inspects : changes)(call);
        },
      }),
    ),
  "git-secrets": () => ({
    inert: "--scan --scan-history --list -r --recursive --cached --no-index --untracked -f --force",
    options: {
      "--install --register-aws --add": (call) => installsHooks(call),
      "--add-provider=": shellLine,
    },
    operands: [load],
    always: inspects,
  }),
};
