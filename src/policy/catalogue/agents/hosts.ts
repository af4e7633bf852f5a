import {
  type Behaviour,
  type Call,
  display,
  endsWithHelp,
  type Family,
  flag,
  isOneOf,
  loose,
  type OptionRoles,
  only,
  type Program,
  type Role,
  type Subcommands,
  shellSetup,
  strict,
  text,
  textOf,
  type Value,
  wordsOf,
  wrapper,
} from "../core/index.ts";
import { editsHome, setsAnyOf } from "../toolchain/index.ts";

const dropsGuard: Behaviour = (call) => call.act("change-policy", `${call.name} would run without this guard`);

const dropsGuardIf =
  (pattern: RegExp): Role =>
  (value, call) => {
    if (pattern.test(display(value))) dropsGuard(call);
  };

const NAMES_GUARD = /omx-policy|disableAllHooks|allowManagedHooksOnly/;

/** Settings, given as text or as a file. */
const extraSettings: Role = (value, call) => {
  const isText = /^\s*[{[]/.test(display(value));
  if (NAMES_GUARD.test(isText ? display(value) : (call.fileText(value) ?? ""))) dropsGuard(call);
};

export const runsAgent: Behaviour = (call) =>
  call.act("unreadable", `${call.name} is an agent that can run any command`);

/** Taking a variable away moves the settings just as setting it does. Without `HOME`, the usual home is found. */
const movesSettings = (variables: string, call: Call): boolean =>
  setsAnyOf(`HOME ${variables}`, call) || wordsOf(variables).some((name) => call.hasUnset(name));

interface Host {
  /** Variables that move its settings, or switch its hooks off. */
  readonly variables?: string;
  /** Options that may switch its hooks off. */
  readonly options?: OptionRoles;
  /** Options that print something in place of starting a session. */
  readonly help?: string;
  readonly subcommands?: Subcommands;
}

/** Anything but the listed subcommands is a prompt. */
function host({ variables, options, help = "", subcommands }: Host = {}): Program {
  const startsSession: Behaviour = (call) => {
    runsAgent(call);
    if (variables !== undefined && movesSettings(variables, call)) dropsGuard(call);
  };
  return {
    help: `-h -v -V ${help}`,
    options,
    sharesOptions: true,
    // An option before the first word may make that word a prompt, as in `claude -p doctor`.
    unlisted: startsSession,
    always: startsSession,
    subcommands: { ...subcommands },
    otherSubcommand: only(startsSession),
    // After more words than these, `--help` may belong to a command that is being added or run.
    parse: (argv, call, usual) => (argv.length <= 4 && endsWithHelp(argv)) || usual(argv, call),
  };
}

const LOOKS = "list|ls|get|show|details|info|inspect|status|validate|doctor";

/** A group of commands, of which those that do not only look change this file in the home folder. */
const changes = (settings: string, commands: Subcommands = {}): Program => ({
  inert: "-s= --scope= --json",
  commands: { ...commands, [`${LOOKS}, marketplace list|browse`]: "inspect", search: "fetch" },
  otherSubcommand: only(editsHome(settings)),
});

const mayNameGuard = (name: Value): boolean => /omx-policy|\*/.test(textOf(name) ?? "*");

const removesPlugins = (settings: string): Program =>
  loose({
    inert: "-s= --scope=",
    options: { "-a --all": flag },
    refine(args, call) {
      if (args.has("--all") || args.operands.some(mayNameGuard)) dropsGuard(call);
      else editsHome(settings)(call);
    },
  });

const plugins = (settings: string): Program =>
  changes(settings, { "disable|uninstall|remove|rm, marketplace remove|rm": removesPlugins(settings) });

/** Sets or unsets the key that is its first operand. */
const setsKey = (settings: string, guardKeys: RegExp): Program =>
  loose({
    options: { "--file --batch-file --batch-json=": extraSettings },
    operands: [dropsGuardIf(guardKeys), text],
    always: editsHome(settings),
  });

const config = (settings: string, guardKeys = NAMES_GUARD): Program =>
  changes(settings, { "set|unset|add|remove|rm|patch": setsKey(settings, guardKeys), "file|schema": "inspect" });

const usualCommands = (): Subcommands => ({
  "auth login providers": loose({
    refine({ operands: [verb] }, call) {
      if (!isOneOf(verb, "status list ls")) call.act("change-machine");
    },
  }),
  "logout update upgrade install uninstall": "change-machine",
  "doctor help": "inspect",
  "completion completions": shellSetup(),
});

const claude = (): Program =>
  host({
    variables: "CLAUDE_CONFIG_DIR CLAUDE_CODE_SIMPLE CLAUDE_CODE_SAFE_MODE CLAUDE_CODE_RESTRICTED",
    options: {
      "--bare --safe-mode --restricted": dropsGuard,
      "--settings=": extraSettings,
      "--setting-sources=": dropsGuardIf(/^(?!.*user)/),
    },
    subcommands: {
      ...usualCommands(),
      mcp: changes(".claude.json"),
      "plugin plugins": plugins(".claude/settings.json"),
      config: config(".claude/settings.json", /^hooks|^enabledPlugins$|omx-policy|disableAllHooks/),
      logs: "inspect",
      "setup-token": "show-credential",
    },
  });

const CODEX_CONFIG = ".codex/config.toml";
const CODEX_FEATURE = /^(?:\w+_)?(?:hooks|plugins)$/;

const codex = (): Program =>
  host({
    variables: "CODEX_HOME",
    options: {
      // The user's config says which hooks are trusted.
      "--ignore-user-config": dropsGuard,
      "--disable=": dropsGuardIf(CODEX_FEATURE),
      "-c --config=": dropsGuardIf(/^\s*hooks\b|^\s*features\b.*(?:hooks|plugins)\W*=\s*(?!\s|true)|omx-policy/s),
    },
    subcommands: {
      ...usualCommands(),
      mcp: changes(CODEX_CONFIG),
      plugin: plugins(CODEX_CONFIG),
      features: changes(CODEX_CONFIG, { disable: setsKey(CODEX_CONFIG, CODEX_FEATURE) }),
      debug: { subcommands: { "models prompt-input": "inspect" }, otherSubcommand: only(runsAgent) },
    },
  });

/** Gemini CLI, and Qwen Code, which started as a copy of it. */
const geminiLike = (settings: string, variables: string, options?: OptionRoles, more?: Subcommands): Program =>
  host({
    variables,
    options,
    help: "-l --list-extensions --list-models --list-sessions",
    subcommands: {
      ...usualCommands(),
      "mcp models": changes(settings),
      "extensions extension skills skill": plugins(settings),
      "hooks hook": plugins(settings),
      ...more,
    },
  });

const QWEN_SETTINGS = ".qwen/settings.json";

/** A hook can also be named by any start of its key, such as `v1:PreToolUse`. */
const dropsQwenHook = (): Program =>
  loose({
    inert: "-s= --scope=",
    options: { "--all --broken": dropsGuard },
    operands: [dropsGuardIf(/omx-policy|^v(?:1|$)/)],
    always: editsHome(QWEN_SETTINGS),
  });

const qwen = (): Program =>
  geminiLike(
    QWEN_SETTINGS,
    "QWEN_HOME QWEN_CODE_SAFE_MODE QWEN_CODE_SIMPLE QWEN_CODE_SYSTEM_SETTINGS_PATH QWEN_CODE_SYSTEM_DEFAULTS_PATH",
    { "--bare --safe-mode": dropsGuard },
    { "hooks hook": changes(QWEN_SETTINGS, { "disable|remove": dropsQwenHook() }) },
  );

const grok = (): Program =>
  host({
    variables: "GROK_HOME",
    subcommands: {
      ...usualCommands(),
      mcp: changes(".grok/config.toml"),
      plugin: plugins(".grok/config.toml"),
      "sessions worktree": { subcommands: { "list search": "inspect" }, otherSubcommand: only(runsAgent) },
      "version v inspect du disk-usage usage": "inspect",
      models: "fetch",
      wrap: wrapper(),
    },
  });

const OPENCODE_CONFIG = ".config/opencode/opencode.json";

const opencode = (): Program =>
  host({
    variables: "OPENCODE_PURE OPENCODE_TEST_HOME XDG_CONFIG_HOME",
    options: { "--pure": dropsGuard },
    subcommands: {
      ...usualCommands(),
      "mcp agent session": changes(OPENCODE_CONFIG),
      "plugin plug": only(editsHome(OPENCODE_CONFIG)),
      debug: {
        subcommands: { "info paths skill scrap startup": "inspect", config: "show-secrets" },
        otherSubcommand: only(runsAgent),
      },
      "models stats export": "inspect",
      uninstall: loose({ always: dropsGuard, unless: { "--dry-run": "inspect" } }),
    },
  });

const OPENCLAW_CONFIG = ".openclaw/openclaw.json";

function openclaw(): Program {
  const session = only(runsAgent);
  const service: Program = { subcommands: { "status health probe": "inspect" }, otherSubcommand: "change-machine" };
  return host({
    variables: "OPENCLAW_HOME OPENCLAW_STATE_DIR OPENCLAW_CONFIG_PATH OPENCLAW_PROFILE",
    options: { "--dev": dropsGuard, "--profile=": dropsGuardIf(/^(?!default$)/) },
    subcommands: {
      ...usualCommands(),
      // `agent exec` loads no plugins.
      agent: loose({ always: runsAgent, operands: [dropsGuardIf(/^exec$/)] }),
      plugins: plugins(OPENCLAW_CONFIG),
      config: config(OPENCLAW_CONFIG, /^plugins(?:\.(?:enabled|allow|deny|entries|load)(?:\[.*)?)?$|omx-policy/),
      "mcp skills hooks models agents channels": changes(OPENCLAW_CONFIG),
      "gateway daemon": service,
      "cron automations sessions tasks": { subcommands: { "list status": "inspect" }, otherSubcommand: session },
      doctor: loose({ unless: { "--fix --repair": editsHome(OPENCLAW_CONFIG) } }),
      "status health logs": "inspect",
      docs: "fetch",
      message: "change-remote",
      "reset uninstall": loose({ always: dropsGuard, unless: { "--dry-run": "inspect" } }),
    },
  });
}

/** `dsh plugin` hands its arguments to pnpm, in the folder of a profile. */
const dsh = (): Program =>
  host({
    variables: "DSH_HOME",
    options: { "--patch=": extraSettings },
    subcommands: {
      plugin: {
        ...changes(".dsh/profiles", { "remove|rm|uninstall|un|unlink": removesPlugins(".dsh/profiles") }),
        inert: "--profile=",
      },
    },
  });

/** `copilot config KEY` prints a setting, and a value after it sets it. */
const copilotConfig = (): Program =>
  loose({
    inert: "--list --json --global",
    options: { "--rm --repo --local": flag },
    refine(args, call) {
      const [key, value] = args.operands;
      if (!key || !(value || args.has("--rm"))) return;
      if (/^(?:disableAllHooks|disabledHooks|hooks)\b/.test(textOf(key) ?? "hooks")) dropsGuard(call);
      const name = args.has("--local") ? "settings.local.json" : "settings.json";
      const isProjects = args.has("--local") || args.has("--repo");
      call.write(isProjects ? `.github/copilot/${name}` : call.home(`.copilot/${name}`), { mode: "edit" });
    },
  });

const copilot = (): Program =>
  host({
    variables: "COPILOT_HOME",
    options: { "--config-dir=": "change-policy" },
    subcommands: {
      ...usualCommands(),
      "mcp skill instruction lsp sessions": changes(".copilot/mcp-config.json"),
      plugin: plugins(".copilot/settings.json"),
      config: copilotConfig(),
      version: "inspect",
    },
  });

const withMcp = (settings: string, variables?: string, subcommands?: Subcommands): Program =>
  host({ variables, subcommands: { ...usualCommands(), mcp: changes(settings), ...subcommands } });

const cline = (): Program =>
  host({
    variables: "CLINE_DIR CLINE_DATA_DIR CLINE_GLOBAL_SETTINGS_PATH CLINE_PLUGIN_IMPORT_TIMEOUT_MS",
    options: { "--config=": "change-policy" },
    subcommands: { ...usualCommands(), mcp: changes(".cline"), plugin: plugins(".cline/plugins"), version: "inspect" },
  });

const PI_SETTINGS = ".pi/agent/settings.json";

const pi = (): Program =>
  host({
    variables: "PI_CODING_AGENT_DIR",
    options: { "-ne --no-extensions": dropsGuard, "--agent-dir=": "change-policy" },
    help: "--list-models",
    subcommands: {
      list: "inspect",
      "install remove uninstall update config": only(editsHome(PI_SETTINGS)),
      mcp: changes(".pi/agent/mcp.json"),
      auth: {
        subcommands: {
          "print-api-key print-bearer-token": "show-credential",
          check: loose({ options: { "--credentials": "show-credential" } }),
        },
        otherSubcommand: "change-machine",
      },
    },
  });

export const hosts: Family = {
  claude,
  codex,
  gemini: () => geminiLike(".gemini/settings.json", "GEMINI_CLI_HOME GEMINI_CLI_SYSTEM_SETTINGS_PATH"),
  qwen,
  grok,
  opencode,
  openclaw,
  dsh,
  copilot,
  "cursor-agent": () =>
    strict("--format=", withMcp(".cursor/mcp.json", "CURSOR_CONFIG_DIR", { "status whoami about models": "inspect" })),
  kimi: () =>
    strict(
      "--json",
      withMcp(".kimi/mcp.json", "KIMI_SHARE_DIR KIMI_CODE_HOME", {
        info: "inspect",
        provider: changes(".kimi-code/config.toml"),
      }),
    ),
  amp: () => strict("--json", withMcp(".config/amp/settings.json")),
  cline,
  pi,
  "aider crush openhands droid auggie kilo kiro-cli": () => host(),
};
