import { findNodeAtLocation } from "jsonc-parser";
import { exceptionsOf, foldersNamedBy, readingsOf, type UserRule } from "../policy/index.ts";
import { readUserFile } from "./files.ts";
import { lineCounter, parseJsonc } from "./jsonc.ts";
import type { Config } from "./load.ts";
import { MANAGED_PATH, parseConfig } from "./parse.ts";
import type { ConfigFile } from "./schema.ts";

/** Says why a text can match nothing, and what to write instead. */
type Check = (text: string) => string | undefined;

const unless =
  (pattern: RegExp, advice: string): Check =>
  (text) =>
    pattern.test(text) ? advice : undefined;

const KEY_FOR_TOOL: Readonly<Record<string, string>> = {
  Read: "read",
  Edit: "write",
  Write: "write",
  WebFetch: "host",
  Bash: "command",
};

const otherNotation: Check = (text) => {
  const [, tool, inner = ""] = /^([A-Z]\w+)\((.*)\)$/s.exec(text) ?? [];
  if (tool === undefined) return undefined;
  const key = Object.hasOwn(KEY_FOR_TOOL, tool) ? KEY_FOR_TOOL[tool] : undefined;
  return `Write a rule with ${key ? `"${key}": ${JSON.stringify(inner.replace(/^domain:/, ""))}` : `"tool": "${tool}"`}.`;
};

const TOOL = [otherNotation, unless(/[|,^$]/, "Name one tool. * is the only wildcard.")];
const PATH = [
  otherNotation,
  unless(
    /^~[^/]|^\w+:\/\/|\$\{?[A-Z_]{2}|%\w+%|^\^|^["'].*["']$/,
    "Write a plain path or glob, with ~/ for the home folder.",
  ),
];
const BRANCH = [unless(/^(?:origin|upstream)\/|[~^:]/, "Name the branch alone, without its remote.")];
const CHECKS = {
  push: BRANCH,
  command: [
    otherNotation,
    unless(/^(?:Bash|Read|Edit|Write|WebFetch|WebSearch|mcp__\S+)$/, 'That is a tool, so write a rule with "tool".'),
    unless(/^(?:[-^]|[^\s"']*[|,(]|\S*\.\*(?:\s|$))/, "Start with the name of one program. * is the only wildcard."),
  ],
  host: [unless(/[@,|^$\\?(){}]/, "Name one host. * is the only wildcard.")],
  tool: TOOL,
  read: PATH,
  write: PATH,
  delete: PATH,
} satisfies Partial<Record<keyof UserRule, Check[]>>;

const adviceOn = (text: string, checks: readonly Check[]): string | undefined =>
  checks.map((check) => check(text)).find(Boolean);

type Finding = readonly [at: (string | number)[], text: string, advice: string | undefined];

function inRule(rule: UserRule, index: number): Finding[] {
  const inExceptions = exceptionsOf(rule).flatMap((exception) => inRule(exception, index));
  const [reading] = readingsOf(rule);
  const own = Object.entries(CHECKS).flatMap(([key, checks]): Finding[] => {
    const text = rule[key as keyof typeof CHECKS];
    if (text === undefined || rule.exact || rule.prefix) return [];
    const advice = reading
      ? adviceOn(reading.pattern, checks)
      : "Our rules match the start of a command, which would allow more. Write it without the brackets if you mean that.";
    return [[["rules", index, key], text, advice]];
  });
  return [...own, ...inExceptions];
}

function findingsIn(file: ConfigFile, { folders }: Config): Finding[] {
  const matchesFolder: Check = (entry) =>
    foldersNamedBy(entry, { workspace: folders.workspace, env: { HOME: folders.home } }).length > 0
      ? undefined
      : "No folder matches it now.";
  const lists = {
    extraWorkspaces: [matchesFolder],
    secretPaths: PATH,
    protectedPaths: PATH,
    highRiskTools: TOOL,
    protectedBranches: BRANCH,
  };
  const named = unless(/[\s/*]/, 'Give the name alone, and put further words under "subcommands".');
  return [
    ...(file.rules ?? []).flatMap(inRule),
    ...Object.entries(lists).flatMap(([key, checks]) =>
      (file[key as keyof typeof lists] ?? []).map(
        (text, index): Finding => [[key, index], text, adviceOn(text, checks)],
      ),
    ),
    ...Object.keys(file.programs ?? {}).map((name): Finding => [["programs", name], name, named(name)]),
  ];
}

/** The settings that load but can have no effect, each with its file and line. */
export function idleSettings(config: Config): string[] {
  return [config.managed ? MANAGED_PATH : [], config.userPath, config.projectPath ?? []].flat().flatMap((path) => {
    const source = readUserFile(path) ?? "";
    const root = parseJsonc(source, path);
    if (!root) return [];
    const lineAt = lineCounter(source);
    return findingsIn(parseConfig(source, path), config).flatMap(([at, text, advice]) =>
      advice
        ? `${path}:${lineAt(findNodeAtLocation(root, at)?.offset ?? 0)}: ${JSON.stringify(text)} has no effect. ${advice}`
        : [],
    );
  });
}
