/** What a path's names say about it. Every test ignores case, since many file systems do. */

import { hostFiles, hostRows, USUALLY_READ } from "./host-files.ts";

const anyOf = (...patterns: readonly string[]): string => `(?:${patterns.join("|")})`;
const below = (...patterns: readonly string[]): RegExp => new RegExp(`/${anyOf(...patterns)}(?:/|$)`, "i");
const named = (...patterns: readonly string[]): RegExp => new RegExp(`^${anyOf(...patterns)}$`, "i");
const fromGlob = (glob: string): string =>
  glob.replace(/\*\*\/|[*.]/g, (part) => (part === "." ? "\\." : part === "*" ? "[^/]*" : "(?:.+/)?"));
const ofHosts: typeof hostFiles = (kind) => hostFiles(kind).map(fromGlob);

const ENV_FILES = String.raw`\.env(?:[._-].*)?|.+\.env|\.dev\.vars(?:\..+)?`;
const ENV_FILE = named(ENV_FILES);
/** A file of `NAME=value` lines. */
export const isEnvFileName = (name: string): boolean => ENV_FILE.test(name);

const SECRET_NAME = named(
  ENV_FILES,
  String.raw`.+\.tfstate(?:(?:\.\d+)?\.backup)?|fish_history|ConsoleHost_history\.txt`,
  String.raw`\.(?:bash|zsh|sh|ksh|ash|psql|mysql|rediscli|python|node_repl)_history|\.zhistory|\.histfile`,
  String.raw`id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|.+\.(?:key|pem|p12|pfx|p8|jks|keystore|ppk)`,
  String.raw`\.?(?:secrets?|credentials)\.(?:json|ya?ml|toml|ini)|(?:service[-_]?account|client_secret).*\.json`,
  String.raw`\.netrc|\.pgpass|\.git-credentials|\.pypirc`,
);
const TEMPLATE_OR_CODE =
  /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:\.|$)|\.(?:[cm]?[jt]s|py|md)$/i;
const CERTIFICATE = /cert|crt|chain|pub|csr|bundle|dhparam|(?:^|[._-])ca(?:[._-]|$)/i;

export function isSecretName(name: string): boolean {
  if (name.length > 255 || !SECRET_NAME.test(name) || TEMPLATE_OR_CODE.test(name)) return false;
  return (
    !/\.pem$/i.test(name) || /priv/i.test(name) || (/key/i.test(name) ? !/pub/i.test(name) : !CERTIFICATE.test(name))
  );
}

/** Names to try a wildcard against, to see whether it aims at something special. */
export const NOTABLE_NAMES = [
  ".git",
  ".env",
  ".env.local",
  "prod.env",
  "id_rsa",
  "id_ed25519",
  "private.key",
  "private.pem",
  "credentials.json",
  ".ssh",
  ".omx-policy.json",
];

/** Names that matter and that Windows also knows by a short name, such as `GIT~1`. */
export const LONG_NAMES = [
  ...NOTABLE_NAMES,
  ...".aws .azure .config .docker .gnupg .husky .kube .npmrc .vscode".split(" "),
  ...hostFiles("folders"),
  ...["credentials", "omx-policy", "Microsoft", "Program Files"],
];

