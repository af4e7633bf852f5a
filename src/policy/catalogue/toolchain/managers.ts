import { flag, loose, type Program, program, shellSetup, textOf, wrapper } from "../core/index.ts";

interface SettingsFiles {
  /** Relative to home. */
  readonly user: string;
  readonly project: string;
  /** Which of them is changed when no option says. */
  readonly usual: "user" | "project";
}

const SECRET_SETTING = /token|oauth|password|http-basic|bearer/i;

/** A `config` subcommand of the form `[set | unset | get] KEY [VALUE]`. */
export const settings = ({ user, project, usual }: SettingsFiles): Program =>
  loose({
    options: { "--local": flag, "-g --global": flag, "--unset --delete -d": flag },
    refine(args, call) {
      const verb = textOf(args.operands[0]) ?? "";
      const reads = verb === "get" || (args.operands.length < 2 && !args.has("--unset"));
      const isUsers = args.has("--global") || (usual === "user" && !args.has("--local"));
      if (!reads) call.write(isUsers ? call.home(user) : project, { mode: "edit" });
      else if (args.operands.some((key) => SECRET_SETTING.test(textOf(key) ?? ""))) call.act("show-credential");
    },
  });

/** `pyenv` and the managers modelled on it. */
export const versionManager = (versionFile: string, exec = wrapper()): Program => ({
  help: "-v -h",
  subcommands: {
    "version versions version-name version-file which whence root prefix shims commands help virtualenvs latest":
      "inspect",
    "shell activate deactivate rehash": "inspect",
    "init virtualenv-init": shellSetup(),
    exec,
    install: loose({
      options: { "-l -L --list --list-all": flag },
      refine: (args, call) => call.act(args.has("-l") ? "inspect" : "change-machine"),
    }),
    local: program({
      options: { "--unset": flag },
      refine(args, call) {
        if (args.operands.length > 0 || args.has("--unset")) call.write(versionFile);
      },
    }),
    global: program({ refine: (args, call) => call.act(args.operands.length > 0 ? "change-machine" : "inspect") }),
    virtualenv: "install",
    "uninstall update virtualenv-delete": "change-machine",
  },
});
