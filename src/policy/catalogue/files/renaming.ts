import { Cursor } from "../../../parser/cursor.ts";
import {
  type Call,
  dirname,
  type Family,
  flag,
  generated,
  joinPath,
  known,
  type Program,
  program,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";
import { listedPaths } from "../text/input.ts";

const isPlainName = (replacement: string | undefined): boolean =>
  replacement !== undefined && !/\/|\.\./.test(replacement);

/** The replacements in Perl code that is nothing but `s///`, `y///` and `tr///`. */
function replacementsIn(code: string): string[] | undefined {
  const cursor = new Cursor(code);
  const replacements: string[] = [];
  for (cursor.match(/[\s;]*/y); !cursor.done; cursor.match(/[\s;]*/y)) {
    const delimiter = cursor.match(/(?:s|y|tr)[^\w\s]/y).slice(-1);
    const replacement =
      delimiter && cursor.delimited(delimiter, "text") !== undefined && cursor.delimited(delimiter, "text");
    if (!delimiter || typeof replacement !== "string" || cursor.match(/[a-z]*/y).includes("e")) return undefined;
    replacements.push(replacement);
  }
  // These run code from inside a pattern or a replacement.
  return /[@$]\{(?!\d+\})|\(\?\??\{/.test(code) ? undefined : replacements;
}

function staysInFolder(expression: Value, call: Call): boolean {
  const code = textOf(expression) ?? "";
  if (/^\$_ ?= ?[lu]c(?: ?\$_|\(\$_\))?;?$/.test(code)) return true;
  const replacements = expression.kind === "known" ? replacementsIn(code) : undefined;
  if (!replacements) call.interpret("perl", expression);
  return replacements?.every(isPlainName) ?? false;
}

/** Perl's rename takes an expression; that of util-linux takes the old and the new text. */
const rename = (): Program =>
  program({
    inert: "-0 -a -d -f -i -l -o -s -v --null --all --force --filename --interactive --last --no-overwrite --verbose",
    options: { "-n --no-act --nono --dry-run": flag, "-e -E=": flag },
    refine(args, call) {
      const operands = [...args.operands];
      const isPerl = args.has("-e") || !/^[\w .-]*$/.test(textOf(operands[0]) ?? "/");
      const expressions = args.has("-e") ? args.values("-e") : operands.splice(0, isPerl ? 1 : 2);
      const bounded = isPerl
        ? !expressions.map((expression) => staysInFolder(expression, call)).includes(false)
        : isPlainName(textOf(expressions[1]));
      if (args.has("-n")) return;
      for (const file of operands.length > 0 ? operands : listedPaths(known("-"), call)) {
        call.copy(file, bounded ? joinPath(dirname(file), generated("?*")) : UNKNOWN, { move: true });
      }
    },
  });

export const renaming: Family = { "rename prename perl-rename file-rename rename.ul": rename };
