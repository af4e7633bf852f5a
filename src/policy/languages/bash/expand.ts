import type { Bash } from "../../../parser/index.ts";
import { pidFileOrigin } from "../../catalogue/core/index.ts";
import {
  concatTwo,
  DIGITS,
  display,
  either,
  escapeGlob,
  generated,
  joinWith,
  known,
  NUMBER,
  type Stream,
  textOf,
  UNKNOWN,
  UNKNOWN_STREAM,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../../effects/index.ts";
import { contentsOf, Files, looseOutput, type Variable, withhold } from "../../evaluate/index.ts";
import { nameMatcher } from "../../paths/index.ts";
import { evaluateArithmetic } from "./arithmetic.ts";
import { expandBraces, misleadsBraces } from "./braces.ts";
import { DEFAULT_SEPARATORS, Fields, optionalLine } from "./fields.ts";
import { anyOf, expandParameter, isSet, keepsElements, listSign, lookUp, splits } from "./parameters.ts";
import { runSubshell } from "./process.ts";
import { type Frame, frameWith, isOn, jump, mayBeOn, type State, union } from "./state.ts";

type Parts = readonly Bash.Part[];

/** Where a tilde expands. In an assignment's value, and in a word like `name=value`, it does after each `:` too. */
export type Tildes = "none" | "start" | "assignment" | "name=value";

const PLAIN_WORD = /^[^*?[{~(]*$/;
const PIPE_PATH = generated(`/dev/fd/${DIGITS}`);
const TEMP_PATH = generated("/tmp/zsh??????");
const SHORT_WORD = 100;
const MAX_VALUE_LENGTH = 1 << 22;

function trimLineBreaks(value: Value): Value {
  const trim = (text: string) => {
    let end = text.length;
    while (text[end - 1] === "\n") end--;
    return text.slice(0, end);
  };
  if (value.kind === "known") return { ...value, text: trim(value.text).replaceAll("\0", "") };
  if (value.kind === "glob") return { ...value, pattern: trim(value.pattern) };
  const suffix = trim(value.suffix);
  const prefix = suffix ? value.prefix : trim(value.prefix);
  return { ...value, prefix, suffix, ifUnset: value.ifUnset && trim(value.ifUnset) };
}

/** Expands the words of one command. An expansion can assign, so the state may move on. */
export class Expander {
  /** It ran a command, whose status an assignment then takes. */
  substituted = false;
  /** The words are a loop's, so it is enough to know them without their order. */
  ignoresOrder = false;
  /** The words follow zsh's `noglob`. */
  keepsWildcards = false;

  constructor(
    public state: State,
    readonly frame: Frame,
  ) {}

  set(name: string, variable: Variable | undefined): void {
    this.state = { cwd: this.state.cwd, variables: this.state.variables.with(name, variable) };
  }

  /** A secret has been expanded, and under `set -x` the shell prints the result. */
  trace(what: string): void {
    const { analysis, trail } = this.frame;
    if (mayBeOn(this.state, "xtrace")) analysis.act("show-secrets", `\`set -x\` prints ${what}`, trail);
  }

  unreadable(cause: string): void {
    const { analysis, trail } = this.frame;
    analysis.act(
      "unreadable",
      trail.invocation?.concealed ? "part of the command is known only at run time" : cause,
      trail,
    );
  }

  /**
   * After an error in an expansion or assignment, a subshell ends. Any other bash goes on at the next line, and zsh
   * after the `eval` or `source` that it is in.
   */
  mayAbort(): void {
    const { process, analysis } = this.frame;
    process.aborted = union(process.aborted, [this.state], analysis);
    this.mayExit();
  }

  mayExit(): void {
    jump(this.frame.process.exits, [this.state], false, this.frame.analysis);
  }

  /** Under `set -u`, reading a variable that is not set ends the shell. */
  needs(values: readonly Value[] | undefined): void {
    if (isSet(values, false, this) === true || !mayBeOn(this.state, "nounset")) return;
    if (this.frame.zsh) this.mayAbort();
    else this.mayExit();
  }

  get files(): Files {
    return new Files(this.frame.analysis, this.frame.trail, this.state.cwd);
  }

  get separators(): string | undefined {
    const own = this.state.variables.own("IFS")?.values[0];
    return own ? textOf(own) : DEFAULT_SEPARATORS;
  }

  /** The arguments that a word becomes. */
  fields({ parts }: Pick<Bash.Word, "parts">, { inArray = false } = {}): Value[] {
    const { trail, analysis, zsh } = this.frame;
    this.chargeText(parts);
    const fields = zsh ? zsh.fields(parts, inArray, this) : this.expandWord(parts, inArray);
    return trail.nested ? fields.map((field) => analysis.marks.valueOf(field)) : fields;
  }

  private expandWord(parts: Parts, inArray: boolean): Value[] {
    const [only] = parts;
    if (parts.length === 1 && only?.kind === "text" && (only.quoted || PLAIN_WORD.test(only.text)))
      return [known(only.text)];
    return expandBraces(parts, this.frame.analysis).flatMap((word) => {
      if (!word) {
        this.unreadable("braces put an expansion together");
        return UNKNOWN_WORDS;
      }
      const fields = new Fields(this.separators, !isOn(this.state, "noglob"));
      const first = word[0];
      const looksAssigned =
        !inArray && word === parts && first?.kind === "text" && /^[A-Za-z_]\w*\+?=/.test(first.text);
      this.addParts(word, fields, looksAssigned ? "name=value" : "start", false);
      const words = fields.finish().flatMap((field) => this.withSurprises(field));
      return word !== parts && parts.some(misleadsBraces) ? withOrigin(UNKNOWN_WORDS, anyOf(words).origin) : words;
    });
  }

  /** A glob may also match dot files, or a file whose name a program would take for an option. */
  withSurprises(field: Value): Value[] {
    // Under `nullglob`, the text around a wildcard goes with it.
    if (field.kind === "unknown" && field.splits && mayBeOn(this.state, "nullglob"))
      return [{ ...field, prefix: "", suffix: "" }];
    if (field.kind !== "glob" || field.source !== "shell") return [field];
    if (mayBeOn(this.state, "failglob")) this.mayAbort();
    const fields: Value[] = [mayBeOn(this.state, "nullglob") ? { ...field, optional: true } : field];
    if (mayBeOn(this.state, "dotglob") || this.state.variables.own("GLOBIGNORE")) {
      fields.push({ ...field, pattern: field.pattern.replace(/(^|\/)(?=\*[^/]*$)/, "$1.") });
    }
    const folder = /^[*?[!@+][^/]*$/.test(field.pattern) ? this.files.resolved(".") : undefined;
    const names =
      folder === undefined ? [] : this.frame.analysis.boundary.disk.names(folder).filter((name) => name[0] === "-");
    return names.length > 0 ? [...names.filter(nameMatcher(field.pattern, false)).map(known), ...fields] : fields;
  }

  private addParts(parts: Parts, fields: Fields, tildes: Tildes, splitsText: boolean): void {
    for (const [index, part] of parts.entries()) {
      if (part.kind === "parameter") this.addParameter(part, fields, parts, splitsText);
      else if (part.kind !== "text") {
        const value = this.substitute(part);
        if (part.kind === "process" || part.quoted) fields.addQuoted(value);
        else fields.addSplit(value);
      } else if (part.quoted) fields.addQuoted(known(part.text));
      else {
        for (const piece of this.tildePieces(part.text, index, parts.length, tildes)) {
          if (typeof piece !== "string") fields.addQuoted(piece);
          else if (splitsText) fields.addSplit(known(piece));
          else fields.addBare(known(piece));
        }
      }
    }
  }

  private addParameter(part: Bash.ParameterPart, fields: Fields, word: Parts, isOperand: boolean): void {
    const { values: all, joins, operand } = expandParameter(part, this);
    const isAlone = word.length === 1 && !isOperand;
    // Between the same quotes as `$@`, bash 5.2 splits what an operator makes of `$*`.
    if (part.quoted && (part.operator || part.prefix) && listSign(part) === "*" && word.some(keepsElements)) {
      fields.addQuoted(withOrigin(UNKNOWN_WORDS, anyOf(all).origin));
      return;
    }
    // The text around a list joins its first and last elements, whichever those are.
    const isSeveral = all.length > 1 || (all[0]?.kind === "glob" && listSign(part) && !(part.quoted && joins));
    const isBlurred = !isAlone && isSeveral && [all[0], all.at(-1)].some((end) => end && splits(end));
    const listed = isBlurred ? [withOrigin(UNKNOWN_WORDS, anyOf(all).origin)] : all;
    const values = part.quoted || listed.length < 2 ? listed : this.beforeSplitting(listed, part);
    if (part.quoted && (operand || joins)) fields.addQuoted(this.joined(values));
    if (operand) this.addParts(operand, fields, "start", true);
    if (part.quoted && joins) return;
    this.frame.analysis.spend(values.length / 5);
    if (part.quoted && (part.operator || values.length === 0)) fields.addEmptyList();
    for (const [index, value] of values.entries()) {
      this.charge(value);
      if (index > 0) fields.endWord();
      if (part.quoted) fields.addElement(value);
      else fields.addSplit(value);
    }
  }

  /** An unquoted list is joined and then split, which shows only under an unusual `IFS`. */
  private beforeSplitting(values: readonly Value[], { operator, prefix }: Bash.ParameterPart): readonly Value[] {
    const { separators = " " } = this;
    // With no separators, bash 5.2 runs the results of some operators together, with its own markers left in.
    if (separators === "") return operator || prefix ? [withOrigin(UNKNOWN_WORDS, anyOf(values).origin)] : values;
    return /^\s*$/.test(separators) ? values : [this.joined(values)];
  }

  /** A loop or a function can expand one long word many times. */
  private chargeText(parts: Parts): void {
    let length = 0;
    for (const part of parts) length += 20 + (part.kind === "text" ? part.text.length : 0);
    if (length > SHORT_WORD) this.frame.analysis.spend(length / 200);
  }

  charge(value: Value): void {
    const length =
      value.kind === "known"
        ? value.text.length
        : value.kind === "glob"
          ? value.pattern.length
          : value.prefix.length + value.suffix.length;
    this.frame.analysis.spend(length > MAX_VALUE_LENGTH ? Number.POSITIVE_INFINITY : 0.05 + length / 200);
  }

  /** The list as one word. `mayUseSpace` is for the places where bash may pass over `IFS`. */
  joined(values: readonly Value[], mayUseSpace = false): Value {
    const separator = values.length > 1 ? this.separators?.slice(0, 1) : " ";
    if (separator === undefined || (mayUseSpace && separator !== " ")) return withOrigin(UNKNOWN, anyOf(values).origin);
    const joined = values.length === 1 && values[0] ? values[0] : joinWith(values, separator);
    this.charge(joined);
    return joined.kind === "unknown" ? { ...joined, splits: false } : joined;
  }

  /** Unquoted text, with each tilde that expands replaced by its folder. */
  private tildePieces(text: string, index: number, partCount: number, tildes: Tildes): (string | Value)[] {
    if (tildes === "none" || !text.includes("~")) return [text];
    const first = index > 0 ? "[]" : tildes === "name=value" ? "^\\w+\\+?=" : "^";
    const start = tildes === "start" ? first : `${first}|:`;
    const end = index === partCount - 1 ? "[/:]|$" : "[/:]";
    const pieces = text.split(new RegExp(`(?<=${start})~([\\w.+-]{0,64})(?=${end})`));
    return pieces.map((piece, at) => (at % 2 === 0 ? piece : this.tilde(piece))).filter((piece) => piece !== "");
  }

  tilde(user: string): Value {
    const name = user === "" ? "HOME" : user === "+" ? "PWD" : user === "-" ? "OLDPWD" : undefined;
    if (name) return lookUp(name, this)?.values[0] ?? known(this.frame.analysis.machine.home);
    const { home, platform } = this.frame.analysis.machine;
    if (/^[-+]?\d/.test(user)) return UNKNOWN;
    if (home.endsWith(`/${user}`)) return known(home);
    if (user === "root") return known("/root");
    const usual = `${platform === "darwin" ? "/Users" : "/home"}/${user}`;
    // Without that folder, the user's home is elsewhere, or there is no such user and the word stays as written.
    return this.files.isDirectory(usual) ? known(usual) : { ...UNKNOWN, ifUnset: usual };
  }

  /** The one value of text that is neither split nor globbed, such as an assignment or a heredoc. */
  value(parts: Parts, tildes: Tildes = "none"): Value {
    const { trail, analysis, zsh } = this.frame;
    this.chargeText(parts);
    const value = zsh ? zsh.value(parts, tildes, this) : this.expandText(parts, tildes);
    return trail.nested ? analysis.marks.valueOf(value) : value;
  }

  private expandText(parts: Parts, tildes: Tildes): Value {
    let value: Value = known("");
    // A variable may be split later, and then the text around a list of matches joins only its ends.
    const isJoined = tildes === "assignment" && parts.length > 1;
    const add = (piece: Value) =>
      concatTwo(value, isJoined && piece.kind === "glob" && piece.several ? { ...piece, optional: true } : piece);
    for (const [index, part] of parts.entries()) {
      if (part.kind === "parameter") {
        const { values, operand, joins } = expandParameter(part, this);
        const mayUseSpace = !joins || tildes !== "assignment" || (!part.quoted && this.separators === "");
        value = add(operand ? this.value(operand, "start") : this.joined(values, mayUseSpace));
      } else if (part.kind !== "text") value = add(this.substitute(part));
      else if (part.quoted || tildes === "none") value = concatTwo(value, known(part.text));
      else value = concatTwo(value, joinWith(this.tildePieces(part.text, index, parts.length, tildes), ""));
    }
    return value;
  }

  /** A pattern with its quoted characters escaped, if it is known. */
  pattern(parts: Parts): string | undefined {
    const pieces = parts.map((part, index) => {
      const value = this.value([part], index === 0 ? "start" : "none");
      if (value.kind !== "known") return undefined;
      return "quoted" in part && part.quoted ? escapeGlob(value.text) : value.text;
    });
    return pieces.includes(undefined) ? undefined : pieces.join("");
  }

  substitute(part: Exclude<Bash.Part, Bash.TextPart | Bash.ParameterPart>): Value {
    if (part.kind === "arithmetic") {
      evaluateArithmetic(this.value(part.expression), this);
      return NUMBER;
    }
    const { heredocsOpened } = this.frame.descriptors;
    const takesInput = part.kind === "process" && part.direction === ">";
    const { output } = runSubshell(
      part.body,
      [this.state],
      takesInput ? frameWith(this.frame, { input: { stream: UNKNOWN_STREAM } }) : this.frame,
      { substitution: true },
    );
    this.substituted = true;
    // Bash 5.2 prints a substitution and reads it again, which can fail where a heredoc stands among other commands.
    if (part.body.kind !== "simple" && this.frame.descriptors.heredocsOpened > heredocsOpened) this.mayAbort();
    if (takesInput) {
      this.frame.output.push(looseOutput([output]));
      return PIPE_PATH;
    }
    if (part.kind === "command" && output.origin?.secret) this.trace("what a command's output is replaced with");
    withhold(output.origin);
    if (part.kind === "process")
      return { ...(part.direction === "=" ? TEMP_PATH : PIPE_PATH), origin: { ...output.origin, pipe: output } };
    // zsh keeps a NUL, which splits words or cuts an argument short.
    if (this.frame.zsh && output.kind === "text" && display(output.value).includes("\0"))
      return withOrigin(UNKNOWN, output.origin);
    return withOrigin(this.captured(output), output.origin);
  }

  private captured(output: Stream): Value {
    if (output.kind !== "lines") {
      // What a file holds when the command is judged is not what it need hold when the command runs.
      if (output.kind === "text") return trimLineBreaks(output.value);
      const contents = contentsOf(output, this.files);
      if (contents.origin?.job) return trimLineBreaks(contents);
      return withOrigin(
        UNKNOWN,
        contents.origin?.download ? { download: true, loopback: contents.origin.loopback } : pidFileOrigin(output),
      );
    }
    const filled = output.lines.filter((line) => textOf(line) !== "");
    // Process ids stay what they are, whichever of them come.
    if (filled.some(({ origin }) => origin?.processes)) return optionalLine(filled.reduce(either));
    const lines = output.lines.map(optionalLine);
    const patterns = lines.flatMap((line) => (line.kind === "glob" ? line.pattern : []));
    const [first] = lines;
    if (first?.kind !== "glob" || patterns.length < lines.length) return UNKNOWN;
    // An empty line ends a word, unless it comes last.
    if (lines.length > 1 && patterns.includes("")) return UNKNOWN;
    if (lines.length === 1) return first;
    const distinct = [...new Set(patterns)];
    // Only a pattern with a star also matches several of its lines.
    if (distinct.length === 1 && !/(?<!\\)\*(?!\()/.test(first.pattern)) distinct.push(first.pattern);
    const filters = new Map(lines.flatMap((line) => (line.kind === "glob" ? [...(line.filters ?? [])] : [])));
    const isFiltered = filters.size > 0 && new Set(patterns).size === patterns.length;
    return { ...first, source: "search", pattern: distinct.join("\n"), filters: isFiltered ? filters : undefined };
  }
}
