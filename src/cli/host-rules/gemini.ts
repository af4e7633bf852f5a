// The syntax is that of Gemini CLI's pages "Policy engine" and "Configuration".
import { join } from "node:path";
import /* defer */ * as toml from "smol-toml";
import { ConfigError, readUserFile } from "../../config/index.ts";
import { JsonFile, type Site } from "../../hosts/adapters/setup/index.ts";
import type { Verdict } from "../../policy/index.ts";
import {
  ALLOWS_ANY_COMMAND,
  type Found,
  filesIn,
  isTextList,
  NEEDS_NO_RULE,
  type RuleFile,
  startingWith,
  startOf,
  whyNotWords,
} from "./found.ts";

const isShell = (tool: string): boolean => tool === "run_shell_command" || tool === "ShellTool";

function command(verdict: Verdict, prefix: string): Found["becomes"] {
  if (prefix.includes("*")) return "a * in it is plain text, and ours is a wildcard";
  return whyNotWords(prefix) ?? [startingWith(verdict, prefix.trim())];
}

/** The gate knows a server's tools as `mcp__server__tool`. Gemini ends the server's name at the first `_`. */
function tool(verdict: Verdict, name: string, server?: string): Found["becomes"] {
  const [, inName, rest = "*"] = /^mcp_([^_]+)(?:_(.+))?$/.exec(name) ?? [];
  if (server ?? inName) return [{ verdict, tool: `mcp__${server ?? inName}__${server ? name : rest}` }];
  if (verdict === "allow") return isShell(name) || name === "*" ? ALLOWS_ANY_COMMAND : NEEDS_NO_RULE;
  return [{ verdict, tool: isShell(name) ? "run_shell_command" : name }];
}

const VERDICTS = new Map<unknown, Verdict>([
  ["allow", "allow"],
  ["ask_user", "ask"],
  ["deny", "deny"],
]);

const PLAIN_KEYS =
  "toolName mcpName commandPrefix decision priority denyMessage modes allowRedirection allowCommandSubstitution".split(
    " ",
  );

function whyNot(rule: Record<string, unknown>): string | undefined {
  const condition = Object.keys(rule).find((key) => !PLAIN_KEYS.includes(key));
  if (condition) return `our rules have nothing like its ${condition}`;
  if (!VERDICTS.has(rule.decision)) return "its decision is not allow, ask_user or deny";
  const modes = [rule.modes ?? []].flat();
  return modes.length > 0 && !modes.includes("default") ? "it does not hold in the default mode" : undefined;
}

function fromPolicy(rule: Record<string, unknown>, index: number, isInForce: boolean): Found[] {
  const verdict = VERDICTS.get(rule.decision) ?? "deny";
  const priority = Number(rule.priority) || 0;
  const [tools, prefixes] = [
    rule.toolName ?? (rule.commandPrefix ? "run_shell_command" : "*"),
    rule.commandPrefix ?? [],
  ].map((value) => [value].flat());
  const label = `rule ${index + 1}`;
  const { mcpName: server, denyMessage } = rule;
  if (!isTextList(tools) || !isTextList(prefixes) || !(server === undefined || typeof server === "string"))
    return [{ text: label, verdict, priority, start: [], becomes: "a name in it is not text" }];
  const why =
    whyNot(rule) ?? (verdict === "allow" && !isInForce ? "Gemini CLI does not read a project's policies" : undefined);
  const reason = verdict === "deny" && typeof denyMessage === "string" ? { reason: denyMessage } : {};
  const found = (text: string, becomes: Found["becomes"], start?: readonly string[]): Found => ({
    ...{ text: `${label} (${text})`, verdict, priority, start },
    becomes: why ?? (typeof becomes === "string" ? becomes : becomes.map((one) => ({ ...one, ...reason }))),
  });
  return tools.flatMap((name) => {
    const runsCommands = !server && (isShell(name) || name === "*");
    if (prefixes.length === 0)
      return found(server ? `${server} ${name}` : name, tool(verdict, name, server), runsCommands ? [] : undefined);
    if (!runsCommands) return found(name, "only the shell tool has a commandPrefix");
    return prefixes.map((prefix) => found(prefix, command(verdict, prefix), startOf(prefix)));
  });
}

