import {
  type Arguments,
  type Call,
  concat,
  edit,
  type InlineLanguage,
  joinWith,
  read,
  textOf,
  type Value,
} from "../core/index.ts";
import { isStdin, runSourceFile } from "../toolchain/index.ts";

/** A run of perl or ruby, which share their one-liner options: `-e`, `-n`, `-p` and `-i`. */
export function runOneLiner(language: InlineLanguage, args: Arguments, preamble: readonly Value[], call: Call): void {
  const code = args.values("-e");
  const [script, ...afterScript] = args.operands;
  const files = code.length > 0 ? args.operands : afterScript;
  if (code.length > 0) call.interpret(language, joinWith([...preamble, ...code], "\n"));
  else {
    if (preamble.length > 0) call.interpret(language, joinWith(preamble, "\n"));
    if (!script || isStdin(script)) call.interpret(language, call.stdin);
    else runSourceFile(language, script, call);
  }
  const backup = args.value("-i");
  // With `-n`, the file keeps only what the code prints.
  const isSilent = (text: Value) => !/print|say|put|write|\bpp?\b|<<|\bdo\b|eval/.test(textOf(text) ?? "eval");
  const loops = args.has("-n") && !args.has("-p");
  const printsNothing = loops && code.length > 0 && preamble.length === 0 && code.every(isSilent);
  for (const file of files) {
    if (backup) editWithBackup(file, backup, call);
    if (backup && textOf(backup) === "" && printsNothing) call.write(file, { discards: true });
    // Inline code reads its operands through `<>` or ARGF even without -n or -p.
    if (!backup && (code.length > 0 || args.has("-n", "-p"))) read(file, call);
  }
}

/** A `*` in the extension stands for the file's name, so the backup can land anywhere. */
function editWithBackup(file: Value, extension: Value, call: Call): void {
  edit(file, call);
  const pattern = textOf(extension);
  if (pattern === "") return;
  call.copy(file, pattern?.includes("*") ? joinAround(pattern, file) : concat(file, extension));
}

const joinAround = (pattern: string, file: Value): Value =>
  concat(...pattern.split("*").flatMap((part, index) => (index === 0 ? [part] : [file, part])));
