import { type Call, type InlineLanguage, readSourceFile, type Setting, type Value } from "../core/index.ts";

export const IN_CONSOLE: Setting = { hasDatabase: true };

/** Runs a file of code. It is project code, in which only recognised harm counts. */
export function runSourceFile(language: InlineLanguage, file: Value, call: Call, setting: Setting = {}): void {
  call.runFile(file);
  readSourceFile(language, file, call, setting);
}
