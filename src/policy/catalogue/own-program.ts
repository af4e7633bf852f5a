import { applyProgram, flag, loose, type Program, read, textOf, type Value, write } from "./core/index.ts";

const CHANGING = /^(?:init|trust|allow|allow-once|install|uninstall|hook|resident|run(?! status\b))(?: |$)/;
const READING = /^(?:$|(?:approvals|check|explain|log|undo|doctor|help|run status)(?: |$))/;

const subcommandOf = (argv: readonly Value[]): string =>
  argv
    .map((word) => textOf(word) ?? "…")
    .filter((word) => !word.startsWith("-"))
    .slice(0, 2)
    .join(" ");

/** What `undo ID` does to files. An option counts only before `--`, which a word that we do not know may be too. */
function restoring(argv: readonly Value[]): "nothing" | "missing" | "anything" {
  if (!subcommandOf(argv).startsWith("undo ")) return "nothing";
  const words = argv.map((word) => textOf(word) ?? "--");
  const options = words.slice(0, [...words, "--"].indexOf("--"));
  if (options.some((word) => /^(?:--dry-run|--help|-h)$/.test(word))) return "nothing";
  return options.includes("--missing") ? "missing" : "anything";
}

const revokes = (argv: readonly Value[]): boolean =>
  subcommandOf(argv).startsWith("approvals") && argv.some((word) => /^--revoke/.test(textOf(word) ?? "--revoke"));

/**
 * Whether these arguments of our own command line change config, state or hooks, or are otherwise only the person's to
 * give. `hook` can forge events.
 */
export const changesPolicy = (argv: readonly Value[]): boolean =>
  restoring(argv) === "anything" ||
  revokes(argv) ||
  (CHANGING.test(subcommandOf(argv)) && !(argv.length === 2 && /^(?:--help|-h)$/.test(textOf(argv[1]) ?? "")));

/** Whether the subcommand is not known until it runs. */
export const hidesSubcommand = (argv: readonly Value[]): boolean => subcommandOf(argv).startsWith("…");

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
    if (changesPolicy(argv) || hidesSubcommand(argv)) call.act("change-policy", `omx-policy ${subcommand}`);
    else if (restoring(argv) === "missing") call.write(".", { recursive: true, mode: "create" });
    else if (subcommand.startsWith("report")) applyProgram(report(), argv.slice(1), call);
    else if (subcommand.startsWith("replay")) for (const file of argv.slice(1)) read(file, call);
    else if (!READING.test(subcommand) && !CHANGING.test(subcommand))
      call.act("unknown-program", `omx-policy ${subcommand}`);
  },
};
