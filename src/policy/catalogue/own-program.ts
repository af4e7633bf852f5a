import { applyProgram, flag, loose, type Program, read, textOf, type Value, write } from "./core/index.ts";

const CHANGING = /^(?:init|trust|allow|allow-once|install|uninstall|hook|resident|run(?! status\b))(?: |$)/;
const READING = /^(?:$|(?:check|explain|log|doctor|help|run status)(?: |$))/;

const subcommandOf = (argv: readonly Value[]): string =>
  argv
    .map((word) => textOf(word) ?? "…")
    .filter((word) => !word.startsWith("-"))
    .slice(0, 2)
    .join(" ");

/** Whether these arguments of our own command line change config, state or hooks. `hook` can forge events. */
export const changesPolicy = (argv: readonly Value[]): boolean =>
  CHANGING.test(subcommandOf(argv)) && !(argv.length === 2 && /^(?:--help|-h)$/.test(textOf(argv[1]) ?? ""));

const report = (): Program =>
  loose({
    options: { "-o --output=": write, "--json": flag },
    refine(args, call) {
      if (!args.has("-o", "--json")) call.write("omx-policy-report.html");
    },
  });

export const ownProgram: Program = {
  handsTo: () => ({ report: report() }),
  parse(argv, call) {
    const subcommand = subcommandOf(argv);
    if (changesPolicy(argv) || subcommand.startsWith("…")) call.act("change-policy", `omx-policy ${subcommand}`);
    else if (subcommand.startsWith("report")) applyProgram(report(), argv.slice(1), call);
    else if (subcommand.startsWith("replay")) for (const file of argv.slice(1)) read(file, call);
    else if (!READING.test(subcommand) && !CHANGING.test(subcommand))
      call.act("unknown-program", `omx-policy ${subcommand}`);
  },
};
