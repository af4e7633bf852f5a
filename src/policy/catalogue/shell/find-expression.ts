import {
  type Call,
  display,
  escapeGlob,
  type Filter,
  type Found,
  flag,
  isOneOf,
  type Program,
  text,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { all, any, not, type Test, testOf, UNTOLD, type Visit } from "./find-tests.ts";

/** What the tests so far say about a file that has passed them. */
export interface Match {
  /** A pattern for the end of its path. Without one, it could be any file. */
  readonly name?: string;
  /** The pattern may miss some of the files, or stands for files that hold no work. */
  readonly nameIs?: "guess" | "stand-in";
  readonly isPlainFile?: boolean;
}

/** A part of the expression: what is known of the files that pass it, and how to try one. */
type Parsed = readonly [matches: readonly Match[], test: Test];

export type FindAction = { readonly matches: readonly Match[] } & (
  | { readonly kind: "delete" | "print" | "describe" }
  | { readonly kind: "exec"; readonly command: readonly Value[]; readonly inFolder: boolean; readonly isBatch: boolean }
);

const HARMLESS_WITH_VALUE = `-amin -anewer -atime -Bmin -Bnewer -Btime -cmin -cnewer -context -ctime -flags -fstype -gid -group -ilname
  -inum -links -lname -mmin -mnewer -mtime -newer -perm -regextype -samefile -uid -used -user -xattrname -type -xtype
  -size -name -iname -path -ipath -wholename -iwholename -regex -iregex -maxdepth -mindepth -printf`;
const WITH_VALUE = `${HARMLESS_WITH_VALUE} -fprint -fprint0 -fls -fprintf -files0-from`;
const WITHOUT_VALUE = `-acl -d -daystart -depth -executable -false -help --help -ignore_readdir_race -mount -nogroup -noleaf
  -noignore_readdir_race -nouser -nowarn -prune -quit -readable -sparse -true -version --version -warn -writable -xattr
  -xdev`;

/** The same words for the entry's spec, where tests find them. */
export const findOptions = (): Program => ({
  singleDash: true,
  inert: `${WITHOUT_VALUE} ${HARMLESS_WITH_VALUE.replace(/\S+/g, "$&=")} -print -print0 -ls -follow -empty`,
  options: {
    "-delete": flag,
    "-exec -execdir -ok -okdir=": text,
    "-fprint -fprint0 -fls=": text,
    "-fprintf==": text,
    "-files0-from=": text,
  },
});

const SETTINGS = "-d -depth -daystart -follow -maxdepth -mindepth -mount -noleaf -regextype -true -xdev";

const FIXED_TESTS: Readonly<Record<string, Test>> = {
  "-false": () => false,
  "-empty": ({ found }) => (found.kind === "directory" ? undefined : found.status()?.size === 0),
  "-prune"(visit, isSure) {
    visit.isPruned ||= isSure;
    return true;
  },
};

const MAX_MATCHES = 32;
const MAX_DEPTH = 100;

/** Stand-ins for files that are picked by what they are and hold no work. */
const EMPTY = "(empty)";
const LINKS = "(links)";

const asPattern = (value: Value): string =>
  value.kind === "known" ? value.text.replace(/[()!+@{}|]/g, "\\$&") : value.kind === "glob" ? value.pattern : "*";

/** A regular expression that only lists extensions, such as `.*\.\(pyc\|pyo\)`. */
const ENDINGS = /^\^?\.[*+]\\\.(?:\\?\()?[a-z]\w{0,12}(?:\\?\|[a-z]\w{0,12})*(?:\\?\))?\$?$/;

/** The words in a regular expression, which are most likely the extensions or names that it picks. */
function namesInRegex(regex: Value): string[] {
  const words = display(regex)
    .replace(/\[[^\]]{0,64}\]|\\[a-zA-Z]/g, " ")
    .match(/[A-Za-z][\w-]*|~/g);
  return words && regex.kind === "known" ? words.slice(0, MAX_MATCHES).map((word) => `*${word}`) : ["*"];
}

