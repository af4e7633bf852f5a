import { type Call, display, type Stream, type Value } from "../../catalogue/core/index.ts";
import { perl } from "../one-liners/perl.ts";
import { php } from "../one-liners/php.ts";
import { ruby } from "../one-liners/ruby.ts";
import { type OneLinerLanguage, scanOneLiner } from "../one-liners/scan.ts";
import type { Dialect } from "./dialect.ts";
import { Findings, type Setting } from "./findings.ts";
import { Interpreter } from "./interpreter.ts";
import { javascriptDialect } from "./javascript/dialect.ts";
import { pythonDialect } from "./python/dialect.ts";

export type { Setting };
export type InlineLanguage = "python" | "javascript" | "perl" | "ruby" | "php";

const LANGUAGES: Readonly<Record<InlineLanguage, () => Dialect | OneLinerLanguage>> = {
  python: pythonDialect,
  javascript: javascriptDialect,
  perl,
  ruby,
  php,
};

const built = new Map<InlineLanguage, Dialect | OneLinerLanguage>();

/** Reports what code given on the command line or on standard input does. */
export function runInline(language: InlineLanguage, source: Value | Stream, call: Call, setting: Setting = {}): void {
  const code = call.code(source);
  if (code === undefined) return;
  const facts = built.get(language) ?? LANGUAGES[language]();
  built.set(language, facts);
  call.inside({ label: setting.file ? display(setting.file) : facts.label }, (inner) => {
    const findings = new Findings(inner, setting);
    if ("parse" in facts) new Interpreter(facts, findings).run(code);
    else scanOneLiner(code, facts, findings);
  });
}
