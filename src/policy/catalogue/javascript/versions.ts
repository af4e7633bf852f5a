import { type Family, flag, loose, type Program, shellSetup, strict, text, textOf, wrapper } from "../core/index.ts";
import { HELP } from "./tools.ts";

const forwards = (name: string): Program => ({ parse: (argv, call) => call.run([name, ...argv]) });

/** `nvm exec 20 npm test`, where the version may be left out. */
const afterVersion = (...command: readonly string[]): Program => ({
  parse(argv, call) {
    const start = argv.findIndex((word) => !/^(?:--|v?\d|lts\/|default$|stable$)/.test(textOf(word) ?? ""));
    if (start >= 0) call.run([...command, ...argv.slice(start)]);
  },
});

export const versionManagers: Family = {
  corepack: () =>
    loose({
      help: HELP,
      subcommands: {
        "use up pack": "install",
        "prepare install": loose({
          options: { "-g --global --activate": flag },
          refine: (args, call) => call.act(args.has("--global") ? "change-machine" : "install"),
        }),
        npm: forwards("npm"),
        npx: forwards("npx"),
        pnpm: forwards("pnpm"),
        yarn: forwards("yarn"),
      },
      otherSubcommand: "change-machine",
    }),

  bower: () => ({
    subcommands: {
      "install update uninstall prune": "install",
      "list info search lookup": "fetch",
      "register unregister": "change-remote",
    },
  }),

  nvm: () =>
    strict(
      "--lts=? --silent --no-colors --no-alias --delete-prefix",
      loose({
        help: HELP,
        subcommands: {
          "use ls list current which version deactivate help debug": "inspect",
          "ls-remote list-remote version-remote": "fetch",
          alias: { inert: "--no-colors", operands: [text, "change-machine"] },
          exec: afterVersion(),
          run: afterVersion("node"),
        },
        otherSubcommand: "change-machine",
      }),
    ),
  fnm: () =>
    loose({
      help: HELP,
      subcommands: {
        "use ls list current help": "inspect",
        "env completions": shellSetup(),
        "ls-remote list-remote": "fetch",
        exec: wrapper("--using="),
      },
      otherSubcommand: "change-machine",
    }),

  volta: () =>
    strict(
      "-c -d --current --default --format= --verbose --quiet",
      loose({
        help: HELP,
        subcommands: {
          "list ls which help": "inspect",
          "pin fetch": "install",
          run: wrapper("--node= --npm= --pnpm= --yarn= --bundled-npm --no-yarn"),
        },
        otherSubcommand: "change-machine",
      }),
    ),
};
