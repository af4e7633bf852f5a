import type { Call, InlineLanguage, Setting, Value } from "../core/index.ts";

export const IN_CONSOLE: Setting = { hasDatabase: true };

/** Runs a file of code. What the command itself wrote there is read as inline code is; the rest is project code. */
export function runSourceFile(language: InlineLanguage, file: Value, call: Call, setting: Setting = {}): void {
  call.runFile(file);
  readWritten(language, file, call, setting);
}

/** Reports what the code does that the command itself wrote to the file. */
export function readWritten(language: InlineLanguage, file: Value, call: Call, setting: Setting = {}): void {
  for (const code of call.written(file)) call.interpret(language, code, { ...setting, file });
}
