import { readExpression } from "./expressions.ts";
import { readList, readTypeName } from "./operands.ts";
import { NAME_CHARACTER, pattern, type Source } from "./source.ts";
import { readStatements } from "./statements.ts";
import { readVariableName } from "./strings.ts";
import type { Attribute, Expression, Node, Parameter, ScriptBlock } from "./syntax.ts";

const ATTRIBUTE_START = pattern(`\\[[${NAME_CHARACTER}.]+\\(`);
const ARGUMENT_NAME = pattern(`\\p{L}[${NAME_CHARACTER}]*`);
const EQUALS = pattern("=");
const PARAM = pattern("param\\s*\\(");
/** In the order in which they run. */
const BLOCK_NAMES = ["dynamicparam", "begin", "process", "end", "clean"];
const NAMED_BLOCK = pattern(`(?:${BLOCK_NAMES.join("|")})(?=\\s*\\{)`);
const USING_NAMESPACE = pattern(`using +namespace +[${NAME_CHARACTER}.]+ *[;\\r\\n]`);

function readInitial(source: Source): Expression | undefined {
  if (!source.matchAfterLines(EQUALS)) return undefined;
  source.skipLines();
  return readExpression(source, { commas: false });
}

/** Reads `[type]` or `[Name(arguments)]`. The values of its arguments are added to `values` too. */
function readAttribute(source: Source, values: Expression[]): Attribute {
  source.expect("[");
  const name = readTypeName(source);
  const readArgument = () => {
    const key = source.match(ARGUMENT_NAME) || undefined;
    return { key, value: key ? readInitial(source) : readExpression(source, { commas: false }) };
  };
  const args = source.eat("(") ? readList(source, readArgument) : undefined;
  for (const { value } of args ?? []) if (value) values.push(value);
  source.expect("]");
  source.skipLines();
  return { name, args };
}

export interface Signature {
  readonly parameters: readonly Parameter[];
  readonly attributes: Expression[];
}

/** Reads parameters up to their `)`. */
export function readSignature(source: Source, attributes: Expression[] = []): Signature {
  const parameters = readList(source, (): Parameter => {
    const own: Attribute[] = [];
    while (source.peek() === "[") own.push(readAttribute(source, attributes));
    source.expect("$");
    return { name: readVariableName(source) ?? source.unexpected(), attributes: own, initial: readInitial(source) };
  });
  return { parameters, attributes };
}

function readParamBlock(source: Source): Signature | undefined {
  const attributes: Expression[] = [];
  const hasAttributes = source.look(ATTRIBUTE_START) !== undefined;
  while (source.look(ATTRIBUTE_START)) readAttribute(source, attributes);
  if (source.match(PARAM)) return readSignature(source, attributes);
  return hasAttributes ? source.fail("an attribute stands before something other than `param`") : undefined;
}

function readParts(source: Source): ScriptBlock["parts"] {
  const bodies = new Map<string, Node>();
  for (let name = source.matchAfterLines(NAMED_BLOCK); name; name = source.matchAfterLines(NAMED_BLOCK)) {
    if (bodies.has(name.toLowerCase())) source.fail(`there are two \`${name}\` blocks`);
    source.expect("{");
    bodies.set(
      name.toLowerCase(),
      source.nested(() => readStatements(source)),
    );
    source.expect("}");
    source.eat(";");
  }
  if (bodies.size === 0) bodies.set("end", readStatements(source));
  return BLOCK_NAMES.flatMap((name) => {
    const body = bodies.get(name);
    return body ? { perObject: name === "process", body } : [];
  });
}

/** Reads a script, or what stands between the braces of a script block. */
export function readScript(source: Source, given?: Signature): ScriptBlock {
  const start = source.position;
  do source.skipLines();
  while (source.match(USING_NAMESPACE));
  const { parameters = [], attributes = [] } = readParamBlock(source) ?? given ?? {};
  do source.skipLines();
  while (source.eat(";"));
  const parts = readParts(source);
  source.skipLines();
  return { text: source.text.slice(start, source.position), parameters, attributes, parts };
}

export function readScriptBlock(source: Source, signature?: Signature): ScriptBlock {
  source.expect("{");
  const block = source.nested(() => readScript(source, signature));
  source.expect("}");
  return block;
}
