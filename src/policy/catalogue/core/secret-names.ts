const SECRET =
  /(?:^|_)(?:(?:API|AUTH|ACCESS)?TOKEN|SECRET|[A-Z]*PASSW(?:OR)?D|PASSPHRASE|(?:SSH)?PASS|CREDENTIALS?|APIKEY|SECRET_KEY_BASE)(?:_?\d+)?$|_(?:KEY|PAT|PWD)(?:_?\d+)?$/;
/** Keys and tokens that open nothing, settings about a secret, and Google's name for the path of one. */
const NO_SECRET =
  /(?:^|_)(?:PUBLIC|PUBLISHABLE|PUB|PRIMARY|FOREIGN|SORT|CACHE|PARTITION|HASH|RANGE|OBJECT|S3|ROUTING|IDEMPOTENCY|PROJECT|ISSUE|GPG|ROW|GROUP|CONFIG)_KEY$|(?:^|_)(?:MAX|MIN|NUM|BOS|EOS|PAD|UNK|SEP|MASK|STOP|PAGE|NEXT|CONTINUATION)_TOKEN$|^(?:NO|USE|HAS|IS|SKIP|REQUIRE|OLD_PWD$|(?:NEXT|EXPO)_PUBLIC)(?:_|$)|^(?:PASS|GOOGLE_APPLICATION_CREDENTIALS)$/;

/** Whether the name of an environment variable says that it holds a secret. Lower-case names are a script's own. */
export const isSecretVariable = (name: string): boolean => SECRET.test(name) && !NO_SECRET.test(name);
