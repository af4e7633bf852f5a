import { known, textOf, type Value, wordsOf } from "./core/index.ts";

const PACKAGE_MANAGER = [
  "install|i|in|add",
  "uninstall|remove|rm|un|r",
  "update|up|upgrade",
  "test|t",
  "run|run-script|",
];

/** Subcommands that mean the same. An empty one can be left out. */
const SYNONYMS: ReadonlyMap<string, readonly string[]> = new Map([
  ...wordsOf("npm pnpm yarn bun").map((name) => [name, PACKAGE_MANAGER] as const),
  ["docker", ["container|", "rmi|image rm", "push|image push", "build|image build|buildx build"]],
  ["helm", ["uninstall|delete|del|un"]],
  ["cargo", ["build|b", "run|r", "test|t", "remove|rm"]],
]);

/** Other ways to write the same command, for the user's rules. `name` is the program's, without a version. */
export function synonymsOf(name: string, argv: readonly Value[]): Value[][] {
  const [word, ...args] = argv as [Value, ...Value[]];
  const module = name === "python" ? args.findIndex((arg) => textOf(arg) === "-m") : -1;
  if (module >= 0) return [args.slice(module + 1)];
  if (name === "docker-compose") return [[known("docker"), known("compose"), ...args]];
  if (name === "cargo" && textOf(args[0])?.startsWith("+")) return [[word, ...args.slice(1)]];
  const at = args.findIndex((arg) => !textOf(arg)?.startsWith("-"));
  return (SYNONYMS.get(name) ?? []).flatMap((group) => {
    const spellings = group.split("|").map(wordsOf);
    const used = spellings.find((words) => words.every((one, index) => textOf(args[at + index]) === one));
    if (!used || at < 0) return [];
    return spellings.map((words) => [word, ...args.toSpliced(at, used.length, ...words.map(known))]);
  });
}
