import type { Judgement } from "./judged-effect.ts";

/** Anything shorter would be found in ordinary words. */
const MIN_LENGTH = 4;

/** Puts each variable's name in the place of its secret value, since the agent reads the decision. */
export function concealed(judgements: Judgement[], values: ReadonlyMap<string, string>): Judgement[] {
  if (values.size === 0) return judgements;
  // A path may have lost some of the slashes, and a long text its end.
  const pieces = [...values]
    .flatMap(([text, name]) => [text, ...text.split(/[/\s]+/)].map((piece) => [piece, `$${name}`] as const))
    .filter(([piece]) => piece.length >= MIN_LENGTH);
  const hidePiece = (text: string, [piece, name]: readonly [string, string]): string => {
    const whole = text.split(piece).join(name);
    const at = whole.lastIndexOf(piece.slice(0, MIN_LENGTH));
    const end = whole.indexOf("…", at);
    return at >= 0 && end > at && piece.startsWith(whole.slice(at, end))
      ? whole.slice(0, at) + name + whole.slice(end)
      : whole;
  };
  const hide = (text: string): string => pieces.reduce(hidePiece, text);
  const unlessRevealing = <Part>(part: Part): Part | undefined => {
    const text = JSON.stringify(part) ?? "";
    return hide(text) === text ? part : undefined;
  };
  return judgements.map((judgement) => {
    const { path, reason, via, suggestion, remember } = judgement.effect;
    const effect = {
      ...judgement.effect,
      path: path && hide(path),
      reason: hide(reason),
      via: via.map(hide),
      suggestion: unlessRevealing(suggestion),
      remember: unlessRevealing(remember),
    };
    return { ...judgement, effect };
  });
}