export const CREDENTIAL = below(
  String.raw`\.ssh|\.gnupg|\.password-store|\.azure|\.oci|Library/Keychains|\.local/share/keyrings`,
  String.raw`\.(?:aws|kube|docker)$|\.aws/(?:credentials|sso|cli)|\.kube/config|\.docker/config\.json`,
  String.raw`\.config/(?:gcloud|op|doctl|rclone|sops|age|hub|github-copilot|gh$|gh/hosts\.yml|glab-cli|git/credentials|containers/auth\.json)`,
  String.raw`[._]netrc|\.git-credentials|\.npmrc|\.pypirc|\.pgpass|\.my\.cnf|\.vault-token|\.s3cfg|\.boto|\.terraformrc`,
  String.raw`\.(?:cargo|gem|terraform\.d|pulumi)/credentials[\w.]*|\.m2/settings(?:-security)?\.xml|huggingface/token|\.fly/config\.yml`,
  // Tools that keep their settings in one of the platform's folders for that.
  String.raw`(?:\.config|\.local/share|Library/(?:Application Support|Preferences)|AppData/(?:Local|Roaming))/${anyOf(
    String.raw`com\.vercel\.cli/auth\.json|netlify/(?:Config/)?config\.json|configstore/firebase-tools\.json|firebase/[^/]*credentials\.json|doctl|glab-cli`,
    String.raw`stripe/config\.toml|hcloud/cli\.toml|linode-cli|scw/config\.yaml|neon(?:ctl)?/credentials\.json|turso/settings\.json`,
    String.raw`planetscale/access-token|pypoetry/auth\.toml|uv/credentials|composer/auth\.json|pnpm/(?:rc|auth\.ini)|sops/age`,
    String.raw`helm/registry/config\.json|argocd/config|atlascli/config\.toml|ngrok/ngrok\.yml|io\.datasette\.llm/keys\.json`,
    String.raw`Bitwarden CLI/data\.json|snowflake/(?:config|connections)\.toml|openstack/(?:clouds|secure)\.yaml|kaggle/kaggle\.json`,
  )}`,
  String.raw`\.wrangler/config|\.netlify/config\.json|\.railway/config\.json|\.supabase/access-token|\.doppler/\.doppler\.yaml|\.cloudflared/(?:cert\.pem|[\da-f-]{36}\.json)`,
  String.raw`\.(?:databrickscfg|sentryclirc|modal\.toml|mylogin\.cnf|pg_service\.conf|yarnrc\.yml|bunfig\.toml|dockercfg)`,
  String.raw`\.kaggle/(?:kaggle\.json|access_token)|huggingface/stored_tokens|\.ollama/id_ed25519|\.dbt/profiles\.yml|\.snowsql/config`,
  String.raw`\.snowflake/(?:config|connections)\.toml|\.composer/auth\.json|\.circleci/cli\.yml|\.expo/state\.json|\.aliyun/config\.json|\.mc/config\.json`,
  ...ofHosts("credentials"),
  String.raw`Login Data|logins\.json|key4\.db|cookies\.sqlite|(?:Default|Network|Profile \d+)/Cookies`,
  String.raw`etc/(?:g?shadow-?|master\.passwd|ssh/ssh_host_\w+_key|ssl/private)|run/secrets`,
  "AppData/(?:Local|Roaming)/Microsoft/(?:Credentials|Crypto|Protect|Vault)|User Data/Local State",
  String.raw`AppData/Roaming/(?:gcloud|gnupg|rclone|doctl|sops|GitHub CLI(?:$|/hosts\.yml)|postgresql/pgpass\.conf|terraform\.(?:rc|d/credentials[\w.]*))`,
  String.raw`Windows/(?:System32/config/(?:RegBack/)?(?:SAM|SECURITY|SYSTEM)|NTDS)|ProgramData/ssh/ssh_host_\w+_key`,
);
const PUBLIC_SSH_FILE = /\/\.ssh\/(?:[^/]*\.pub|config|known_hosts[^/]*|authorized_keys2?|allowed_signers)$/i;

export const isCredential = (path: string): boolean => CREDENTIAL.test(path) && !PUBLIC_SSH_FILE.test(path);

/** Folders below home that hold credentials among much else. */
export const CREDENTIAL_PARENTS = [".config", ".local/share", "Library", "AppData", "AppData/Local", "AppData/Roaming"];

/** macOS gives each user a temp folder, which programs find without `TMPDIR` too. */
export const isMacTemp = (path: string): boolean => /^(?:\/private)?\/var\/folders\/[^/]+\/[^/]+\/T\//.test(path);

export const isEnvironmentFile = (path: string): boolean => /^\/proc\/.+\/environ$/.test(path);

const STEERING = below(
  String.raw`\.git|\.husky|\.githooks|\.envrc|\.mcp\.json|\.vscode/(?:tasks|mcp)\.json`,
  // `core.hooksPath` or a link in `.git` makes git run these where they lie.
  String.raw`\.?(?:git[-_]?)?hooks/(?:pre-(?:commit|merge-commit|push|rebase)|(?:prepare-)?commit-msg|post-(?:commit|checkout|merge|rewrite))`,
  ...ofHosts("settings"),
);
const AGENT_FOLDER = anyOf(...ofHosts("folders"));
const HOME_FOLDER = anyOf(AGENT_FOLDER, ...ofHosts("homeFolders"));
/** The folder itself, the names that are read from it, and a wildcard that may stand for those. */
const READ_BY_HOST = below(
  String.raw`${AGENT_FOLDER}(?:/?$|/(?![^/]*\.md$)[^/]*[*?[][^/]*|/${anyOf(...USUALLY_READ.split(" ").map(fromGlob))})`,
  ...hostRows().flatMap(({ folders, reads }) =>
    reads ? `${anyOf(...folders.map(fromGlob))}/${anyOf(...reads.map(fromGlob))}` : [],
  ),
);
const AGENT_NOTE = named(...ofHosts("plans"), ...ofHosts("memory"));
const INSTALLED_SKILL = new RegExp(`^~/${HOME_FOLDER}/(?:(?:.+/)?skills?|plugins|extensions)/`, "i");
const START_UP = below(
  String.raw`\.(?:bash(?:rc|_profile|_login|_logout|_aliases)|profile|zshrc|zshenv|zprofile|zlogin|kshrc|cshrc|tcshrc|gitconfig)`,
  String.raw`\.config/(?:fish|git|autostart|systemd)|\.ssh|Library/LaunchAgents`,
  `(?!${anyOf(...ofHosts("work"))}(?:/|$))${HOME_FOLDER}`,
  String.raw`(?:(?:Windows)?PowerShell(?:/v?[\d.]+)?)/[\w.]*profile\.ps1|Start Menu/Programs/Startup|System32/Tasks`,
);

