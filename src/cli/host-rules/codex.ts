// The calls are those of parser.rs in Codex's execpolicy. Starlark reads as Python, and nothing of it is run.
import { join } from "node:path";
import { ConfigError, readUserFile } from "../../config/index.ts";
import type { Site } from "../../hosts/adapters/setup/index.ts";
import { parsePython, type Script } from "../../parser/index.ts";
import { quotedWord, type Verdict } from "../../policy/index.ts";
import { type Found, filesIn, isTextList, type RuleFile, startingWith, startOf } from "./found.ts";

const PARAMETERS = new Map([
  ["prefix_rule", ["pattern", "decision", "match", "not_match", "justification"]],
  ["network_rule", ["host", "protocol", "decision", "justification"]],
  ["host_executable", ["name", "paths"]],
]);

const VERDICTS = new Map<unknown, Verdict>([
  ["allow", "allow"],
  ["prompt", "ask"],
  ["forbidden", "deny"],
]);

const MAX_COMMANDS = 200;

/** Null for what only running the file would tell. */
const literal = (node: Script.Node | undefined): unknown =>
  node?.kind === "text" ? node.text : node?.kind === "list" ? node.items.map(literal) : null;

/** Each word of a pattern may be a list of choices. */
function commandsOf(pattern: unknown): string[] | string {
  const choices = Array.isArray(pattern) ? pattern.map((word) => [word].flat()) : [];
  if (choices.length === 0 || !choices.every(isTextList)) return "its pattern is not a list of plain words";
  if (choices.flat().some((word) => word.includes("*"))) return "a * in it is plain text, and ours is a wildcard";
  const count = choices.reduce((product, { length }) => product * length, 1);
  if (count === 0 || count > MAX_COMMANDS) return `it stands for ${count} commands`;
  return choices.reduce(
    (starts, words) => starts.flatMap((start) => words.map((word) => `${start} ${quotedWord(word)}`.trimStart())),
    [""],
  );
}

function translate(node: Script.Node, index: number): Found[] {
  const name = node.kind === "call" && node.callee.kind === "name" ? node.callee.name : "";
  const parameters = PARAMETERS.get(name);
  if (node.kind === "text" || name === "host_executable") return [];
  if (node.kind !== "call" || !parameters)
    return [
      {
        text: `statement ${index + 1}`,
        verdict: "deny",
        start: [],
        becomes: "it is code, and only plain calls are read",
      },
    ];
  const given = new Map<unknown, unknown>([
    ...node.args.map((value, at) => [parameters[at], literal(value)] as const),
    ...node.keywords.map(({ key, value }) => [literal(key), literal(value)] as const),
  ]);
  const decision = given.has("decision") ? given.get("decision") : "allow";
  const [subject, justification] = [given.get(parameters[0]), given.get("justification")];
  const known = name === "network_rule" && decision === "deny" ? "deny" : VERDICTS.get(decision);
  const verdict = known ?? "deny";
  const words = Array.isArray(subject) ? subject.map((word) => (typeof word === "string" ? word : "*")) : [];
  const start = name === "prefix_rule" ? startOf(words.join(" ")) : undefined;
  const found = (becomes: Found["becomes"]) => [
    { text: `${name}(${JSON.stringify(subject ?? null).replaceAll("null", "…")})`, verdict, start, becomes },
  ];
  if (!known) return found("its decision is not allow, prompt or forbidden");
  if (![...given.keys()].every((key) => parameters.includes(key as string)))
    return found("it has an argument that we do not know");
  const reason = verdict !== "allow" && typeof justification === "string" ? { reason: justification } : {};
  if (name === "network_rule" && verdict === "allow")
    return found("it opens Codex's sandbox, and ours would allow uploads too");
  if (name === "network_rule")
    return found(typeof subject === "string" ? [{ verdict, host: subject, ...reason }] : "its host is not plain text");
  const commands = commandsOf(subject);
  return found(
    typeof commands === "string"
      ? commands
      : commands.map((command) => ({ ...startingWith(verdict, command), ...reason })),
  );
}

function rulesIn(path: string): Found[] {
  const tree = parsePython(readUserFile(path) ?? "");
  if (JSON.stringify(tree).includes('"kind":"unread"')) throw new ConfigError(path, undefined, "has a syntax error.");
  return (tree.kind === "sequence" ? tree.nodes : [tree]).flatMap(translate);
}

export function codexFiles({ env, home, workspace }: Site): RuleFile[] {
  const filesOf = (scope: RuleFile["scope"], folder: string) =>
    filesIn(join(folder, "rules"), ".rules").map((path) => ({ scope, path, read: () => rulesIn(path) }));
  return [
    ...filesOf("user", env.CODEX_HOME || join(home, ".codex")),
    ...(workspace ? filesOf("project", join(workspace, ".codex")) : []),
  ];
}
