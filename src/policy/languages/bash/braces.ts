import type { Bash } from "../../../parser/index.ts";
import type { Analysis } from "../../evaluate/index.ts";

type Parts = readonly Bash.Part[];

/** A longer range stands for "some number" instead of being written out. */
const MAX_RANGE = 64;
const SOME_NUMBER: Bash.Part = { kind: "arithmetic", expression: [], quoted: true };
const RANGE = /^(?:([-+]?\d{1,18})\.\.([-+]?\d{1,18})|([A-Za-z])\.\.([A-Za-z]))(?:\.\.([-+]?\d{1,18}))?$/;

const bare = (text: string): Bash.Part => ({ kind: "text", text, quoted: false });
const bareText = (part: Bash.Part | undefined): string | undefined =>
  part?.kind === "text" && !part.quoted ? part.text : undefined;

export function range(text: string): Parts[] | undefined {
  const match = RANGE.exec(text);
  if (!match) return undefined;
  const [, fromDigits, toDigits = "", fromLetter = "", toLetter = "", by] = match;
  const [from, to] = fromDigits
    ? [Number(fromDigits), Number(toDigits)]
    : [fromLetter.charCodeAt(0), toLetter.charCodeAt(0)];
  const step = Math.abs(Number(by ?? 1)) || 1;
  const length = Math.floor(Math.abs(to - from) / step) + 1;
  if (length > MAX_RANGE) return [[SOME_NUMBER]];
  const padded = [fromDigits ?? "", toDigits].some((end) => /^-?0\d/.test(end));
  const width = padded ? Math.max(fromDigits?.length ?? 0, toDigits.length) : 0;
  return Array.from({ length }, (_, index) => {
    const at = from + Math.sign(to - from) * step * index;
    if (!fromDigits)
      return [{ kind: "text", text: String.fromCharCode(at), quoted: !/\w/.test(String.fromCharCode(at)) }];
    return [bare(at < 0 ? `-${String(-at).padStart(width - 1, "0")}` : String(at).padStart(width, "0"))];
  });
}

/** The positions of a group's commas and of its closing brace. As in bash, a `}` closes only after a `,` or `..`. */
function findGroup(atoms: Parts, open: number): number[] | undefined {
  const cuts: number[] = [];
  let level = 0;
  let separated = false;
  for (let index = open + 1; index < atoms.length; index++) {
    const text = bareText(atoms[index]);
    if (text === "{") level++;
    else if (text === "}" && level > 0) level--;
    else if (level > 0 || text === undefined) continue;
    else if (text === "}" && separated) return [...cuts, index];
    else if (text === ",") separated = cuts.push(index) > 0;
    else if (text.includes("..") && !(text.indexOf("..") === text.length - 2 && bareText(atoms[index + 1]) === "}"))
      separated = true;
  }
  return undefined;
}

function alternativesOf(atoms: Parts, open: number, cuts: readonly number[], analysis: Analysis): Parts[] {
  const inside = atoms.slice(open + 1, cuts.at(-1));
  if (inside.some((atom) => atom.kind === "text" && atom.text.includes(","))) {
    return cuts.flatMap((cut, index) => expandAtoms(atoms.slice((cuts[index - 1] ?? open) + 1, cut), analysis));
  }
  return (inside.length === 1 && range(bareText(inside[0]) ?? "")) || [[bare("{"), ...inside, bare("}")]];
}

function expandAtoms(atoms: Parts, analysis: Analysis): Parts[] {
  for (let open = 0; open < atoms.length; open++) {
    if (bareText(atoms[open]) !== "{" || (open === 0 && bareText(atoms[1]) === "}")) continue;
    analysis.spend((atoms.length - open) / 100);
    const cuts = findGroup(atoms, open);
    if (!cuts) continue;
    return analysis.deeper(() => {
      const before = atoms.slice(0, open);
      const middles = alternativesOf(atoms, open, cuts, analysis);
      const afters = expandAtoms(atoms.slice((cuts.at(-1) ?? 0) + 1), analysis);
      analysis.spend(middles.length * afters.length * (1 + atoms.length / 100));
      return middles.flatMap((middle) => afters.map((after) => [...before, ...middle, ...after]));
    });
  }
  return [atoms];
}

/** Brace expansion is textual, so `{$a,b}c` names the variable `ac`, and `{$,}a` the variable `a`. */
function rejoin(atoms: Parts): Parts | undefined {
  const parts: Bash.Part[] = [];
  for (const atom of atoms) {
    const last = parts.at(-1);
    const text = bareText(atom);
    if (bareText(last)?.endsWith("$")) return undefined;
    const letters = /^\w*/.exec(text ?? "")?.[0];
    if (text !== undefined && last?.kind === "text" && !last.quoted) parts[parts.length - 1] = bare(last.text + text);
    else if (letters && last?.kind === "parameter" && last.bare && !last.quoted && /^[A-Za-z_]/.test(last.name)) {
      parts[parts.length - 1] = { ...last, name: last.name + letters };
      if (text !== letters) parts.push(bare(text?.slice(letters.length) ?? ""));
    } else parts.push(atom);
  }
  return parts;
}

/** Whether bash may be wrong about which of the braces after this part are quoted. */
export const misleadsBraces = (part: Bash.Part): boolean =>
  part.kind === "command"
    ? part.hidesQuotes === true
    : part.kind === "parameter" && [...(part.operand ?? []), ...(part.replacement ?? [])].some(misleadsBraces);

/** The words that braces make of one word. An undefined one has an expansion that only the braces put together. */
export function expandBraces(parts: Parts, analysis: Analysis): (Parts | undefined)[] {
  if (!parts.some((part) => bareText(part)?.includes("{"))) return [parts];
  const atoms = parts.flatMap(
    (part) =>
      bareText(part)
        ?.split(/([{},])/)
        .filter(Boolean)
        .map(bare) ?? part,
  );
  const words = expandAtoms(atoms, analysis);
  return words[0] === atoms ? [parts] : words.map(rejoin);
}