export const steers = (path: string): boolean => STEERING.test(path);
export const isReadByHost = (path: string): boolean => READ_BY_HOST.test(path);
/** These two take a path that starts with `~/`. */
export const isAgentNote = (path: string): boolean => AGENT_NOTE.test(path);
export const isInInstalledSkill = (path: string): boolean => INSTALLED_SKILL.test(path);
/** These names matter only in a home: a dotfiles project may hold them as ordinary files. */
export const runsAtStartUp = (path: string): boolean => START_UP.test(path);

export const isProjectPolicyFile = (name: string): boolean => name.toLowerCase() === ".omx-policy.json";

const SYSTEM_FOLDER = named(
  "/",
  "(?:/private)?/(?:etc|var|tmp|var/(?:lib|log|tmp|db))",
  "/(?:bin|boot|dev|home|lib(?:32|64|x32)?|media|mnt|nix|opt|proc|root|run|sbin|snap|srv|sys|usr|private)",
  "/usr/(?:bin|sbin|lib(?:32|64|exec)?|include|share|local)",
  "/(?:System|Library|Applications|Users|Volumes)|/(?:home|Users|Volumes)/[^/]+|/mnt/[a-z]",
);

const WINDOWS_FOLDER = named(
  String.raw`/(?:Windows(?:/(?:System32|SysWOW64|WinSxS))?|Program Files(?: \(x86\))?|ProgramData|Recovery|EFI)`,
  "/Users/[^/]+/AppData(?:/(?:Local|Roaming))?",
);
/** A drive, as Windows and WSL name it, or a share. */
const VOLUME = /^(?:[A-Z]:|\/mnt\/[a-z](?=\/|$)|\/\/[^/]+\/[^/]+)/;

export function isSystemFolder(path: string): boolean {
  const volume = VOLUME.exec(path)?.[0];
  if (volume === undefined) return SYSTEM_FOLDER.test(path);
  const rest = path.slice(volume.length) || "/";
  return WINDOWS_FOLDER.test(rest) || SYSTEM_FOLDER.test(rest);
}

/** Windows keeps some names for devices in every folder, and has the rest of them below `\\.\`. */
export function windowsDeviceZone(path: string): "void" | "terminal" | "disk" | "outside" | undefined {
  if (/\/nul$/i.test(path)) return "void";
  if (/\/con(?:in\$|out\$)?$/i.test(path)) return "terminal";
  if (/\/(?:aux|prn|(?:com|lpt)[1-9])$/i.test(path)) return "outside";
  return /^\/\/\.\/(?:[a-z]:|PhysicalDrive|Harddisk|Volume)/i.test(path) ? "disk" : undefined;
}

export function deviceZone(path: string): "void" | "terminal" | "disk" | "unbounded" | undefined {
  if (!path.startsWith("/dev/") && !path.startsWith("/proc/")) return undefined;
  if (/^\/dev\/(?:null|zero|full|u?random)$/.test(path)) return "void";
  if (/^\/(?:dev\/(?:tty|std(?:in|out|err))|(?:dev|proc\/self)\/fd\/(?:\d+|N))$/.test(path)) return "terminal";
  if (/^\/(?:dev\/fd|proc\/[^/]+\/(?:cwd|root|fd))\//.test(path)) return "unbounded";
  return /^\/dev\/(?:[shv]d|xvd|nvme|mmcblk|r?disk|md|dm-|mapper\/|loop|nbd|k?mem$|root$|[*?[])/.test(path)
    ? "disk"
    : undefined;
}
