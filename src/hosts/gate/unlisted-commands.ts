import { isCatalogued } from "../../policy/index.ts";
import type { Input } from "./input.ts";
import { type Reading, readShellCall } from "./shell-tools.ts";

const NAMES_A_SHELL = /shell|bash|terminal|exec|command/i;

/** The first word of each statement that has arguments, after any assignments. `x = 1` and `f (x)` are other languages. */
const PROGRAM =
  /(?:^|[;&|\n]|\$\()[ \t(]{0,20}(?:(?:then|do|else|\w{1,60}=\S{0,200}) ){0,8}["'\\]?([\w.~/+-]{1,200})["']?[ \t]{1,20}[^\s=(]/g;

/** Programs whose names as often start a line of another language, or an order in plain words. They need an option or a path. */
const AMBIGUOUS =
  /^(?:let|import|export|set|return|print|select|show|view|open|play|say|go|help|test|type|write|start|time|watch|kill)$/;
const OPTION_OR_PATH = /\s(?:--?[a-z\d]|~|\.{0,2}\/\w)/;
const PATH_OR_CMDLET = /^(?:\.{1,2}\/|~\/|\/.*bin\/|[A-Z][a-z]+-[A-Z]\w+$)/;

function isShellText(text: string): boolean {
  const hasShellWords = OPTION_OR_PATH.test(text);
  for (const [, word = ""] of text.matchAll(PROGRAM))
    if (PATH_OR_CMDLET.test(word) || ((hasShellWords || !AMBIGUOUS.test(word)) && isCatalogued(word))) return true;
  return false;
}

const lineOf = (words: unknown[]): string =>
  words
    .flat()
    .filter((word) => typeof word === "string")
    .join(" ");

/**
 * The command of a tool that is not listed, if its name or the text shows that it has one. Many tools have a `command`
 * that is only a verb of their own, such as `pause`.
 */
export function readUnlistedCommand(tool: string, input: Input): Reading | undefined {
  const several = [input.named("commands")].flat().filter((text) => typeof text === "string");
  // Each runs by itself, so a quote that one leaves open must not swallow the next.
  if (several.some(isShellText))
    return { operations: several.map((text) => ({ kind: "argv", argv: ["bash", "-c", text] })) };
  const given = input.bare === undefined ? input.values("command") : [input.bare];
  const hasCommand =
    (NAMES_A_SHELL.test(tool) && typeof input.named("command") === "string") ||
    given.some((command) => isShellText(lineOf([command, ...input.values("arguments")])));
  return hasCommand ? readShellCall(input) : undefined;
}
