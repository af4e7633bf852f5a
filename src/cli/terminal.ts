import { styleText } from "node:util";
import { printable, type Verdict } from "../policy/index.ts";

type Style = Parameters<typeof styleText>[0];

export const VERDICT_COLOURS = { allow: "green", ask: "yellow", deny: "red" } as const satisfies Record<Verdict, Style>;

/** Colour goes only to a terminal that wants it. */
export const paint = (style: Style, text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

const asEscapes = (text: string): string =>
  text
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");

/** One line of JSON. `JSON.stringify` leaves direction marks and some control characters raw, so those are escaped. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(value).replace(/[^ -~]/gu, (character) =>
    printable(character) === character ? character : asEscapes(character),
  );
  process.stdout.write(`${json}\n`);
}
