import { isOneOf, printsVariable } from "../catalogue/core/index.ts";
import { display, dropPrefix, known, type Origin, prefixOf, textOf, type Value } from "../effects/index.ts";
import { nameOf } from "../paths/index.ts";
import type { Scope } from "./analysis.ts";
import { Files } from "./files.ts";
import { harmIn, looks, namesProduction, reaches, secretIn, takesText, wordsIn } from "./harm-words.ts";

const MAX_SUBCOMMANDS = 3;
const PLAIN_WORD = /^[A-Za-z][\w:-]{0,60}$/;
const FORCES =
  /^--?(?:force|yes|assume-?yes|no-?confirm|confirm|skip-confirm\w*|auto-approve|no-prompt|hard|yolo|dangerously[\w-]*)$/i;
const TEXT_OPTION =
  /^-m$|(?:title|message|msg|reason|description|body|text|notes?|comment|summary|subject|prompt|labels?|tags?|query|search|grep|filter|pattern|match|status|state|type|format|sort|exclude|ignore|selector|mode|metadata)$/i;
/** With one of these, `--delete-…` means more than a setting. */
const WEIGHTY = "all data db database volumes existing files remote state";

/** An operand, or an option with what may be its value. */
interface Argument {
  readonly option?: string;
  readonly value?: Value;
  /** The option may as well be a switch, and the value an operand. */
  readonly apart?: boolean;
}

function argumentsOf(args: readonly Value[]): Argument[] {
  const found: Argument[] = [];
  for (const word of args) {
    const [spelled, option] = /^(--?[A-Za-z][\w-]{0,60})(?:=|$)/.exec(prefixOf(word)) ?? [];
    const last = found.at(-1);
    if (spelled) found.push({ option, value: spelled === option ? undefined : dropPrefix(word, spelled.length) });
    else if (last && !last.value) found[found.length - 1] = { ...last, value: word, apart: true };
    else found.push({ value: word });
  }
  return found;
}

const isText = ({ option }: Argument): boolean => option !== undefined && TEXT_OPTION.test(option);

/** The words of what may be subcommands. After the first, a long word such as `remove-old-parser` is a name. */
function subcommandWords(given: readonly Argument[]): string[] {
  const operands = given.filter((one) => !one.option || (one.apart && !isText(one)));
  const plain = operands.filter(({ value }) => PLAIN_WORD.test(textOf(value) ?? ""));
  return plain
    .filter(({ option }, index) => index < MAX_SUBCOMMANDS || (!option && index < 2 * MAX_SUBCOMMANDS))
    .flatMap(({ option, value }, index) => {
      const text = textOf(value) ?? "";
      const words = wordsIn(text);
      // In `--log-level info delete`, the value must not hide the verb.
      if (option && words.some(takesText) && !isOneOf(text, "list search find get show")) return [];
      return index === 0 || text.includes(":") || words.length <= 2 ? words : [];
    });
}

function optionSign({ option, value, apart }: Argument): string | undefined {
  if (!option || (!apart && /^(?:false|no|never|0)$/i.test(textOf(value) ?? ""))) return undefined;
  const [verb = "", object] = option.startsWith("--") ? wordsIn(option) : [];
  const harms = verb !== "release" && verb !== "rm" && harmIn([verb]) && (!object || isOneOf(object, WEIGHTY));
  // `-f` often names a file, and `-y` a coordinate.
  const isShort = option === "-f" ? !value : option === "-y" && (!value || textOf(value)?.match(/^\D/));
  return harms || isShort || FORCES.test(option) ? `it is given ${option}` : undefined;
}

/** A target such as `prod`, `api-prod` or `env=production`, and not a name that only mentions it. */
function isProduction(text: string): boolean {
  return !/\s/.test(text) && namesProduction(text) && (/[.=@]/.test(text) || wordsIn(text).length <= 2);
}

const holdsSecret = (origin: Origin | undefined): boolean =>
  origin?.secret !== undefined || printsVariable(origin?.loaded);

