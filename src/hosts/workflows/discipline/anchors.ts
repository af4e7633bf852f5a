import type { Action } from "./action.ts";
import { fieldTexts, linesWritten } from "./content.ts";
import type { Objection } from "./gate.ts";

/** `12#AB| text`. Tools differ in how they make the id, so the line's number and text are what is checked. */
const ANCHORED = /^(\d+)#[A-Za-z\d]{2,4}(?:$|[|:] ?(.*))/;

export function anchorObjection(action: Action, name: string, text: string): Objection | undefined {
  const lines = text.split("\n");
  const isForeign = (line: string) => ANCHORED.test(line) && !lines.includes(line);
  const cited = [...fieldTexts(action.call.input, "anchor"), ...fieldTexts(action.call.input, "old")];
  for (const anchored of cited.flatMap((one) => one.split("\n")).filter(isForeign)) {
    const [, number, body] = ANCHORED.exec(anchored) ?? [];
    const line = lines[Number(number) - 1];
    if (line !== undefined && (body === undefined || body.trim() === line.trim())) continue;
    return {
      reason: `The anchor for line ${number} does not match ${name} as it is now.`,
      advice: "Read the file again, and take the anchors from that.",
    };
  }
  const written = linesWritten(action).filter((line) => line !== "");
  if (cited.some((one) => ANCHORED.test(one)) || written.length < 2 || !written.every(isForeign)) return undefined;
  return {
    reason: `The new text for ${name} has LINE#ID anchors, which are not part of the file.`,
    advice: "Send the lines without them.",
  };
}
