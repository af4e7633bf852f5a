import { UNREAD } from "../../../parser/one-liners/tokens.ts";
import { wordsOf } from "../../catalogue/core/index.ts";
import { plain } from "../script/datum.ts";
import {
  changesFolder,
  kill,
  links,
  makesFolder,
  matches,
  opens,
  reads,
  removes,
  saves,
  taking,
  transfers,
  variable,
  writes,
} from "./actions.ts";
import { type OneLinerLanguage, runsCommand } from "./scan.ts";

/** None of these takes a callback, which in PHP may be any string. */
const HARMLESS = `echo print printf sprintf print_r var_dump var_export if else elseif for foreach while as break continue return
  and or true false null exit die isset empty array list int string float bool count strlen strtolower strtoupper ucfirst trim
  ltrim rtrim substr strpos str_replace str_contains str_starts_with str_repeat str_pad implode explode preg_match
  preg_match_all preg_replace preg_split json_encode json_decode json_last_error_msg base64_encode base64_decode bin2hex urlencode
  urldecode md5 sha1 hash password_hash random_bytes random_int rand date time strtotime microtime number_format round floor
  ceil abs min max sqrt pow intval range sort in_array array_keys array_values array_merge array_sum array_slice is_array
  phpversion php_uname php_ini_loaded_file ini_get extension_loaded get_loaded_extensions function_exists version_compare
  file_exists is_file is_dir filesize basename dirname realpath scandir fgets fread feof fclose stream_get_contents
  STDIN STDOUT STDERR PHP_EOL PHP_VERSION PHP_VERSION_ID PHP_MAJOR_VERSION PHP_MINOR_VERSION PHP_OS PHP_OS_FAMILY PHP_BINARY
  PHP_INT_MAX PHP_INT_SIZE JSON_PRETTY_PRINT JSON_UNESCAPED_SLASHES PASSWORD_DEFAULT PASSWORD_BCRYPT`;

export const php = (): OneLinerLanguage => ({
  label: "inline PHP",
  comment: /(?:#(?!\[)|\/\/)(?:(?!\?>)[^\n])*|\/\*.*?(?:\*\/|$)|<\?php|\n/sy,
  variable: /\$+\w+/y,
  word: /[A-Za-z_]\w*/y,
  interpolation: /\{\$[^}]{0,200}\}?|\$\{[^}]{0,200}\}?|\$\w+/,
  special: (scanner) => (scanner.match(/<<<|\?>(?!\s*$)/y) ? [UNREAD] : undefined),
  takesValue: () => true,
  harmless: new Set(wordsOf(HARMLESS)),
  removesRows: /^(?:delete|forceDelete|destroy|truncate|drop|dropIfExists|dropAllTables)$/,
  concatenation: ".",
  environment: /^\$_(?:ENV|SERVER)$/,
  interpolated: (code) => (/^\{\$[^{]*\}$/.test(code) ? code.slice(1, -1) : /^\$\w+$/.test(code) ? code : `${code} "`),
  isName: () => false,
  // Any value can be called: `$f()`, `"system"()`, `[$a, "b"]()`.
  isUnsafe: (token, next) =>
    next?.text === "(" && (token.kind === "mark" ? /^[)\]}]$/.test(token.text) : token.kind !== "word"),
  values: {
    getenv: variable,
    glob: matches,
    "getcwd __DIR__": (_, { call }) => plain(call.cwd),
    sys_get_temp_dir: (_, { call }) => plain(call.temp()),
  },
  actions: {
    "system exec shell_exec passthru popen proc_open": taking(0, 1, runsCommand),
    "file_get_contents readfile file parse_ini_file": taking(0, 1, reads),
    fopen: opens,
    file_put_contents: saves,
    "unlink rmdir": taking(0, 1, removes(false)),
    mkdir: makesFolder,
    touch: taking(0, 1, writes({ mode: "create" })),
    "chmod chown": taking(0, 1, writes({ mode: "permissions" })),
    rename: transfers({ move: true }),
    copy: transfers({}),
    symlink: links,
    chdir: changesFolder,
    posix_kill: ([, signal], findings) => kill(signal, findings),
    getenv(args, { call }) {
      if (args.length === 0) call.act("show-secrets", "the whole environment");
    },
  },
});
