type Markdown = `${string}.md`;

/** Paths by their names, with `/` and `*`. Each stands for what is below it too, in whatever folder it is found. */
interface HostFiles {
  /** Its own folders. In a home, all of one steers the host, apart from plans and memory. */
  readonly folders: readonly [string, ...string[]];
  /** What it reads from a project's folder, beside `USUALLY_READ`. The rest there is ordinary. */
  readonly reads?: readonly string[];
  /** What steers it outside its folders. With the two above, it must cover every file that `install` writes. */
  readonly settings?: readonly string[];
  /** The files that register hooks or can switch them off, from a home or a project. Without `*`. */
  readonly hooks?: readonly string[];
  /** Folders only in a home: a dotfiles project may hold them as ordinary files. */
  readonly homeFolders?: readonly string[];
  /** Checkouts that it makes in its folder. */
  readonly work?: readonly string[];
  readonly credentials?: readonly string[];
  /** Where it keeps plans, as globs from `~`. Only Markdown, so that nothing else can be put there. */
  readonly plans?: readonly Markdown[];
  /** The same for the notes that the agent keeps between conversations. */
  readonly memory?: readonly Markdown[];
}

/** Hosts have taken these names from each other, and some read each other's folders. */
export const USUALLY_READ =
  "settings* config.* hooks hooks.json mcp* skill skills command commands agent agents rules plugin plugins extensions workflows statusline*";

/** Folders of the same kind that belong to no host with a row. Several hosts take skills from `.agents`. */
const OTHERS: readonly HostFiles[] = [{ folders: [".agents"] }];

