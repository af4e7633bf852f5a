import type { Bash } from "../../../../parser/index.ts";
import {
  display,
  escapeGlob,
  joinWith,
  known,
  NUMBER,
  prefixOf,
  textOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import { UNSET, type Variable } from "../../../evaluate/index.ts";
import { assignScalar } from "../assign.ts";
import type { Expander } from "../expand.ts";
import { DEFAULT_SEPARATORS, optionalLine } from "../fields.ts";
import {
  absentValue,
  asAnyNumber,
  changeCase,
  defaulting,
  type Expansion,
  elementsOf,
  expandParameter,
  isWhole,
  listSign,
  lookUp,
  splits,
  transformed,
  valuesOf,
} from "../parameters.ts";
import { mayBeOn } from "../state.ts";
import { rewrite } from "../trimming.ts";
import { modified } from "./modifiers.ts";
import { anyWords, splitAtText, splitWords, unlessEmpty } from "./splitting.ts";
import { subscripted } from "./subscripts.ts";

/** A list, or text as its one value. */
interface Expanded {
  readonly values: readonly Value[];
  readonly isList: boolean;
}

const textOnly = (value: Value): Expanded => ({ values: [value], isList: false });
const flagsOf = (part: Bash.ParameterPart): string => part.zsh?.flags ?? "";
const keepsElements = (part: Bash.ParameterPart): boolean =>
  part.name === "@" || isWhole(part.subscript) === "@" || flagsOf(part).includes("@");
const bareTextOf = (parts: readonly Bash.Part[] = []): string =>
  parts.map((part) => (part.kind === "text" && !part.quoted ? part.text : "\0")).join("");

/** Whether an operand is sure to be one word that is no pattern. */
const isPlainText = (operand: readonly Bash.Part[] = []): boolean =>
  operand.every((part) => part.kind === "text" && (part.quoted || !/[*?[]/.test(part.text)));

function innerOf([part]: readonly Bash.Part[], expander: Expander): Variable {
  if (!part || part.kind === "text") return { values: [known(part?.text ?? "")] };
  const isQuoted = "quoted" in part && part.quoted;
  if (part.kind !== "parameter") {
    const value = expander.substitute(part);
    if (isQuoted || part.kind !== "command") return { values: [value] };
    // One word may count as text, whose subscripts are its characters.
    const words = splitWords(value, expander).flatMap(unlessEmpty);
    return words.length > 1 ? { values: words, array: "indexed" } : { values: anyWords([value]), array: "sparse" };
  }
  const { values, joins, operand } = expandParameter(part, expander);
  if (operand) {
    const value = expander.value(operand, "start");
    return isPlainText(operand) ? { values: [value] } : { values: anyWords([value]), array: "sparse" };
  }
  if (joins) return { values: [values[0] ?? known("")] };
  const kept = values.flatMap(unlessEmpty);
  return kept.length > 1 && (!isQuoted || kept.length === values.length)
    ? { values: kept, array: "indexed" }
    : { values: anyWords(values), array: "sparse" };
}

function wholeVariable({ name, zsh }: Bash.ParameterPart, expander: Expander): Variable | undefined {
  if (zsh?.inner) return innerOf(zsh.inner, expander);
  if (name === "") return UNSET;
  if (!/^(?:[@*#]|0*[1-9]\d*)$/.test(name)) return lookUp(name, expander);
  const values = valuesOf(name, undefined, expander);
  return values && { values, array: /[@*]/.test(name) ? "indexed" : undefined };
}

/** What an expansion starts from. Undefined if that is not in the environment that we were given. */
function variableOf(part: Bash.ParameterPart, expander: Expander): Variable | undefined {
  const { name, subscript } = part;
  const whole = wholeVariable(part, expander);
  expander.frame.analysis.spend(0.8 + (whole?.values.length ?? 0) / 20);
  if (!subscript || isWhole(subscript)) return whole;
  const picked = subscripted(whole ?? UNSET, subscript, expander);
  // With these flags, an element that is not there is an empty list.
  const mayBeEmptyList = /[@^=]/.test(name + flagsOf(part)) && !picked.array && !prefixOf(picked.values[0] ?? UNKNOWN);
  return whole && (mayBeEmptyList ? { values: anyWords(picked.values), array: "indexed" } : picked);
}

/** A pattern with its literal characters escaped, if it is known. What a variable holds is literal. */
function patternOf(parts: readonly Bash.Part[], expander: Expander): string | undefined {
  const bare = bareTextOf(parts);
  const pieces = parts.map((part) => {
    const text = textOf(expander.value([part]));
    if (part.kind === "parameter" && (flagsOf(part).includes("~") || part.operand)) return undefined;
    return text === undefined || (part.kind === "text" && !part.quoted) ? text : escapeGlob(text);
  });
  if (/[[()]/.test(bare)) expander.mayAbort();
  const special = mayBeOn(expander.state, "extendedglob") ? /[()|<#^~]/ : /[()|<]|^~/;
  return pieces.includes(undefined) || special.test(bare) ? undefined : pieces.join("");
}

/** `#`, `%`, `/` and the filter `:#`. */
function rewritten(part: Bash.ParameterPart, { values, isList }: Expanded, expander: Expander): readonly Value[] {
  const { operator = "", operand = [], replacement = [] } = part;
  const written = patternOf(operand, expander);
  const replaced = expander.value(replacement);
  if (operator === ":#")
    return isList ? values.map(optionalLine).map(asAnyNumber) : [withOrigin(UNKNOWN, values[0]?.origin)];
  const isAnchored = operator[0] === "/" && (written === "" || /^[#%]/.test(written ?? ""));
  const pattern = isAnchored || flagsOf(part).includes("M") ? undefined : written;
  const text = /^[~=]/.test(bareTextOf(replacement)) || textOf(replaced)?.includes("\\") ? undefined : textOf(replaced);
  return values.map((value) => withOrigin(rewrite(value, operator, pattern, text), replaced.origin));
}

function mayBeList(part: Bash.Part, expander: Expander): boolean {
  if (part.kind === "text") return !isPlainText([part]);
  if (part.kind !== "parameter") return part.kind === "command" && !part.quoted;
  const { operand, zsh, name, quoted } = part;
  if (listSign(part) || operand || zsh?.inner || zsh?.splitAt !== undefined || zsh?.flags) return true;
  return !quoted && lookUp(name, expander)?.array !== undefined;
}

/** `-`, `=`, `?` and `+`. The operand is returned only where it stands as it is written. */
function defaulted(part: Bash.ParameterPart, found: Expanded | undefined, expander: Expander): Expanded | Expansion {
  const { operator = "", operand = [], prefix, zsh } = part;
  if (bareTextOf(operand).includes("(")) expander.unreadable("a default may end in the qualifiers of a pattern");
  // A default may be a pattern without a match.
  if (/[*?[]/.test(bareTextOf(operand))) expander.mayAbort();
  // An empty array is set, and whether it counts as empty depends on where it stands.
  const isUnclear = found?.isList && found.values.every((value) => textOf(value) === "");
  const given = isUnclear && (found.values.length > 0 || operator[0] !== ":") ? anyWords([]) : found?.values;
  const isSetEmpty = operator === "+" && found?.isList && found.values.length === 0;
  const result = defaulting(part, isSetEmpty ? [known("")] : given, expander);
  if (operator.endsWith("+") && !result.operand && result.values.every((value) => textOf(value) === ""))
    return textOnly(known(""));
  if (found && result.values === found.values) return found;
  // What is assigned here has been split and joined again.
  const [assigned] = operator.endsWith("=") && operand.some((one) => mayBeList(one, expander)) ? result.values : [];
  if (assigned && (/\s/.test(display(assigned)) || expander.separators !== DEFAULT_SEPARATORS)) {
    assignScalar(part.name, withOrigin(UNKNOWN, assigned.origin), expander);
    return textOnly(withOrigin(UNKNOWN, assigned.origin));
  }
  const staysAsWritten =
    !prefix && !/[^@]/.test(flagsOf(part)) && zsh?.splitAt === undefined && zsh?.joinWith === undefined;
  if (result.operand && staysAsWritten) return result;
  const values = result.operand ? [expander.value(operand, "start")] : result.values;
  const isSeveral =
    (result.operand ? flagsOf(part).includes("=") : found?.isList) ||
    (!/[=?]/.test(operator) && operand.some((one) => mayBeList(one, expander)));
  return isSeveral ? { values: anyWords(values), isList: true } : textOnly(values[0] ?? known(""));
}

function joined({ values }: Expanded, { zsh }: Bash.ParameterPart, expander: Expander): Expanded {
  const value = zsh?.joinWith === undefined ? expander.joined(values) : joinWith(values, zsh.joinWith);
  const isExact = !values.some(splits) || zsh?.joinWith === undefined;
  return textOnly(isExact ? value : withOrigin(UNKNOWN, value.origin));
}

/** Applies `change` to each element, of which one may stand for any number. */
function eachChanged({ values, isList }: Expanded, change: (all: readonly Value[]) => readonly Value[]): Expanded {
  const changed = change(values);
  const isLoose = isList && values.some(splits);
  return {
    values: isLoose ? changed.map((one) => (one.kind === "known" ? optionalLine(one) : asAnyNumber(one))) : changed,
    isList,
  };
}

/** The flags that apply after the operator, in the manual's order. */
function withFlags(given: Expanded, part: Bash.ParameterPart, expander: Expander): Expanded {
  const flags = flagsOf(part);
  const { splitAt, joinWith: joiner } = part.zsh ?? {};
  const isSplit = splitAt !== undefined || flags.includes("=");
  let result = given.isList && (isSplit || joiner !== undefined) ? joined(given, part, expander) : given;
  if (isSplit) {
    const [text = known("")] = result.values;
    expander.frame.analysis.spend(display(text).length / 2);
    const words = splitAt === undefined ? splitWords(text, expander) : splitAtText(text, splitAt);
    // Which empty words stay depends on the quotes and on `@`, and whether an array is joined first on `IFS` too.
    const mayStayApart = given.isList && (keepsElements(part) || expander.separators !== DEFAULT_SEPARATORS);
    const mayKeepEmpty = part.quoted && !flags.includes("@") && words.some((word) => textOf(word) === "");
    const values = mayStayApart || mayKeepEmpty ? anyWords([text]) : words;
    result = values.length > 0 ? { values, isList: true } : textOnly(known(""));
  }
  const letterCase = /[UL](?!.*[UL])/.exec(flags)?.[0];
  if (letterCase)
    result = eachChanged(result, (all) => all.map((one) => changeCase(one, letterCase === "U" ? "^^" : ",,", false)));
  if (flags.includes("q") && result.values.length === 0) result = { values: anyWords([]), isList: true };
  if (/[CqQ%k]/.test(flags)) result = eachChanged(result, (all) => all.map((one) => withOrigin(UNKNOWN, one.origin)));
  const isReordered = result.isList && /[oOniuk]/.test(flags);
  return isReordered
    ? { values: elementsOf({ values: result.values, array: "sparse" }, expander), isList: true }
    : result;
}

/** With `~`, what a variable holds is a pattern, and a pattern's qualifiers can hold code. */
function checkPattern({ values }: Expanded, expander: Expander): void {
  if (values.some((value) => /[(<\\]/.test(textOf(value) ?? "(")))
    expander.unreadable("text is made a pattern, whose qualifiers can hold code");
}

export function expansionOf(part: Bash.ParameterPart, expander: Expander): Expansion {
  const { operator = "", prefix, quoted, zsh } = part;
  const variable = variableOf(part, expander);
  if (prefix === "+") return { values: [NUMBER], joins: true };
  const found = variable && { values: elementsOf(variable, expander), isList: variable.array !== undefined };
  const splitsOddly = flagsOf(part).includes("=") && expander.separators !== DEFAULT_SEPARATORS;
  const keepsList = !quoted || prefix === "#" || keepsElements(part) || splitsOddly;
  let result: Expanded;
  if (/^:?[-=?+]$/.test(operator)) {
    const outcome = defaulted(part, found?.isList && !keepsList ? joined(found, part, expander) : found, expander);
    if (!("isList" in outcome)) return outcome;
    result = outcome;
  } else {
    if (!found?.isList || found.values.length > 0) expander.needs(found?.values);
    const absent = absentValue(expander);
    const isList = listSign(part) === "@";
    result = found ?? { values: [{ ...absent, splits: isList }], isList };
    // Modifiers may pass over what is not set.
    if (!result.isList && result.values.length === 0) result = textOnly(zsh?.modifiers.length ? absent : known(""));
    const { isList: countsElements } = result;
    if (operator === ":") result = eachChanged(result, (all) => transformed(part, all, countsElements, expander));
    if (result.isList && !keepsList) result = joined(result, part, expander);
    const before = result;
    if (operator && operator !== ":") result = eachChanged(result, () => rewritten(part, before, expander));
    if (zsh?.modifiers.length)
      result = eachChanged(result, (all) => all.map((value) => modified(value, zsh.modifiers, expander)));
  }
  if (prefix === "#") {
    const isCounted = result.isList && !result.values.some(splits) && !flagsOf(part);
    return { values: [isCounted ? known(String(result.values.length)) : NUMBER], joins: true };
  }
  result = withFlags(result, part, expander);
  if (flagsOf(part).includes("~")) checkPattern(result, expander);
  return { values: result.values, joins: !result.isList };
}
