import * as v from "valibot";
import { VERDICTS } from "../../audit/index.ts";
import { ConfigError, parseJsonc, repeatedKey } from "../../config/index.ts";
import { OptionError, PROFILES, SHELLS, shapes } from "../../policy/index.ts";
import { objectOn } from "../json-line.ts";
import { linesOf } from "../lines.ts";

const caseSchema = () =>
  shapes.strict({
    command: shapes.words(),
    verdict: shapes.choice(VERDICTS),
    rule: v.optional(shapes.words()),
    shell: v.optional(shapes.choice(SHELLS)),
    profile: v.optional(shapes.choice(PROFILES)),
    cwd: v.optional(shapes.words()),
    note: v.optional(v.string("must be text.")),
  });

export type Case = v.InferOutput<ReturnType<typeof caseSchema>> & { readonly file: string; readonly line: number };

/** A carriage return alone would end the comment in an editor, and hide the cases after it here. */
const COMMENT = /^(?:\/\/|#)[^\r]*$/;

function repeatedKeyIn(json: string): string | undefined {
  const root = parseJsonc(json, "");
  return root && repeatedKey(root)?.value;
}

/** All the cases of a file. One that would test nothing is an error, so that it cannot pass for a success. */
export async function casesIn(file: string): Promise<Case[]> {
  const [schema, cases] = [caseSchema(), [] as Case[]];
  for await (const found of linesOf(file)) {
    if ("text" in found && COMMENT.test(found.text)) continue;
    try {
      const fields = shapes.validate(schema, objectOn(found));
      const twice = "text" in found && repeatedKeyIn(found.text);
      if (twice) throw new OptionError([], `"${twice}" is given twice.`);
      cases.push({ ...fields, file, line: found.line });
    } catch (error) {
      throw error instanceof OptionError ? new ConfigError(file, found.line, error.message) : error;
    }
  }
  if (cases.length > 0) return cases;
  throw new ConfigError(file, undefined, 'has no cases. Write one a line: {"command": "git push", "verdict": "ask"}');
}
