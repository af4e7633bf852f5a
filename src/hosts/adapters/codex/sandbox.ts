import { statSync } from "node:fs";
import { join } from "node:path";
import { ConfigError } from "../../../config/index.ts";
import type { SandboxPlan, SandboxSetup, Site, Tables } from "../setup/index.ts";
import { note, sandboxIsOff, sandboxIsOn, unhiddenFindings, withOurLines, withoutOurLines } from "../setup/index.ts";
import { type CodexConfig, configPath, readCodexConfig } from "./settings.ts";

const PROFILE = "omx-policy";
/** Where `.git` is a file, Codex can start no command under a profile that names a path below it. */
const WORK_TREE_PROFILE = "omx-policy-worktree";
const IN_WORK_TREE = `In a linked work tree on Linux no command starts, unless you run \`codex -c default_permissions=${WORK_TREE_PROFILE}\`.`;

const each = (keys: readonly string[], value: string) => Object.fromEntries(keys.map((key) => [key, value]));

const tablesFor = ({ writable, readOnly, hidden, domains }: SandboxPlan): Tables => [
  [[], { default_permissions: PROFILE }],
  // Without the proxy, `enabled` would open the whole network.
  [["features"], { network_proxy: true }],
  [["permissions", PROFILE], { extends: WORK_TREE_PROFILE }],
  // A commit needs .git, which Codex keeps read-only. Its hooks and config would run outside the sandbox.
  [
    ["permissions", PROFILE, "filesystem", ":workspace_roots"],
    { ".git": "write", ".git/hooks": "read", ".git/config": "read" },
  ],
  [["permissions", WORK_TREE_PROFILE], { extends: ":workspace" }],
  [
    ["permissions", WORK_TREE_PROFILE, "filesystem"],
    { ...each(writable, "write"), ...each(readOnly, "read"), ...each(hidden, "deny") },
  ],
  [["permissions", WORK_TREE_PROFILE, "network"], { enabled: true }],
  [["permissions", WORK_TREE_PROFILE, "network", "domains"], each(domains, "allow")],
];

/** The user's own choice may be stricter than ours, so it is not replaced. */
function clashIn({ sandbox_mode, default_permissions = PROFILE, features }: CodexConfig): string | false {
  if (sandbox_mode !== undefined) return "sandbox_mode";
  if (default_permissions !== PROFILE) return "default_permissions";
  return features?.network_proxy === false && "network_proxy = false";
}

function add(path: string, text: string, plan: SandboxPlan): string {
  const rest = withoutOurLines(text);
  const clash = clashIn(readCodexConfig(path, rest));
  if (clash)
    throw new ConfigError(
      path,
      undefined,
      `your own ${clash} would override the sandbox's settings. Take that line out first.`,
    );
  return withOurLines(path, rest, tablesFor(plan));
}

function remove(path: string, text: string): string | undefined {
  const rest = withoutOurLines(text);
  if (rest === text) return text;
  const { permissions, default_permissions, sandbox_mode } = readCodexConfig(path, rest);
  // Codex does not start with profiles and no default.
  if (permissions && !default_permissions && !sandbox_mode)
    throw new ConfigError(
      path,
      undefined,
      "has lines of your own under [permissions], and Codex would not start with those alone. Take them out first.",
    );
  return rest || undefined;
}

const isLinkedWorkTree = ({ workspace }: Site): boolean =>
  workspace !== undefined && statSync(join(workspace, ".git"), { throwIfNoEntry: false })?.isFile() === true;

export const sandbox: SandboxSetup = {
  inspect(site) {
    const paths = [...(site.workspace ? [join(site.workspace, ".codex/config.toml")] : []), configPath(site)];
    const layers = paths.map((path) => readCodexConfig(path));
    const first = (key: "sandbox_mode" | "default_permissions") => layers.find((layer) => layer[key])?.[key];
    const mode = first("sandbox_mode") ?? first("default_permissions");
    if (mode?.endsWith("danger-full-access")) return [sandboxIsOff(`Codex's config.toml sets ${mode}.`)];
    const isOurs = mode === PROFILE || mode === WORK_TREE_PROFILE;
    const rules = layers.flatMap(({ permissions }) =>
      Object.entries(permissions?.[isOurs ? WORK_TREE_PROFILE : `${mode}`]?.filesystem ?? {}),
    );
    const hidden = rules.flatMap(([path, access]) => (access === "deny" ? path : []));
    return [
      sandboxIsOn(mode ? `as ${mode}` : "with Codex's defaults"),
      ...(mode === PROFILE && site.platform === "linux" && isLinkedWorkTree(site) ? [note(IN_WORK_TREE)] : []),
      ...unhiddenFindings("codex", site, hidden),
    ];
  },
  settings: {
    breaks: () => [
      IN_WORK_TREE,
      "`git commit` works only where Codex is started at the root of a main work tree, and `git init` fails.",
    ],
    add: (site, plan) => [{ path: configPath(site), edit: (text = "") => add(configPath(site), text, plan) }],
    remove: (site) => [{ path: configPath(site), edit: (text) => text && remove(configPath(site), text) }],
  },
};
