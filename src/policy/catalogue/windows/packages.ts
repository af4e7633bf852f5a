import type { Family, Program } from "../core/index.ts";
import { byWords } from "./switches.ts";

/** `looks` and `fetches` are patterns for how a command starts. Anything else changes the machine. */
const manager = (looks: string, fetches: string): Program =>
  byWords([
    [new RegExp(`^(?:$|(?:/v|/version|/info|/h|help|${looks})(?: |$))`), "inspect"],
    [new RegExp(`^(?:${fetches})(?: |$)`), "fetch"],
  ]);

export const packages: Family = {
  // With no package named, `upgrade` lists what is out of date.
  winget: () =>
    manager("list|ls|features|hash|validate|(?:source|pin) list", "search|find|show|view|(?:upgrade|update)$"),
  "choco chocolatey": () => manager("list|(?:sources?|features?|config|pin)(?: list|$)", "search|find|info|outdated"),
  scoop: () =>
    manager(
      "list|which|prefix|checkup|export|cat|depends|(?:bucket|shim|alias) (?:list|known)|cache show",
      "search|info|status",
    ),
  "msiexec wusa": () => byWords([]),
};
