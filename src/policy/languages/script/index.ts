import type { Dialect } from "./dialect.ts";
import { type Findings, inlineReader } from "./findings.ts";
import { Interpreter } from "./interpreter.ts";
import { javascriptDialect } from "./javascript/dialect.ts";
import { pythonDialect } from "./python/dialect.ts";
import { mayDoHarm } from "./screen.ts";

function interpret(code: string, dialect: Dialect, findings: Findings): void {
  if (!findings.setting.isOnDisk || mayDoHarm(code, dialect)) new Interpreter(dialect, findings).run(code);
}

export const runPython = inlineReader(pythonDialect, interpret);
export const runJavaScript = inlineReader(javascriptDialect, interpret);
