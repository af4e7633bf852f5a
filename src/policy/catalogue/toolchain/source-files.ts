import { type Call, display, type InlineLanguage, known, type Setting, textOf, type Value } from "../core/index.ts";

export const IN_CONSOLE: Setting = { hasDatabase: true };

/** Runs a file of code. It is project code, in which only recognised harm counts. */
export function runSourceFile(language: InlineLanguage, file: Value, call: Call, setting: Setting = {}): void {
  call.runFile(file);
  readSourceFile(language, file, call, setting);
}

/** Reports what the code in a file does. In Perl, Ruby and PHP, that is only the code which the command itself wrote. */
export function readSourceFile(language: InlineLanguage, file: Value, call: Call, setting: Setting = {}): void {
  const written = call.written(file);
  for (const code of written) call.interpret(language, code, { ...setting, file });
  if ((language !== "python" && language !== "javascript") || !call.exists(file)) return;
  let sources: readonly string[] = [];
  // A file that is too much to read is project code, and no reason to ask.
  call.inside({ label: display(file), isReported: true }, (script) => {
    sources = script.sources(file).filter((source) => !written.some((code) => textOf(code) === source));
  });
  for (const source of sources) call.interpret(language, known(source), { ...setting, file, isOnDisk: true });
}