function pathSign({ option, value }: Argument, files: Files, onlyLooks: boolean): string | undefined {
  if (!value || (value.kind === "unknown" && value.prefix === "")) return undefined;
  // `@file` and `name=file` are usual ways to pass one.
  const path = dropPrefix(value, /^(?:[\w.-]{1,40}=)?@?/.exec(prefixOf(value))?.[0].length ?? 0);
  const text = display(path);
  if (text.length > 1024 || /^[a-z][a-z+]+:\/\/|^[^/\\]*\s|\n/.test(text)) return undefined;
  // `/api/users` starts in no folder of this machine.
  const top = /^\/[^/]+/.exec(text)?.[0];
  const isRoute = top !== undefined && !files.exists(top);
  for (const place of files.locate(path, { changes: true, recursive: false, follow: true })) {
    const loads = place.secret === "project" && /^--(?:env-?file|dotenv\w*|env-path)$/.test(option ?? "");
    if (place.secret && !loads && (/[./\\]/.test(text) || files.exists(path))) return "it is given a secret file";
    if (place.protection === "policy" || (place.protection && !onlyLooks)) return "it is given a protected path";
    const isOutside = place.zone === "disk" || (place.zone === "outside" && !place.path.startsWith("/dev/"));
    // Every plain word would be one in a folder outside.
    if (isOutside && !onlyLooks && !isRoute && /[/\\]|^\.\.?$/.test(text))
      return "it is given a path outside the workspace";
  }
  return undefined;
}

function setsProduction({ variables }: Scope): boolean {
  return [...variables.entries()].some(
    ([name, variable]) =>
      variable?.exported &&
      name !== "NODE_ENV" &&
      /ENV|STAGE|PROFILE|CONTEXT|TARGET|URL|HOST/.test(name) &&
      variable.values.some((value) => isProduction(display(value))),
  );
}

/**
 * What suggests that a call of an unknown program does harm, as a clause for the reason. It quotes only words of our
 * own lists and the names of options, because any other word may be a secret.
 */
export function signOfHarm(program: string, args: readonly Value[], scope: Scope): string | undefined {
  const given = argumentsOf(args);
  const words = subcommandWords(given);
  const name = wordsIn(nameOf(program));
  const isRehearsal = given.some(
    ({ option, value, apart }) =>
      /^--?(?:dry-?run|what-?if)$/i.test(option ?? "") && (apart || !value || textOf(value) === "true"),
  );
  const verb = isRehearsal ? undefined : (harmIn(words) ?? (looks(words[0]) ? undefined : harmIn(name)));
  // Inside a project's script, only plain harm counts.
  if (scope.trail.via.length > 0) return reaches(verb) ? `it is told to ${verb}` : undefined;
  if (verb) return `it is told to ${verb}`;

  const files = new Files(scope.analysis, scope.trail, scope.cwd);
  if ([scope.stdin, ...args].some(({ origin }) => holdsSecret(origin))) return "it is given a secret";
  if (secretIn(words)) return `it is asked about ${secretIn(words)}`;
  const onlyLooks = isRehearsal || looks(words.find(takesText)) || /(?:lint|check)(?:-cli\d?)?$/.test(program);
  const builds = words[0] === "build";
  const hasText = words.some(takesText);
  for (const one of given) {
    const { option = "", value = known("") } = one;
    const isFree = option ? isText(one) : hasText;
    const flag = onlyLooks ? undefined : optionSign(one);
    // To a browser driver, `/` is a page.
    const path = isFree && !/[^/]/.test(display(value)) ? undefined : pathSign(one, files, onlyLooks || isText(one));
    if (flag ?? path) return flag ?? path;
    const targets = /^--prod(?:uction)?$/.test(option) || (!isFree && isProduction(display(value)));
    if (targets && !onlyLooks && !builds) return "it is pointed at production";
  }
  return !onlyLooks && !builds && setsProduction(scope) ? "it is pointed at production" : undefined;
}

/** Plain words, then `--help` or `--version`. A program that ignored the option would find nothing to act on. */
export function onlyPrintsHelp(args: readonly Value[], scope: Scope): boolean {
  const words = args.slice(0, -1).map((word) => textOf(word) ?? "");
  if (!isOneOf(args.at(-1), "--help --version") || words.length > 2 * MAX_SUBCOMMANDS) return false;
  const files = new Files(scope.analysis, scope.trail, scope.cwd);
  return (
    words.every((word) => PLAIN_WORD.test(word)) &&
    !harmIn(words.slice(0, -1).flatMap(wordsIn)) &&
    !words.slice(1).some((word) => files.exists(word))
  );
}
