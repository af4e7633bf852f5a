import { inlineReader } from "../script/findings.ts";
import { perl } from "./perl.ts";
import { php } from "./php.ts";
import { ruby } from "./ruby.ts";
import { scanOneLiner } from "./scan.ts";

export { runExpect } from "./expect.ts";
export const runPerl = inlineReader(perl, scanOneLiner);
export const runRuby = inlineReader(ruby, scanOneLiner);
export const runPhp = inlineReader(php, scanOneLiner);
