import { userInfo } from "node:os";
import { resolve } from "node:path";
import { matcherOf, type Options, type UserRule } from "../policy/index.ts";
import type { ConfigFile } from "./schema.ts";

function accountHome(): string | undefined {
  try {
    return userInfo().homedir.replaceAll("\\", "/");
  } catch {
    // A container may run under an id that has no account.
    return undefined;
  }
}

/** `HOME` must not move a managed stop, so one for `~/…` also holds in the home of the account. */
function inBothHomes(rule: UserRule, home: string): UserRule[] {
  const [matcher, pattern] = matcherOf(rule);
  const isInHome =
    rule.owner === "managed" &&
    rule.verdict !== "allow" &&
    matcher !== "command" &&
    [pattern, ...(rule.except ?? [])].some((glob) => /^~(?:\/|$)/.test(glob));
  const other = isInHome && accountHome();
  if (!other || other === home) return [rule];
  const moved = (glob: string) => glob.replace(/^~(?=\/|$)/, () => other);
  return [rule, { ...rule, [matcher]: moved(pattern), except: rule.except?.map(moved), examples: undefined }];
}

const defined = <Table extends object>(table: Table): Partial<Table> =>
  Object.fromEntries(Object.entries(table).filter(([, value]) => value !== undefined)) as Partial<Table>;

/** The library's options for the merged files. Relative folders start at `base`. */
export function optionsOf(merged: ConfigFile, managed: ConfigFile | undefined, home: string, base: string): Options {
  const absolute = (folder: string) =>
    resolve(
      base,
      folder.replaceAll("\\", "/").replace(/^~(?=\/|$)/, () => home),
    );
  const settingsOf = ({
    profile,
    extraWorkspaces,
    secretPaths,
    protectedPaths,
    protectedBranches,
    programs,
  }: ConfigFile) =>
    defined({
      ...{ profile, secretPaths, protectedPaths, protectedBranches, programs },
      extraWorkspaces: extraWorkspaces?.map((folder) => (folder.startsWith("~") ? folder : absolute(folder))),
    });
  const rules = merged.rules?.flatMap((rule) =>
    rule.cwd ? { ...rule, cwd: absolute(rule.cwd) } : inBothHomes(rule, home),
  );
  return { ...settingsOf(merged), ...defined({ rules, managed: managed && settingsOf(managed) }) };
}
