/** Paths by their names, with `/`. Each stands for what is below it too, in whatever folder it is found. */
interface HostFiles {
  /** What steers the host or registers its hooks. It must cover every file that `install` writes. */
  readonly settings: readonly [string, ...string[]];
  /** The agent's own work, among the settings. */
  readonly work?: readonly string[];
  /** Settings only in a home: a dotfiles project may hold them as ordinary files. */
  readonly homeSettings?: readonly string[];
  readonly credentials?: readonly string[];
  /** Where it keeps plans, as globs from the workspace or `~`. Only Markdown, so that nothing else can be put there. */
  readonly plans?: readonly `${string}.md`[];
}

/** Every decision protects the files of all hosts, so they are here and not in `hosts/`. A host needs its row. */
const HOST_FILES = {
  claude: {
    settings: [".claude", ".claude.json"],
    work: [".claude/worktrees", ".claude/plans"],
    credentials: [".claude/.credentials.json"],
    plans: ["~/.claude/plans/**/*.md"],
  },
  codex: { settings: [".codex"], credentials: [".codex/auth.json"] },
  dsh: { settings: [".dsh"] },
  gemini: {
    settings: [".gemini"],
    credentials: [".gemini/oauth_creds.json"],
    plans: ["~/.gemini/tmp/**/plans/*.md"],
  },
  grok: {
    settings: [".grok"],
    credentials: [".grok/auth.json"],
    plans: ["~/.grok/sessions/**/plan.md"],
  },
  openclaw: { settings: [".openclaw"] },
  opencode: {
    settings: [".opencode", "opencode.json", "opencode.jsonc"],
    homeSettings: [".config/opencode"],
    credentials: ["opencode/auth.json"],
    plans: ["~/.local/share/opencode/plans/*.md"],
  },
} as const satisfies Record<string, HostFiles>;

export type HostName = keyof typeof HOST_FILES;

/** One kind of file, of all hosts. */
export const hostFiles = (kind: keyof HostFiles): string[] =>
  Object.values<HostFiles>(HOST_FILES).flatMap((files) => files[kind] ?? []);
