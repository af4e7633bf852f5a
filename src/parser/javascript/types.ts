const STRING = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\x60(?:[^\x60\\]|\\.)*\x60?`;
const TYPE_NAME = String.raw`(?:string|number|boolean|any|unknown|void|const|[A-Z][\w.]{0,60})\b`;
const ARGUMENTS = String.raw`<[\w ,.|<>[\]]{1,100}>`;
const TYPE = String.raw`${TYPE_NAME}(?:${ARGUMENTS})?(?:\[\]){0,3}(?: ?\| ?\w{1,60}){0,4}`;

const ANNOTATION = [
  String.raw`(?<=\b(?:const|let|var) [\w$]{1,60}):[^=;\n]{1,200}(?==)`,
  String.raw`(?<=[(,] ?[\w$]{1,60})\??: ?${TYPE}(?= ?[,)=])`,
  String.raw`(?<=\)): ?${TYPE}(?= ?(?:\{|=>))`,
  ` (?:as|satisfies) ${TYPE}(?! from)`,
  String.raw`(?<=[\w)\]])!(?=[.,;)])`,
  String.raw`(?<=\w)${ARGUMENTS}(?=\()`,
].join("|");

/**
 * Removes the common TypeScript annotations, at which the JavaScript grammar loses variables and whole functions.
 * It is a guess, so it can reveal harm but cannot prove code harmless.
 */
export const withoutTypes = (source: string): string =>
  source.replace(new RegExp(`(${STRING})|${ANNOTATION}`, "gs"), "$1");
