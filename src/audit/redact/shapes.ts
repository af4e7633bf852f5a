import { urlPassword } from "../../policy/catalogue/core/index.ts";
import { literalPart, type Range, wordAt } from "./values.ts";

const TOKEN_PREFIXES = [
  "gh[pousr]_|github_pat_|gl(?:pat|ptt|rt|dt)-|npm_(?![a-z]+_)|pypi-Ag|dckr_pat_|rubygems_", // forges and registries
  "sk-(?=[\\w-]{0,200}[A-Z\\d])|gsk_|hf_(?![a-z]+_)|xai-|r8_|pplx-|lsv2_", // model providers
  "AIza|ya29\\.|GOCSPX-|do[opr]_v1_|dapi(?=[\\da-f]{32})|hv[sb]\\.|vc[aikpr]_|sbp_|tskey-", // clouds
  "[sr]k_(?:live|test)_|whsec_|xox[a-z]-|xapp-|SG\\.|shp(?:at|ca|pa|ss)_|lin_api_|ntn_|figd_|glsa_|glc_|ops_ey", // services
  "sntry[su]_|dp\\.[a-z]{2,5}\\.|pul-|PMAK-|NR[A-Z]{2}-|EAAA|sq0[a-z]{3}-|xkeysib-|key-(?=[\\da-f]{32})|SK(?=[\\da-f]{32})|LTAI",
  "sb_secret_|pscale_|n(?:api|f[a-z])_(?![a-z]+_)|rnd_|fm[12][ar]?_|fo1_|HRKU-|tvly-|csk-|nvapi-|fc-(?=[\\da-f]{32})|ATATT|A3-(?=[A-Z\\d-]{34})",
  "AGE-SECRET-KEY-|eyJ", // age keys and JSON Web Tokens
].join("|");

interface Shape {
  /** A cheap test that spares most commands the cost of compiling the pattern. */
  readonly when: (text: string) => boolean;
  /** The secret is the first group, which ends the match. Without a group it is the word after the match. */
  readonly pattern: RegExp;
}

const having =
  (...parts: readonly string[]) =>
  (text: string) =>
    parts.some((part) => text.includes(part));

const LONG_WORD = /[\w.-]{20}/;

/** An option of certain programs. The distance is bounded to keep the scan linear. */
const optionOf = (programs: readonly string[], option: string): Shape => ({
  when: having(...programs),
  pattern: new RegExp(String.raw`\b(?:${programs.join("|")})\b(?:\\\n|[^\n;|&]){0,400}?\s(?:${option})`, "g"),
});

const shapes = (): readonly Shape[] => [
  {
    when: (text) => LONG_WORD.test(text),
    pattern: new RegExp(String.raw`(?<![\w-])((?:${TOKEN_PREFIXES})[\w-]{16}[\w.+=-]*|A[KS]IA[A-Z\d]{16}\b)`, "g"),
  },
  { when: having("://"), pattern: new RegExp(urlPassword(`"'`), "g") },
  { when: having("@tcp("), pattern: /\w:([^\s"'@:]{1,256})(?=@tcp\()/g },
  { when: having("api.telegram.org"), pattern: /\/bot(\d+:[\w-]+)/g },
  { when: having("uth", "login("), pattern: /\b(?:auth ?= ?|BasicAuth|login)\(["'][^"']{0,256}["'], ?(?=["'])/g },
  { when: having("://"), pattern: /:\/\/([\w-]{20,256})(?=[@:][\w@-])/g },
  { when: having("hooks"), pattern: /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]+)/g },
  { when: having("earer "), pattern: /\b[Bb]earer ([\w.~+/=-]{12,})/g },
  { when: having("PRIVATE KEY"), pattern: /BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----((?:(?!-----END)[^"'])+)/g },
  { when: having(" '"), pattern: /\b(?:password|identified (?:with \w+ )?by) (?='[^\s;|&])/gi },
  { when: having("--from-literal"), pattern: /--from-literal[= ]["']?[\w.-]+=/g },
  { when: having("-AsPlainText"), pattern: /ConvertTo-SecureString +(?:-(?:String|AsPlainText|Force) +)*/gi },
  optionOf(
    ["curl", "http", "xh"],
    String.raw`(?:-[a-zA-Z]{0,8}[uU]|--(?:proxy-)?user|-a)[ =]?["']?[^\s:"']{0,256}:(?!//)(?:((?<=["'][^\s:"']{0,256}:)[^"']+))?`,
  ),
  // With no password after the colon, the name is the key.
  optionOf(
    ["curl", "http", "xh"],
    String.raw`(?:-[a-zA-Z]{0,8}u|--user|-a)[ =]?["']?([^\s:"']{1,256})(?=:["']{0,2}(?:\s|$))`,
  ),
  // Without `=` it names a file of cookies.
  optionOf(["curl"], String.raw`-[a-zA-Z]{0,8}b +(?=["']?[\w.-]{1,256}=)`),
  optionOf(["vault", "bao"], String.raw`(?:login|unseal|token (?:lookup|renew|revoke))(?: -\S{1,100})* +(?![ -]|\w+=)`),
  optionOf(["kv put", "kv patch"], String.raw`[\w.-]+=(?<!\s-[\w-]+=)((?:\\\n|[^\n;|&]){1,4096})`),
  optionOf(["htpasswd"], String.raw`-[a-zA-Z]{0,8}b[a-zA-Z]{0,8} (?:\S{1,256} +){1,2}(?=\S{1,256} *(?:$|[\n;|&>]))`),
  optionOf(["rabbitmqctl"], String.raw`(?:add_user|change_password) +\S{1,256} +`),
  optionOf(["mc alias", "mcli alias"], String.raw`set(?: +\S{1,256}){3} +`),
  optionOf(["smbclient", "rpcclient", "lftp"], String.raw`-[Uu] +["']?[^\s%,]{1,256}[%,]`),
  optionOf(["sqlplus", "expdp", "impdp"], String.raw`\w{1,128}/([^\s@]{1,256})`),
  optionOf(["mysqladmin"], "password +"),
  optionOf(["mysql", "mysqldump", "mysqladmin", "mariadb", "7z", "7za"], String.raw`-p(?=\S)`),
  optionOf(["sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore", "twine"], "-p *(?![ -])"),
  optionOf(["sqlcmd", "zip", "unzip", "mosquitto_pub", "mosquitto_sub"], "-P +"),
  optionOf(["redis-cli", "valkey-cli"], "(?:-a|AUTH|auth|requirepass) +"),
  optionOf(["ssh-keygen"], "-[NP] +"),
  optionOf(["openssl"], "-k +"),
  optionOf(["ldapsearch", "ldapmodify", "add-generic-password"], "-w +"),
  optionOf(["secret set", "put-parameter"], "(?:-b|--body|--value)[ =]"),
];

let compiled: readonly Shape[] | undefined;

/** Secrets that are known by their form, or by the program that takes them. */
export function* shapedSecrets(text: string): Generator<Range> {
  compiled ??= shapes();
  for (const { when, pattern } of compiled) {
    if (!when(text)) continue;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const end = pattern.lastIndex;
      const value: Range = match[1] === undefined ? wordAt(text, end) : [end - match[1].length, end];
      const secret = literalPart(text, value);
      pattern.lastIndex = value[1];
      if (secret) yield secret;
    }
  }
}
