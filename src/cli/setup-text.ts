/** What `install` and `uninstall` print. */

import type { HostSetup, PlannedChange, SetupResult } from "../hosts/adapters/setup/index.ts";

export const actionOf = ({ before, after }: PlannedChange) =>
  before === undefined ? "create" : after === undefined ? "delete" : "update";

/** Only the lines that differ, since the rest of a settings file may hold keys. */
function changedLines({ before = "", after = "" }: PlannedChange): string[] {
  const linesOf = (text: string): string[] => text.match(/[^\r\n]+/g) ?? [];
  const [old, now] = [linesOf(before), linesOf(after)];
  while (old.length > 0 && old[0] === now[0]) for (const lines of [old, now]) lines.shift();
  while (old.length > 0 && old.at(-1) === now.at(-1)) for (const lines of [old, now]) lines.pop();
  return [...old.map((line) => `- ${line}`), ...now.map((line) => `+ ${line}`)].map((line) =>
    line.replaceAll("\t", "  "),
  );
}

export function changeLines({ changes, copiedTo }: SetupResult, dryRun: boolean): string[] {
  const done = { create: "Created", update: "Updated", delete: "Deleted" };
  return [
    ...(copiedTo ? [`${dryRun ? "Would copy" : "Copied"} the package to ${copiedTo}`] : []),
    ...changes.flatMap((change) =>
      dryRun
        ? [`Would ${actionOf(change)} ${change.path}`, ...changedLines(change)]
        : `${done[actionOf(change)]} ${change.path}`,
    ),
  ];
}

export const placeName = ({ title, scope }: HostSetup): string => (scope ? `${title}'s ${scope} settings` : title);

const SHARING = "Commit these files. Each colleague needs omx-policy on PATH, and must trust the project in the host.";

export const afterInstall = (setup: HostSetup, { changes, problems, breaks = [] }: SetupResult): string[] => [
  ...(changes.length === 0 ? [`Already installed in ${placeName(setup)}.`] : []),
  ...(breaks.length > 0 ? [`Inside ${setup.title}'s sandbox:`, ...breaks.map((text) => `  - ${text}`)] : []),
  ...(problems ?? []).map((text) => `Not enforced yet: ${text}`),
  ...(problems && setup.scope === "project" && changes.length > 0 ? [SHARING] : []),
  ...(problems ? [`${setup.nextStep} Check it with \`omx-policy doctor\`.`] : []),
];

export const afterUninstall = (setup: HostSetup, { changes }: SetupResult): string[] =>
  changes.length === 0 ? [`Not installed in ${placeName(setup)}.`] : [];

export const stillIn = ({ name, title, scope, removedBy }: HostSetup): string =>
  `${title} still has the ${scope ?? "user's"} hook. Remove it with \`${removedBy ?? `omx-policy uninstall ${name}${scope ? ` --${scope}` : ""}`}\`.`;
