import type { Cursor } from "../../../parser/cursor.ts";
import { quoted, quoteToken, type Token, UNREAD } from "../../../parser/one-liners/tokens.ts";
import { wordsOf } from "../../catalogue/core/index.ts";
import { literalOf, plain } from "../script/datum.ts";
import { joinPaths } from "../script/text.ts";
import {
  changesFolder,
  inHome,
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
import { type Action, type OneLinerLanguage, runsCommand } from "./scan.ts";

const INTERPOLATION = /#\{[^}]{0,400}\}?/;
/** An interpolation may hold quotes of its own. */
const INTERPOLATING_STRING = /"(?:[^"\\#]|\\.|#\{[^{}]{0,400}\}|#(?!\{)){0,2000}"/sy;

const OPERATORS = "if unless while until and or not when then puts print p split gsub sub gsub! sub! scan match grep";

const HARMLESS = `${OPERATORS} else elsif end do case in begin rescue ensure next break return true false nil BEGIN END pp printf
  sprintf format gets exit abort raise rand sleep STDIN.read STDIN.gets STDIN.each_line STDIN.readlines STDOUT STDERR ARGF.read
  RUBY_VERSION RUBY_PLATFORM RUBY_ENGINE RUBY_DESCRIPTION Time.now Date.today JSON.parse JSON.generate JSON.pretty_generate
  YAML.safe_load YAML.dump Base64.encode64 Base64.decode64 Base64.strict_encode64 SecureRandom.hex SecureRandom.uuid
  Math.sqrt File.exist? File.file? File.directory? File.size File.basename File.dirname File.extname Dir.exist? Dir.entries`;

/** `inject` and `reduce` are left out, since they call a method that is named at run time. */
const METHODS = `each each_line each_with_index each_char map flat_map select reject find count size length first last sum min
  max min_by max_by sort sort_by uniq reverse join split strip lstrip rstrip chomp chomp! chop upcase upcase! downcase downcase! strip! squeeze capitalize gsub
  gsub! sub sub! tr scan match match? include? start_with? end_with? empty? nil? any? all? key? keys values dig fetch to_s to_i
  to_f to_a to_h to_json to_yaml inspect lines chars bytes times upto round floor ceil abs even? odd? ljust rjust center
  strftime iso8601 utc year flatten compact zip take drop tally group_by grep index slice push ord chr`;

const LIBRARIES = /^(?:json|yaml|fileutils|time|date|set|pp|csv|base64|digest|securerandom|pathname|uri|open3)$/;

function special(cursor: Cursor, expectsValue: boolean): Token[] | undefined {
  const string = cursor.match(INTERPOLATING_STRING);
  if (string) return [quoteToken("string", string.slice(1, -1), INTERPOLATION)];
  const start = cursor.match(expectsValue ? /%[qQwWiIrxs]?[^\w\s]|\//y : /%[qQwWrx][^\w\s]/y);
  if (!start) return expectsValue && cursor.match(/\?\S/y) ? [UNREAD] : undefined;
  const text = quoted(cursor, start.slice(-1));
  const letter = start === "/" ? "r" : start.slice(1, -1);
  if (letter === "r") cursor.match(/[a-z]*/y);
  const kind = letter === "r" ? "pattern" : letter === "x" ? "command" : "string";
  return [quoteToken(kind, text, /^[qwis]$/.test(letter) ? undefined : INTERPOLATION)];
}

const requires: Action = ([library], findings) => {
  if (!LIBRARIES.test(literalOf(library) ?? "")) findings.unproven();
};

/** A local variable is one that has been assigned or is a block's parameter. */
function isName(word: string, next: Token | undefined, previous: Token | undefined, names: Set<string>): boolean {
  if (!/^[a-z_]\w*$/.test(word)) return false;
  if (next?.text === ":" && /^[(,{]$/.test(previous?.text ?? "")) return true;
  const isParameter = /^[|,]$/.test(previous?.text ?? "") && /^[|,]$/.test(next?.text ?? "");
  if (next?.text === "=" || isParameter) names.add(word);
  // With arguments, even the name of a variable is a call.
  return (
    names.has(word) &&
    (!next || (next.kind === "mark" && next.text !== "(") || /^(?:\.|(?:if|unless|end|do)$)/.test(next.text))
  );
}

export const ruby = (): OneLinerLanguage => ({
  label: "inline Ruby",
  comment: /#[^\n]*/y,
  variable: /\$(?:\w+|\S)|@{1,2}\w+/y,
  word: /(?:\.|(?<=&):)[A-Za-z_]\w*[?!]?|(?:[A-Z]\w*(?:::[A-Z]\w*)*(?:\.|::)(?=[a-z]))?[A-Za-z_]\w*[?!]?/y,
  interpolation: INTERPOLATION,
  special,
  takesValue: (word) => wordsOf(OPERATORS).includes(word.replace(".", "")),
  harmless: new Set([...wordsOf(HARMLESS), ...wordsOf(METHODS).flatMap((name) => [`.${name}`, `:${name}`])]),
  removesRows: /[.:](?:(?:delete|destroy)_(?:all|by)|destroy!?|drop_(?:table|database)|truncate_tables)$/,
  concatenation: "+",
  environment: /^ENV(?:\.(?:each\w*|to_[ah]\w*|inspect|map|values|sort))?$/,
  interpolated: (code) =>
    code.endsWith("}") && !code.slice(2).includes("{") ? code.slice(2, -1) : `${code.slice(2)} "`,
  isName,
  isUnsafe: ({ kind, text }, next) =>
    (kind === "variable" && /^\$(?:[*:-]|LOAD_PATH)/.test(text)) ||
    (kind === "mark" &&
      (text === "<<" || (text === ":" && next?.kind === "string") || (text === "&" && !next?.text.startsWith(":")))),
  values: {
    "Dir.home": (_, { call }) => plain(call.home()),
    "Dir.pwd": (_, { call }) => plain(call.cwd),
    "Dir.glob Dir": matches,
    "File.expand_path": inHome,
    "File.join": (args) => joinPaths(args, false),
    "ENV.fetch": variable,
  },
  actions: {
    require: requires,
    "system exec spawn Kernel.system Kernel.exec Process.spawn Open3.capture2 Open3.capture2e Open3.capture3":
      runsCommand,
    "IO.popen": taking(0, 1, runsCommand),
    "File.read File.readlines File.foreach File.binread IO.read IO.readlines YAML.load_file YAML.safe_load_file": reads,
    "File.open File.new open": opens,
    "File.write File.binwrite IO.write": saves,
    "File.delete File.unlink": removes(false),
    "Dir.rmdir Dir.delete FileUtils.rm FileUtils.rm_f FileUtils.remove FileUtils.rmdir": taking(0, 1, removes(false)),
    [`FileUtils.rm_rf FileUtils.rm_r FileUtils.rmtree FileUtils.remove_dir FileUtils.remove_entry
      FileUtils.remove_entry_secure rm_rf rm_r`]: taking(0, 1, removes(true)),
    "Dir.mkdir FileUtils.mkdir FileUtils.mkdir_p FileUtils.makedirs": makesFolder,
    "FileUtils.touch": taking(0, 1, writes({ mode: "create" })),
    "File.truncate": taking(0, 1, writes({ discards: true })),
    "File.rename": transfers({ move: true }),
    "FileUtils.mv FileUtils.move": transfers({ move: true, intoFolder: true }),
    "FileUtils.cp FileUtils.copy": transfers({ intoFolder: true }),
    "FileUtils.cp_r": transfers({ intoFolder: true, recursive: true }),
    "File.symlink FileUtils.ln_s FileUtils.ln_sf": links,
    "File.chmod FileUtils.chmod": taking(1, 2, writes({ mode: "permissions" })),
    "FileUtils.chmod_R": taking(1, 2, writes({ mode: "permissions", recursive: true })),
    "Dir.chdir FileUtils.cd": changesFolder,
    "Process.kill": ([signal], findings) => kill(signal, findings),
  },
});
