import {
  concat,
  excerpt,
  type Family,
  fieldStream,
  flag,
  joinWith,
  linesStream,
  NUMBER,
  type Program,
  program,
  read,
  type SedOutcome,
  SILENCE,
  someLinesOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";
import { readsOnlyStdin } from "./input.ts";
import { withScriptFile } from "./script-file.ts";

/** A `*` in the suffix stands for the file's name. */
function backupOf(file: Value, suffix: Value): Value {
  if (suffix.kind === "unknown") return UNKNOWN;
  if (suffix.kind === "glob" || !suffix.text.includes("*")) return concat(file, suffix);
  return concat(...suffix.text.split("*").flatMap((part, index) => (index === 0 ? [part] : [file, part])));
}

/** BSD sed takes the suffix as a word of its own. No script starts with a dot, but a file's name may. */
function isBsdSuffix(word: Value | undefined, scriptIsOperand: boolean): boolean {
  const text = textOf(word);
  return text === "" || (scriptIsOperand && /^[.~]/.test(text ?? ""));
}

const usesOnly = (script: SedOutcome, letters: string): boolean =>
  [...script.letters].every((letter) => letters.includes(letter));

/** Puts fixed text in the place of all that follows the `=`, perhaps after dropping some lines. */
const MASKS_VALUES =
  /^(?:\/[^/]*\/d; ?)*s([/|#])(?:=\.(?:\*|\\?\+)\$?\1[^&\\/|#]*|\^?\\?\((?:\[\^=\]|\[[\w-]+\])(?:\*|\\?\+)=?\\?\)=?\.\*\$?\1\\1[^&\\/|#]*)\1[gp]*$/;

const sed = (): Program =>
  program({
    inert: `-E -r -s -u -z -a -b -l= --regexp-extended --separate --unbuffered --null-data --zero-terminated --binary
      --line-length= --posix --sandbox --follow-symlinks`,
    options: {
      "-e --expression=": flag,
      "-f --file=": flag,
      "-i -I --in-place=?": flag,
      "--debug": flag,
      "-n --quiet --silent": flag,
    },
    refine(args, call) {
      const operands = [...args.operands];
      const scriptIsOperand = !args.has("-e", "-f");
      let suffix = args.value("-i");
      if (textOf(suffix) === "" && isBsdSuffix(operands[0], scriptIsOperand)) suffix = operands.shift();

      const pieces = scriptIsOperand ? operands.splice(0, 1) : args.values("-e");
      const code = call.code(joinWith(pieces, "\n"));
      const script = code === undefined ? undefined : call.interpret("sed", code);
      for (const path of args.values("-f")) withScriptFile(path, call, (text, inner) => inner.interpret("sed", text));

      const copiesText = args.has("--debug") || (script !== undefined && script.writes.length > 0);
      const isSilent = args.has("-n") && !args.has("-f") && code !== undefined && !script?.prints;
      const empties = isSilent || script?.empties;
      for (const file of operands) {
        if (!suffix || copiesText) read(file, call);
        if (!suffix) continue;
        if (textOf(suffix) !== "") call.copy(file, backupOf(file, suffix));
        call.write(file, { mode: script?.wipes || args.has("-n") ? "replace" : "edit", discards: empties });
      }

      if (!script || args.has("-f") || copiesText) return;
      if (suffix) call.print(SILENCE);
      else if ((args.has("-n") && usesOnly(script, "{}=qQ")) || code === "s/[^0-9]//g" || code === "s/[^0-9]*//g")
        call.print(linesStream([NUMBER]));
      else if (readsOnlyStdin(operands) && /^s\/=\.\*\$?\/\/$/.test(code ?? ""))
        call.print(excerpt("names", fieldStream(call.stdin, "=", 1)));
      else if (MASKS_VALUES.test(code ?? "")) call.print(excerpt("names"));
      else if (readsOnlyStdin(operands) && usesOnly(script, "{}pdqQn")) call.print(someLinesOf(call.stdin));
    },
  });

export const streamEditors: Family = {
  "sed gsed": sed,
  sd: () =>
    program({
      inert: "-F -s -A --fixed-strings --string-mode --across -f= --flags= -n= --max-replacements=",
      help: "-h -V",
      options: { "-p --preview": flag },
      refine(args, call) {
        for (const file of args.operands.slice(2)) {
          if (args.has("-p")) call.read(file);
          else call.write(file, { mode: "edit" });
        }
      },
    }),
};
