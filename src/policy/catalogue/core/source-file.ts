import { display, known, textOf, type Value } from "../../effects/index.ts";
import type { Call } from "./call.ts";
import type { InlineLanguage, Setting } from "./languages.ts";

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
