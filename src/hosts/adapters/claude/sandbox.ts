import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { FileChange, SandboxPlan, SandboxSetup, Site } from "../setup/index.ts";
import {
  isOnPath,
  JsonFile,
  jsonChange,
  note,
  POLICY_FILE_RULE,
  sandboxIsOff,
  sandboxIsOn,
  settingIn,
  unhiddenFindings,
} from "../setup/index.ts";
import { allLayers } from "./layers.ts";
import { userSettings } from "./settings.ts";

/** One thing that we put in the settings: the items of a list, or else `true` in place of what `was` there. */
interface Addition {
  readonly at: string[];
  readonly items?: readonly string[];
  readonly was?: unknown;
}

/** The settings take no comments, so this file beside them says which entries are ours. */
const recordPath = (site: Site): string => join(dirname(userSettings(site)), "omx-policy-sandbox.json");

const wanted = ({ writable, readOnly, hidden, domains }: SandboxPlan): Addition[] => [
  { at: ["sandbox", "enabled"] },
  // Otherwise commands run unconfined where the sandbox cannot start.
  { at: ["sandbox", "failIfUnavailable"] },
  { at: ["sandbox", "filesystem", "allowWrite"], items: writable },
  { at: ["sandbox", "filesystem", "denyWrite"], items: readOnly },
  { at: ["sandbox", "filesystem", "denyRead"], items: hidden },
  { at: ["sandbox", "network", "allowedDomains"], items: domains },
  // The sandbox takes this rule over. A relative path in its own lists would start at ~/.claude.
  { at: ["permissions", "deny"], items: [POLICY_FILE_RULE] },
];

function add(file: JsonFile, { at, items }: Addition): Addition[] {
  if (!items) {
    const was = file.get(at);
    file.set(at, true);
    return was === true ? [] : [{ at, was }];
  }
  const present = file.list(at);
  const added = items.filter((item) => !present.includes(item));
  for (const item of added) file.set([...at, -1], item);
  return [{ at, items: added }];
}

/** What the user has changed since stays as it is. */
function takeOut(file: JsonFile, { at, items, was }: Addition): void {
  if (items) {
    for (const [index, item] of [...file.list(at).entries()].reverse())
      if (items.includes(item as string)) file.remove([...at, index]);
  } else if (file.get(at) === true && was === undefined) file.remove(at);
  else if (file.get(at) === true) file.set(at, was);
}

/** Replaces what was added before with `additions`. */
function changesFor(site: Site, additions: readonly Addition[]): FileChange[] {
  const earlier = new JsonFile(recordPath(site)).list(["added"]) as Addition[];
  let added: Addition[] = [];
  const settings = jsonChange(userSettings(site), (file) => {
    const draft = new JsonFile(file.path, file.text);
    for (const addition of earlier.toReversed()) takeOut(draft, addition);
    added = additions.flatMap((addition) => add(draft, addition));
    // Claude Code reorders the file, which is no reason to write it again.
    if (!isDeepStrictEqual(draft.get([]), file.get([]))) file.text = draft.text;
  });
  const edit = () => (added.length > 0 ? `${JSON.stringify({ added }, null, 2)}\n` : undefined);
  return [settings, { path: recordPath(site), edit }];
}

function requireTools(site: Site): void {
  const missing = site.platform === "linux" ? ["bwrap", "socat"].filter((program) => !isOnPath(program, site)) : [];
  if (missing.length > 0)
    throw new Error(
      `Claude Code's sandbox needs ${missing.join(" and ")} on PATH. Install the packages bubblewrap and socat first.`,
    );
}

export const sandbox: SandboxSetup = {
  inspect(site) {
    const layers = allLayers(site);
    const { value, path } = settingIn(layers, "sandbox", "enabled");
    if (value !== true)
      return [
        sandboxIsOff(path ? `"sandbox.enabled" is false in ${path}.` : "Run `omx-policy install claude --sandbox`."),
      ];
    const hidden = layers.flatMap((layer) => layer.list(["sandbox", "filesystem", "denyRead"]).map(String));
    const failsOpen = settingIn(layers, "sandbox", "failIfUnavailable").value !== true;
    return [
      sandboxIsOn(`by ${path}`),
      ...(failsOpen ? [note('Where it cannot start, commands run without it. Set "sandbox.failIfUnavailable".')] : []),
      ...unhiddenFindings("claude", site, hidden),
    ];
  },
  settings: {
    breaks: ({ platform }) => [
      ...(platform === "linux"
        ? [
            "`git add -A` and `git add .` fail on empty files that the sandbox puts in the project. Name the files to add.",
          ]
        : []),
      "Programs must take their temp folder from TMPDIR, since /tmp itself is read-only.",
    ],
    add(site, plan) {
      requireTools(site);
      return changesFor(site, wanted(plan));
    },
    remove: (site) => changesFor(site, []),
  },
};
