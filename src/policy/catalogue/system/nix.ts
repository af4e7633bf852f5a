import {
  applyProgram,
  type Call,
  does,
  type Family,
  flag,
  only,
  type Program,
  prefixOf,
  program,
  type Role,
  shellCode,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { administers, changesUnless, changingVerb, verbs } from "./shapes.ts";

const SETTINGS = `--extra-experimental-features= --experimental-features= --option== --arg== --argstr== --override-input==
  -I= -j= --max-jobs= --cores= --system= -f= --file= -A= --attr= --log-format=`;

const isLocalFlake = (flake: Value, call: Call): boolean =>
  /^(?:\.|\/|path:)/.test(prefixOf(flake)) &&
  call.isLocal(
    prefixOf(flake)
      .replace(/^path:/, "")
      .split("#")[0] ?? "",
  );

const runsFlake: Role = (flake, call) => call.act(isLocalFlake(flake, call) ? "run" : "run-package");

/** Everything after `--command` is the command, options included. */
function nixShell(): Program {
  const environment = program({ unlisted: "inert", inert: SETTINGS, always: does("run"), operands: [runsFlake] });
  return (argv, call) => {
    const at = argv.findIndex((word) => ["-c", "--command"].includes(textOf(word) ?? ""));
    applyProgram(environment, at < 0 ? argv : argv.slice(0, at), call);
    if (at >= 0) call.run(argv.slice(at + 1));
  };
}

const builds = (): Program =>
  program({ unlisted: "inert", inert: SETTINGS, options: { "-o --out-link=": write }, always: does("run") });

const nix = (): Program =>
  program({
    unlisted: "inert",
    inert: SETTINGS,
    subcommands: {
      "eval search path-info why-depends log hash show-config config derivation show-derivation doctor help": only(),
      "build fmt bundle print-dev-env repl": builds(),
      "develop shell": nixShell(),
      run: program({
        unlisted: "inert",
        inert: SETTINGS,
        refine({ operands: [flake], beforeDashes }, call) {
          if (flake && beforeDashes !== 0) runsFlake(flake, call);
          else call.act("run");
        },
      }),
      flake: verbs({
        looks: "show metadata info",
        subcommands: { check: only("verify"), "update lock": only("install"), "init new": only("run") },
      }),
      "profile registry store": verbs({ looks: "list history diff-closures ls cat info ping" }),
      copy: only("change-remote"),
    },
    otherSubcommand: changingVerb,
  });

export const nixTools: Family = {
  nix,
  "nix-build nix-instantiate": builds,
  "nix-shell": () =>
    program({
      unlisted: "inert",
      inert: SETTINGS,
      options: { "--run --command=": shellCode, "-p --packages": flag },
      refine: (args, call) => call.act(args.has("-p") ? "run-package" : "run"),
    }),
  "nix-env": () => changesUnless("-q --query --list-generations", "-a -P -s --available --installed --json -f= -A"),
  "nix-store": () => changesUnless("-q --query", "-R --requisites --references --referrers --tree --roots --deriver"),
  "nix-channel": () => changesUnless("--list --list-generations"),
  "nix-collect-garbage": () => administers(),
  "nixos-rebuild darwin-rebuild home-manager": () =>
    verbs({
      looks: "generations list-generations packages news",
      inert: `${SETTINGS} --flake=`,
      subcommands: { "build dry-build dry-run": only("run") },
    }),
};