/** Reads find's expression from left to right, and notes which files can reach each action. */
export class FindExpression {
  readonly actions: FindAction[] = [];
  readonly matches: readonly Match[];
  minDepth = 0;
  maxDepth = Number.POSITIVE_INFINITY;
  followsLinks = false;
  /** The starting points come from a file. */
  hasHiddenRoots = false;
  private readonly test: Test;
  private prunes = true;
  /** It has a test that is not followed. */
  private isLoose = false;
  private next = 0;
  private depth = 0;

  constructor(
    private readonly words: readonly Value[],
    private readonly call: Call,
  ) {
    let [matches, test] = this.alternatives([{}]);
    // find refuses a stray parenthesis, but what follows it is looked at all the same.
    while (this.next++ < words.length) [matches, test] = this.alternatives([{}]);
    this.matches = matches;
    this.test = test;
  }

  /** Which of the files that `match` stands for reach one of `actions`, or pass the whole expression if there are none. */
  filter(root: Value, match: Match, actions: readonly FindAction[]): Filter {
    if (match.nameIs === "stand-in") return { picks: () => false, enters: () => false };
    const depthOf = ({ path }: Found) => path.split("/").length;
    const start = textOf(root)?.replace(/(?<!\/)$/, "/");
    const visit = (found: Found) => {
      const one: Visit = { found, path: start + found.path, reached: new Set(), isPruned: false };
      const passes = depthOf(found) >= this.minDepth && this.test(one, true) !== false;
      return { ...one, isPicked: actions.length > 0 ? actions.some((action) => one.reached.has(action)) : passes };
    };
    // Below a pattern, neither the depth nor the printed path is known.
    if (start === undefined) return { isLoose: true };
    return {
      picks: (found) => depthOf(found) <= this.maxDepth && visit(found).isPicked,
      enters: (found) => depthOf(found) < this.maxDepth && !(this.prunes && visit(found).isPruned),
      cost: this.words.length / 8,
      isWhole: match.nameIs === "guess",
      isLoose: this.isLoose,
    };
  }

  private peek(): string {
    return textOf(this.words[this.next]) ?? "";
  }

  private alternatives(before: readonly Match[]): Parsed {
    const choices = [this.sequence(before)];
    let isList = false;
    while (/^(?:-or?|,)$/.test(this.peek())) {
      isList ||= this.peek() === ",";
      this.next++;
      choices.push(this.sequence(before));
    }
    const matches = choices.flatMap(([some]) => some);
    // After a comma, the next part is tried whatever the answer was.
    const tests = choices.map(([, test]) => (isList ? (visit: Visit) => void test(visit, false) : test));
    return [matches.length > MAX_MATCHES ? before : matches, any(tests)];
  }

