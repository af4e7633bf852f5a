import {
  type Call,
  type Family,
  flag,
  loose,
  only,
  type Program,
  prefixOf,
  type Role,
  shellLine,
  strict,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { changesUnless, changingVerb, verbs } from "./shapes.ts";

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
  const environment = loose({ inert: SETTINGS, always: "run", operands: [runsFlake] });
  return {
    ...environment,
    parse(argv, call, usual) {
      const at = argv.findIndex((word) => ["-c", "--command"].includes(textOf(word) ?? ""));
      usual(at < 0 ? argv : argv.slice(0, at), call);
      if (at >= 0) call.run(argv.slice(at + 1));
    },
  };
}

const builds = (): Program => loose({ inert: SETTINGS, options: { "-o --out-link=": write }, always: "run" });

const nix = (): Program =>
  loose({
    inert: SETTINGS,
    subcommands: {
      "eval search path-info why-depends log hash show-config config derivation show-derivation doctor help": "inspect",
      "build fmt bundle print-dev-env repl": builds(),
      "develop shell": nixShell(),
      run: loose({
        inert: SETTINGS,
        refine({ operands: [flake], beforeDashes }, call) {
          if (flake && beforeDashes !== 0) runsFlake(flake, call);
          else call.act("run");
        },
      }),
      flake: verbs({
        looks: "show metadata info",
        subcommands: { check: "verify", "update lock": "install", "init new": "run" },
      }),
      "profile registry store": verbs({ looks: "list history diff-closures ls cat info ping" }),
      copy: "change-remote",
    },
    otherSubcommand: changingVerb,
  });

export const nixTools: Family = {
  nix,
  "nix-build nix-instantiate": () =>
    strict(
      "-E= --expr= --no-out-link --dry-run --eval --strict --json --show-trace -k -K -v --keep-going --verbose",
      builds(),
    ),
  "nix-shell": () =>
    loose({
      inert: SETTINGS,
      options: { "--run --command=": shellLine, "-p --packages": flag },
      refine: (args, call) => call.act(args.has("-p") ? "run-package" : "run"),
    }),
  "nix-env": () => changesUnless("-q --query --list-generations", "-a -P -s --available --installed --json -f= -A"),
  "nix-store": () => changesUnless("-q --query", "-R --requisites --references --referrers --tree --roots --deriver"),
  "nix-channel": () => changesUnless("--list --list-generations"),
  "nix-collect-garbage": () => only("change-machine"),
  "nixos-rebuild darwin-rebuild home-manager": () =>
    strict(
      "--show-trace --impure --fast -L -v --verbose --json",
      verbs({
        looks: "generations list-generations packages news",
        inert: `${SETTINGS} --flake=`,
        subcommands: { "build dry-build dry-run": "run" },
      }),
    ),
};
