import type { Family } from "../core/index.ts";
import { awks } from "./awk.ts";
import { codeSearch } from "./code-search.ts";
import { comparing } from "./comparing.ts";
import { editors } from "./editors.ts";
import { encoding } from "./encoding.ts";
import { greps } from "./grep.ts";
import { pagers } from "./pagers.ts";
import { patching } from "./patching.ts";
import { printing } from "./printing.ts";
import { streamEditors } from "./sed.ts";
import { sorting } from "./sorting.ts";
import { structured } from "./structured.ts";

export const textFamilies: Readonly<Record<string, Family>> = {
  "Printing text": printing,
  grep: greps,
  "Stream editors": streamEditors,
  awk: awks,
  "Code search": codeSearch,
  "Sorting and selecting text": sorting,
  "Encodings and dumps": encoding,
  "Comparing files": comparing,
  "Patching files": patching,
  "Pagers and manuals": pagers,
  Editors: editors,
  "Structured text and calculators": structured,
};