/** Every decision protects the files of all hosts, so they are here and not in `hosts/`. A host needs its row. */
const HOST_FILES = {
  claude: {
    folders: [".claude"],
    hooks: [".claude/settings.json", ".claude/settings.local.json"],
    reads: ["output-styles", "routines", "scheduled_tasks.json", "launch.json", "loop.md", "keybindings.json"],
    settings: [".claude.json"],
    work: [".claude/worktrees"],
    credentials: [".claude/.credentials.json"],
    plans: ["~/.claude/plans/**/*.md"],
    memory: ["~/.claude/projects/*/memory/**/*.md", "~/.claude/agent-memory/**/*.md"],
  },
  cline: {
    folders: [".cline"],
    hooks: [".cline/plugins/omx-policy.js", ".cline/data/settings/global-settings.json"],
    reads: ["cron"],
    settings: [".clinerules/hooks"],
    homeFolders: ["Documents/Cline"],
    work: [".cline/worktrees"],
    credentials: [".cline/data/settings/providers.json", ".cline/data/secrets.json"],
  },
  codex: {
    folders: [".codex"],
    hooks: [".codex/hooks.json", ".codex/config.toml"],
    reads: ["prompts", "environments", "*.toml", ".env"],
    credentials: [".codex/auth.json"],
    memory: ["~/.codex/memories/**/*.md"],
  },
  copilot: {
    folders: [".copilot"],
    hooks: [
      ".copilot/hooks/omx-policy.json",
      ".copilot/settings.json",
      ".github/hooks/omx-policy.json",
      ".github/copilot/settings.json",
      ".github/copilot/settings.local.json",
    ],
    settings: [".github/hooks", ".github/copilot/settings*.json", ".github/extensions", ".github/mcp.json"],
    // The program unpacks itself there, and VS Code keeps the switch for hooks in the user's settings.
    homeFolders: [".cache/copilot/pkg", "Code/User/settings.json"],
    work: [".copilot/session-state/*/files"],
    credentials: [".copilot/config.json", ".copilot/mcp-oauth-config", ".copilot/mcp-secrets"],
    plans: ["~/.copilot/session-state/*/plan.md"],
  },
  cursor: {
    folders: [".cursor"],
    hooks: [".cursor/hooks.json"],
    reads: ["*.json"],
    work: [".cursor/worktrees"],
    credentials: [".cursor/auth.json", ".config/cursor/auth.json", "Cursor/User/globalStorage/state.vscdb*"],
    plans: ["~/.cursor/plans/*.md"],
  },
  dsh: {
    folders: [".dsh"],
    hooks: [".dsh/cordis.patch.yml"],
    reads: ["profiles", "cordis*", ".agent-presets", ".env"],
  },
  gemini: {
    folders: [".gemini"],
    hooks: [".gemini/settings.json"],
    reads: ["config", "policies", "system.md", "sandbox*", "trustedFolders.json", ".env"],
    credentials: [".gemini/oauth_creds.json"],
    plans: ["~/.gemini/tmp/**/plans/*.md"],
    memory: ["~/.gemini/tmp/*/memory/*.md"],
  },
  grok: {
    folders: [".grok"],
    hooks: [".grok/hooks/omx-policy.json", ".grok/disabled-hooks", ".grok/config.toml"],
    reads: ["*.toml", "lsp.json", "hooks-paths", "disabled-hooks", "personas", "roles", "prompts"],
    credentials: [".grok/auth.json"],
    plans: ["~/.grok/sessions/**/plan.md"],
    memory: ["~/.grok/memory/**/*.md"],
  },
  kimi: {
    folders: [".kimi-code"],
    hooks: [".kimi-code/config.toml"],
    reads: ["*.toml"],
    // Its providers' keys are in its settings.
    credentials: [".kimi-code/credentials", ".kimi-code/config.toml"],
    plans: ["~/.kimi-code/sessions/**/plans/*.md"],
  },
  openclaw: {
    folders: [".openclaw"],
    hooks: [".openclaw/openclaw.json", ".openclaw/extensions/omx-policy/package.json"],
    reads: ["openclaw.json*", "worktree-setup.sh", "cron", ".env"],
    memory: ["~/.openclaw/workspace*/memory/**/*.md", "~/.openclaw/workspace*/MEMORY.md"],
  },
  opencode: {
    folders: [".opencode"],
    hooks: [
      "opencode.json",
      "opencode.jsonc",
      ".config/opencode/opencode.json",
      ".config/opencode/plugins/omx-policy.js",
    ],
    // It installs the packages that its plugins and tools import.
    reads: ["tool", "tools", "mode", "modes", "tui.json*", "package.json", "node_modules"],
    settings: ["opencode.json", "opencode.jsonc"],
    homeFolders: [".config/opencode"],
    credentials: ["opencode/auth.json"],
    plans: ["~/.local/share/opencode/plans/*.md"],
  },
  pi: {
    folders: [".pi"],
    hooks: [".pi/agent/extensions/omx-policy.js", ".pi/agent/settings.json", ".pi/extensions/omx-policy.js"],
    reads: ["prompts", "npm", "git", "SYSTEM.md", "APPEND_SYSTEM.md"],
    credentials: [".pi/agent/auth.json", ".pi/agent/mcp-auth.json"],
  },
  qwen: {
    folders: [".qwen"],
    hooks: [".qwen/settings.json"],
    reads: ["system.md", "sandbox*", "trustedFolders.json", ".env"],
    work: [".qwen/worktrees"],
    credentials: [".qwen/oauth_creds.json", ".qwen/mcp-oauth-tokens*"],
    plans: ["~/.qwen/plans/*.md"],
    memory: ["~/.qwen/projects/*/memory/**/*.md", "~/.qwen/memories/**/*.md"],
  },
} as const satisfies Record<string, HostFiles>;

export type HostName = keyof typeof HOST_FILES;

export const hostRows = (): HostFiles[] => [...Object.values(HOST_FILES), ...OTHERS];

/** The folders that a host makes in a home. */
export function homeFoldersOf(name: HostName): string[] {
  const { folders, homeFolders = [] }: HostFiles = HOST_FILES[name];
  return [...folders, ...homeFolders];
}

/** One kind of file, of all hosts. */
export const hostFiles = (kind: keyof HostFiles): string[] => hostRows().flatMap((files) => files[kind] ?? []);
