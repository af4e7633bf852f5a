import { lower } from "../lower.ts";
import type { ZshSyntax } from "../source.ts";
import { readParameter } from "./parameters.ts";
import { ZshScanner } from "./scanner.ts";
import {
  checkContinuation,
  checkEnclosed,
  checkEscapes,
  checkWord,
  readRedirectOperator,
  readWordPart,
} from "./words.ts";

export { readModifiers } from "./modifiers.ts";
export { isReserved } from "./scanner.ts";

export const ZSH_SYNTAX: ZshSyntax = {
  readCommands: (source, inParentheses) => lower(new ZshScanner(source, inParentheses).scan()),
  readParameter,
  readWordPart,
  readRedirectOperator,
  checkContinuation,
  checkWord,
  checkEnclosed,
  checkEscapes,
};
