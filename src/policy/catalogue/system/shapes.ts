import {
  type Call,
  flag,
  loose,
  type OptionRoles,
  type Program,
  program,
  type Subcommands,
  textOf,
  type Value,
} from "../core/index.ts";

/** Changes the machine, unless it gets one of the `looking` options and no option that is not listed. */
export const changesUnless = (looking: string, inert = ""): Program =>
  program({
    inert,
    options: { [looking]: flag },
    unlisted: "change-machine",
    refine(args, call) {
      if (args.given.length === 0) call.act("change-machine");
    },
  });

/** Shows a setting when it has at most `names` operands, and sets it when a value follows them. */
export const showsOrSets = (names = 0, inert = ""): Program =>
  program({
    inert,
    refine({ operands }, call) {
      if (operands.length > names) call.act("change-machine");
    },
  });

/** For `otherSubcommand`: any verb that is not listed changes the machine. */
export const changingVerb: Program = {
  parse(argv, call) {
    if (argv.length === 2 && textOf(argv[1]) === "--help") return;
    changeByVerb(argv[0], call);
  },
};

export function changeByVerb(verb: Value | undefined, call: Call): void {
  if (verb?.kind === "known") call.enter(verb.text);
  call.act("change-machine");
}

interface Verbs {
  /** Verbs that only look at this machine. */
  readonly looks: string;
  /** Verbs that ask a remote index. */
  readonly fetches?: string;
  /** Options with a value that may come before the verb. */
  readonly inert?: string;
  /** Options that make a changing verb only say what it would do. */
  readonly dryRun?: string;
  readonly options?: OptionRoles;
  readonly subcommands?: Subcommands;
}

/** A tool that takes a verb, where every verb that is not listed changes the machine. */
export function verbs({ looks, fetches, inert, dryRun, options, subcommands }: Verbs): Program {
  return loose({
    inert,
    options: { ...options, ...(dryRun && { [`${dryRun} --help`]: flag }) },
    sharesOptions: true,
    subcommands: { [`${looks} help`]: "inspect", ...(fetches && { [fetches]: "fetch" }), ...subcommands },
    otherSubcommand: dryRun === undefined ? changingVerb : changingVerbUnlessDryRun(),
  });
}

/** The dry-run options share their key with `--help`, which stops a change as well. */
const changingVerbUnlessDryRun = (): Program =>
  loose({
    refine(args, call) {
      // `--simulate=no` turns it off.
      const rehearses = args.given.some(({ names, value }) => names.includes("--help") && textOf(value) === "");
      if (!rehearses) changeByVerb(args.operands[0], call);
    },
  });
