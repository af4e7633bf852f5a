import { causes, type Family, flag, only, type Program, program, runOperands, text, textOf } from "../core/index.ts";
import { mostly } from "./tools.ts";

const forwards =
  (name: string): Program =>
  (argv, call) =>
    call.run([name, ...argv]);

/** `nvm exec 20 npm test`, where the version may be left out. */
const afterVersion =
  (...command: readonly string[]): Program =>
  (argv, call) => {
    const start = argv.findIndex((word) => !/^(?:--|v?\d|lts\/|default$|stable$)/.test(textOf(word) ?? ""));
    if (start >= 0) call.run([...command, ...argv.slice(start)]);
  };

export const versionManagers: Family = {
  corepack: () =>
    mostly("change-machine", {
      "use up pack": only("install"),
      "prepare install": program({
        unlisted: "inert",
        options: { "-g --global --activate": flag },
        refine: (args, call) => call.act(args.has("--global") ? "change-machine" : "install"),
      }),
      npm: forwards("npm"),
      npx: forwards("npx"),
      pnpm: forwards("pnpm"),
      yarn: forwards("yarn"),
    }),

  bower: () =>
    program({
      subcommands: {
        "install update uninstall prune": only("install"),
        "list info search lookup": only("fetch"),
        "register unregister": only("change-remote"),
      },
    }),

  nvm: () =>
    mostly("change-machine", {
      "use ls list current which version deactivate help debug": only(),
      "ls-remote list-remote version-remote": only("fetch"),
      alias: program({ inert: "--no-colors", operands: [text, causes("change-machine")] }),
      exec: afterVersion(),
      run: afterVersion("node"),
    }),

  fnm: () =>
    mostly("change-machine", {
      "use ls list current env completions help": only(),
      "ls-remote list-remote": only("fetch"),
      exec: program({ inert: "--using=", stopAfter: 1, refine: runOperands }),
    }),

  volta: () =>
    mostly("change-machine", {
      "list ls which help": only(),
      "pin fetch": only("install"),
      run: program({
        inert: "--node= --npm= --pnpm= --yarn= --bundled-npm --no-yarn",
        stopAfter: 1,
        refine: runOperands,
      }),
    }),
};