  private sequence(before: readonly Match[]): Parsed {
    let matches = before;
    const tests: Test[] = [];
    while (this.next < this.words.length && !/^(?:-or?|,|\))$/.test(this.peek()))
      [matches, tests[tests.length]] = this.term(matches);
    return [matches, all(tests)];
  }

  private term(before: readonly Match[]): Parsed {
    let negated = false;
    for (; /^(?:!|-not|-a|-and)$/.test(this.peek()); this.next++) negated = negated !== /!|not/.test(this.peek());
    const word = this.words[this.next++];
    if (!word) return [before, UNTOLD];
    const [after, test] =
      textOf(word) === "(" && this.depth < MAX_DEPTH ? this.group(before) : this.tested(word, before);
    return [negated || after.length > MAX_MATCHES ? before : after, negated ? not(test) : test];
  }

  private group(before: readonly Match[]): Parsed {
    this.depth++;
    const parsed = this.alternatives(before);
    this.depth--;
    this.next++;
    return parsed;
  }

  private tested(word: Value, before: readonly Match[]): Parsed {
    const [name, value, count] = [textOf(word) ?? "", this.words[this.next], this.actions.length];
    const matches = this.primary(word, before);
    const action = this.actions[count];
    if (isOneOf(name, "-d -depth -delete")) this.prunes = false;
    const test: Test = action
      ? ({ reached }) => reached.add(action) && (action.kind === "exec" ? undefined : true)
      : (FIXED_TESTS[name] ?? (isOneOf(name, SETTINGS) ? () => true : value ? testOf(name, value) : UNTOLD));
    this.isLoose ||= test === UNTOLD || (action?.kind === "exec" && this.next < this.words.length);
    return [matches, test];
  }

  private command(): { command: Value[]; isBatch: boolean } {
    const start = this.next;
    const isEnd = () => this.peek() === ";" || (this.peek() === "+" && textOf(this.words[this.next - 1]) === "{}");
    while (this.next < this.words.length && !isEnd()) this.next++;
    return { isBatch: this.peek() === "+", command: this.words.slice(start, this.next++) };
  }

  private primary(word: Value, matches: readonly Match[]): readonly Match[] {
    const { call } = this;
    const name = textOf(word) ?? "";
    const value = isOneOf(name, WITH_VALUE) || /^-newer\w\w$/.test(name) ? this.words[this.next++] : undefined;
    if (word.kind === "unknown" || (value?.kind === "unknown" && value.splits))
      call.act("unreadable", "part of find's expression is known only at run time");
    else if (value) return this.withArgument(name, value, matches);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(name))
      this.actions.push({ kind: "exec", ...this.command(), inFolder: name.endsWith("dir"), matches });
    else if (name === "-delete") this.actions.push({ kind: "delete", matches });
    else if (name === "-print" || name === "-print0") this.actions.push({ kind: "print", matches });
    else if (name === "-ls") this.actions.push({ kind: "describe", matches });
    else if (name === "-follow") this.followsLinks = true;
    else if (name === "-empty") return named(matches, [escapeGlob(EMPTY)], "stand-in");
    else if (name.startsWith("-") && !isOneOf(name, WITH_VALUE) && !isOneOf(name, WITHOUT_VALUE))
      call.act("unknown-option", `find ${name}`);
    return matches;
  }

  private withArgument(name: string, value: Value, matches: readonly Match[]): readonly Match[] {
    const written = textOf(value);
    if (/^-i?name$/.test(name)) return named(matches, [asPattern(value)], name === "-iname" ? "guess" : undefined);
    if (/^-i?regex$/.test(name))
      return named(matches, namesInRegex(value), ENDINGS.test(written ?? "") ? undefined : "guess");
    if (/^-i?(?:path|wholename)$/.test(name))
      return named(matches, [asPattern(value).replace(/^(?:[*.]{0,2}\/)+|\.\.\//g, "") || "*"], "guess");
    if (name === "-size" && /^(?:0[a-zA-Z]?|-1)$/.test(written ?? ""))
      return named(matches, [escapeGlob(EMPTY)], "stand-in");
    if (/^-x?type$/.test(name) && written === "l") return named(matches, [escapeGlob(LINKS)], "stand-in");
    if (name === "-type" && written === "f") return matches.map((match) => ({ ...match, isPlainFile: true }));
    if (name === "-maxdepth" && written) this.maxDepth = Number(written);
    if (name === "-mindepth" && written) this.minDepth = Number(written);
    if (name === "-files0-from") this.hasHiddenRoots = true;
    if (name.startsWith("-fprint") || name === "-fls") write(value, this.call);
    if (name === "-fprintf") this.next++;
    if (name === "-printf")
      this.actions.push({ kind: /^%p\\[n0]$/.test(written ?? "") ? "print" : "describe", matches });
    return matches;
  }
}

/** Of two tests on the name, either describes the files; the first that picks anything out is kept. */
const named = (matches: readonly Match[], names: readonly string[], nameIs?: Match["nameIs"]): Match[] =>
  matches.flatMap((match) =>
    match.name ? match : names.map((name) => (name === "*" ? match : { ...match, name, nameIs })),
  );
