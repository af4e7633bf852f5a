import type { Family } from "../core/index.ts";
import { awks } from "./awk.ts";
import { greps } from "./grep.ts";
import { printing } from "./printing.ts";
import { streamEditors } from "./sed.ts";

export const textFamilies: Readonly<Record<string, Family>> = {
  "Printing text": printing,
  grep: greps,
  "Stream editors": streamEditors,
  awk: awks,
};