function policiesIn(path: string, isInForce: boolean): Found[] {
  try {
    const { rule: rules = [], ...rest } = toml.parse(readUserFile(path) ?? "");
    if (!Array.isArray(rules)) throw new ConfigError(path, undefined, "each rule must start with [[rule]].");
    return [
      ...rules.flatMap((rule, index) => fromPolicy(Object(rule), index, isInForce)),
      ...Object.keys(rest).map((key): Found => ({ text: key, verdict: "deny", becomes: "it is not a [[rule]]" })),
    ];
  } catch (error) {
    if (error instanceof toml.TomlError) throw new ConfigError(path, error.line, `${error.message.split("\n")[0]}.`);
    throw error;
  }
}

/** The ranks that Gemini CLI gives its settings among the user's policies. */
const PRIORITIES = { allow: 300, ask: 350, deny: 400 } as const;
const SERVER_PRIORITIES = { allow: 200, ask: 0, deny: 900 } as const;

function settingsIn(path: string): Found[] {
  const settings = new JsonFile(path);
  const listed = (...at: string[]) => {
    const list = settings.list(at);
    if (!isTextList(list)) throw new ConfigError(path, undefined, `"${at.join(".")}" must be a list of text.`);
    return list;
  };
  const fromEntry =
    (verdict: Verdict) =>
    (text: string): Found => {
      const [, name = text, prefix] = /^([\w-]+)\((.*)\)$/s.exec(text) ?? [];
      if (prefix === undefined) return { text, verdict, becomes: tool(verdict, name) };
      if (!isShell(name)) return { text, verdict, becomes: `our rules cannot match the arguments of ${name}` };
      return { text, verdict, becomes: command(verdict, prefix), start: startOf(prefix) };
    };
  const fromServer =
    (verdict: Verdict) =>
    (name: string): Found => ({
      text: `the server ${name}`,
      verdict,
      becomes: tool(verdict, "*", name),
      priority: SERVER_PRIORITIES[verdict],
    });
  const servers = Object.entries(Object(settings.get(["mcpServers"])));
  const onlyThese = ["tools.core", "mcp.allowed"].filter((key) => settings.get(key.split(".")) !== undefined);
  return [
    ...listed("tools", "exclude").map(fromEntry("deny")),
    ...listed("mcp", "excluded").map(fromServer("deny")),
    ...listed("tools", "confirmationRequired").map(fromEntry("ask")),
    ...listed("tools", "allowed").map(fromEntry("allow")),
    ...servers.flatMap(([name, server]) => (Object(server).trust === true ? fromServer("allow")(name) : [])),
    ...onlyThese.map(
      (text): Found => ({
        text,
        verdict: "deny",
        becomes: 'it lists all that exists. Write a deny with "except" for that',
      }),
    ),
  ].map((found) => ({ priority: PRIORITIES[found.verdict], ...found }));
}

export function geminiFiles({ env, home, workspace }: Site): RuleFile[] {
  const filesOf = (scope: RuleFile["scope"], folder: string): RuleFile[] => [
    { scope, path: join(folder, "settings.json"), read: () => settingsIn(join(folder, "settings.json")) },
    ...filesIn(join(folder, "policies"), ".toml").map((path) => ({
      scope,
      path,
      read: () => policiesIn(path, scope === "user"),
    })),
  ];
  return [
    ...filesOf("user", join(env.GEMINI_CLI_HOME || home, ".gemini")),
    ...(workspace ? filesOf("project", join(workspace, ".gemini")) : []),
  ];
}
