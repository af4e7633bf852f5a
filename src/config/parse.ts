import { join } from "node:path";
import { findNodeAtLocation, getNodeValue, type JSONPath, type Node } from "jsonc-parser";
import { managedDirectory, OptionError, shapes } from "../policy/index.ts";
import { ConfigError } from "./error.ts";
import { lineCounter, parseJsonc, repeatedKey } from "./jsonc.ts";
import { type ConfigFile, configSchema } from "./schema.ts";
import /* defer */ * as versions from "./versions.ts";

export const PROJECT_FILE = ".omx-policy.json";
export const MANAGED_PATH = join(managedDirectory(process.platform), "config.json");

const MAX_NAMED = 5;

export const firstFew = (parts: readonly string[]): string =>
  parts.slice(0, MAX_NAMED).join(", ") + (parts.length > MAX_NAMED ? ` and ${parts.length - MAX_NAMED} more` : "");

/** A project's file for a later release holds as far as it can be read, since its readers did not choose it. */
function forThisRelease(root: Node, path: string, lineAt: (offset: number) => number) {
  const value = getNodeValue(root);
  const ruleNodes = findNodeAtLocation(root, ["rules"])?.children;
  const needs = value?.minVersion === undefined ? undefined : versions.neededRelease(value);
  if (!needs) return { value, ruleNodes };
  const lineOf = (at: JSONPath) => lineAt(findNodeAtLocation(root, at)?.offset ?? 0);
  if (!path.endsWith(PROJECT_FILE)) throw new ConfigError(path, lineOf(["minVersion"]), `${needs}. Upgrade it.`);
  const { kept, rules, unread } = versions.readablePart(value);
  const parts = unread.map(
    (at) =>
      `${at
        .filter((step) => typeof step === "string")
        .join(".")
        .slice(0, 60)} on line ${lineOf(at)}`,
  );
  const rest = parts.length > 0 ? ` Until then, not in force: ${firstFew(parts)}.` : "";
  return {
    value: kept,
    ruleNodes: ruleNodes?.filter((_, index) => rules[index]),
    outdated: `${path} ${needs}. Upgrade it.${rest}`,
  };
}

export function parseConfig(text: string, path: string): ConfigFile {
  const root = parseJsonc(text, path);
  // A copy that failed must not pass for a policy with no rules.
  if (path === MANAGED_PATH && !root)
    throw new ConfigError(path, undefined, "is empty, or has only comments. Remove it, or write {}.");
  if (!root) return {};
  const lineAt = lineCounter(text);
  const repeated = repeatedKey(root);
  if (repeated)
    throw new ConfigError(path, lineAt(repeated.offset), `"${repeated.value}" is given twice. Merge the two.`);
  try {
    const { value, ruleNodes, outdated } = forThisRelease(root, path, lineAt);
    const config = shapes.validate(configSchema(), value);
    if (config.audit && path.endsWith(PROJECT_FILE))
      throw new OptionError(["audit"], "belongs in the user's own config, since one log serves every project.");
    const shared = (["maxTotalMegabytes", "retentionDays"] as const).find((key) => config.undo?.[key]);
    if (shared && path.endsWith(PROJECT_FILE))
      throw new OptionError(
        ["undo", shared],
        "belongs in the user's own config, since one store serves every project.",
      );
    const owner = path === MANAGED_PATH ? "managed" : path.endsWith(PROJECT_FILE) ? "project" : undefined;
    const rules = config.rules?.map((rule, index) => ({
      ...rule,
      source: `${path}:${lineAt(ruleNodes?.[index]?.offset ?? 0)}`,
      ...(owner && ({ owner } as const)),
    }));
    if (owner === "managed") {
      const source = `${path}:${lineAt(findNodeAtLocation(root, ["protectedBranches"])?.offset ?? 0)}`;
      // As rules, no allow can lift them.
      const pushes = config.protectedBranches?.map((push) => ({ verdict: "ask", push, source, owner }) as const);
      return { ...config, rules: [...(rules ?? []), ...(pushes ?? [])] };
    }
    return { ...config, rules, outdated };
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    const node = findNodeAtLocation(root, [...error.path]) ?? findNodeAtLocation(root, error.path.slice(0, -1)) ?? root;
    throw new ConfigError(path, lineAt(node.offset), error.message);
  }
}
