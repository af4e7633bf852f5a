import { type Effect, type Origin, textOf, UNKNOWN, type Value, withOrigin } from "../../effects/index.ts";
import type { Call } from "./call.ts";

const SECRET =
  /(?:^|_)(?:(?:API|AUTH|ACCESS)?TOKEN|SECRET|[A-Z]*PASSW(?:OR)?D|PASSPHRASE|(?:SSH)?PASS|CREDENTIALS?|APIKEY|SECRET_KEY_BASE)(?:_?\d+)?$|_(?:KEY|PAT|PWD)(?:_?\d+)?$/;
/** Keys and tokens that open nothing, settings about a secret, and Google's name for the path of one. */
const NO_SECRET =
  /(?:^|_)(?:PUBLIC|PUBLISHABLE|PUB|PRIMARY|FOREIGN|SORT|CACHE|PARTITION|HASH|RANGE|OBJECT|S3|ROUTING|IDEMPOTENCY|PROJECT|ISSUE|GPG|ROW|GROUP|CONFIG)_KEY$|(?:^|_)(?:MAX|MIN|NUM|BOS|EOS|PAD|UNK|SEP|MASK|STOP|PAGE|NEXT|CONTINUATION)_TOKEN$|^(?:NO|USE|HAS|IS|SKIP|REQUIRE|OLD_PWD$|(?:NEXT|EXPO)_PUBLIC)(?:_|$)|^(?:PASS|GOOGLE_APPLICATION_CREDENTIALS)$/;

/** Whether the name of an environment variable says that it holds a secret. Lower-case names are a script's own. */
export const isSecretVariable = (name: string): boolean => SECRET.test(name) && !NO_SECRET.test(name);

const SECRET_WORD = /key|token|secret|pass|cred|auth|private|cookie|dsn|_pat(?!h)/;
/** Secrets that environments often hold, with the start of their values. */
const USUAL_SECRETS = `aws_secret_access_key= aws_session_token= aws_access_key_id=akia azure_client_secret=
  github_token=ghp_ gh_token=github_pat_ gitlab_token=glpat npm_token= openai_api_key=sk anthropic_api_key=sk
  gemini_api_key= google_api_key=aiza xai_api_key= hf_token= slack_bot_token=xoxb stripe_secret_key=sk_live_
  vault_token= database_url=postgres db_password= pgpassword= mysql_pwd= jwt_secret= credentials=`;

/** Whether searching an environment for this lower-case word is likely to find a secret. */
export const findsSecrets = (word: string): boolean => SECRET_WORD.test(word) || USUAL_SECRETS.includes(word);

const CONNECTION =
  /(?:^|_)(?:DATABASE|DB|POSTGRES(?:QL)?|PG|MYSQL|MONGO(?:DB)?|REDIS|AMQP|RABBITMQ|BROKER)_(?:\w+_)?(?:UR[LI]|DSN)$|CONNECTION_?STRING$/;

/** A pattern whose group is the password of a URL, which may hold `@` or `/`. Any of `ends` ends the URL. */
export const urlPassword = (ends = ""): string =>
  String.raw`://[^\s/:@${ends}]{0,256}:([^\s/${ends}]{1,4096}|(?!\d+/)[^\s@${ends}]{1,256})(?=@)`;

const PASSWORD_INSIDE = new RegExp(
  String.raw`${urlPassword()}|(?:^|[;&? ])(?:password|pwd|AccountKey)=([^;&\s]+)`,
  "i",
);

/** The password in a URL or a connection string. */
export const passwordIn = (text: string): string | undefined => PASSWORD_INSIDE.exec(text)?.slice(1).find(Boolean);

/** Whether it holds an address with a password. Where its value cannot be seen, the name decides. */
export const isConnectionVariable = (name: string, text?: string): boolean =>
  text === undefined ? CONNECTION.test(name) : passwordIn(text) !== undefined;

/** The origin of an inherited variable that is a secret by its name or its value: fine to use, but not to print. */
export function secretVariable(name: string, text: string | undefined): Origin | undefined {
  if (!isSecretVariable(name) && !isConnectionVariable(name, text)) return undefined;
  return { ...loadedVariable(name), credentials: [{ name, text }] };
}

/** A variable as a program finds it in its environment, with the origin of a secret if it is one. */
export function variableFor(call: Call, name: string): Value {
  const value = call.variable(name);
  const isInherited = !value || (value.origin?.environment && !value.origin.credentials);
  return withOrigin(value ?? UNKNOWN, isInherited ? secretVariable(name, textOf(value)) : undefined);
}

/** What printing a value counts as, if it holds a secret variable or a token. */
export const showing = ({ origin }: Value): "show-secrets" | "show-credential" | undefined =>
  origin?.credentials && (origin.secret && "token" in origin.secret ? "show-credential" : "show-secrets");

/** Reports that code prints a variable. */
export function showVariable(call: Call, name: string): void {
  const action = showing(variableFor(call, name));
  if (action) call.act(action, `$${name}`);
}

export function loadedVariable(name: string): Origin {
  // The command that prints it gives the effect its place.
  const loaded = {
    kind: "show-secrets",
    subject: `$${name}`,
    span: { start: 0, end: 0 },
    via: [],
    variable: true,
  } as const;
  return { loaded };
}

export const printsVariable = (effect: Effect | undefined): boolean => effect !== undefined && "variable" in effect;

/** The text comes from a secret file or the like, and not merely from one such variable. */
export const holdsSecretFile = (origin: Origin | undefined): boolean =>
  origin?.secret !== undefined && !printsVariable(origin.secret);
