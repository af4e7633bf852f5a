// Tests on the names in a folder, such as `name.endsWith(".log")`. A name that has passed one matches a pattern.
import type { Script } from "../../../parser/index.ts";
import { escapeGlob } from "../../catalogue/core/index.ts";
import { anyOf, type Datum, mapOptions, plain } from "./datum.ts";

export interface NameTest {
  readonly variable: string;
  readonly patterns: readonly string[];
}

const MAX_PATTERNS = 8;

/** The one node inside blocks, parentheses and a `return`. */
function unwrapped(node: Script.Node): Script.Node {
  if (node.kind === "block" || node.kind === "return") return unwrapped(node.value);
  return node.kind === "sequence" && node.nodes.length === 1 && node.nodes[0] ? unwrapped(node.nodes[0]) : node;
}

function testOf(subject: Script.Node | undefined, how: string, wanted: Script.Node | undefined): NameTest | undefined {
  const choices = wanted?.kind === "list" ? wanted.items : [wanted];
  const texts = choices.flatMap((one) =>
    one?.kind === "text" && /^[^/]+$/.test(one.text) ? escapeGlob(one.text) : [],
  );
  if (subject?.kind !== "name" || texts.length < choices.length || texts.length > MAX_PATTERNS) return undefined;
  const patterns = texts.map((text) => `${how === "startswith" ? "" : "*"}${text}${how === "endswith" ? "" : "*"}`);
  return { variable: subject.name, patterns };
}

/** What a condition that holds says about a variable. */
export function nameTestIn(condition: Script.Node): NameTest | undefined {
  const node = unwrapped(condition);
  if (node.kind === "call" && node.callee.kind === "member" && node.args.length === 1) {
    const how = node.callee.name.toLowerCase();
    return /^(?:endswith|startswith|includes)$/.test(how) ? testOf(node.callee.object, how, node.args[0]) : undefined;
  }
  if (node.kind !== "condition") return undefined;
  if (node.operator === "in") return testOf(node.nodes[1], "includes", node.nodes[0]);
  if (node.operator !== "and" && node.operator !== "or") return undefined;
  const tests = node.nodes.map(nameTestIn);
  if (node.operator === "and") return tests.find(Boolean);
  const variable = tests[0]?.variable;
  const patterns = tests.flatMap((test) => test?.patterns ?? []);
  const isWhole = variable !== undefined && tests.every((test) => test?.variable === variable);
  return isWhole && patterns.length <= MAX_PATTERNS ? { variable, patterns } : undefined;
}

/** What a value is once it has passed the test. Only a name from a folder's listing becomes better known. */
export const passing = (datum: Datum, { patterns }: NameTest): Datum =>
  mapOptions(datum, (option) =>
    option.kind === "plain" && option.value.kind === "glob" && option.value.pattern === "…"
      ? anyOf(patterns.map((pattern) => plain({ kind: "glob", pattern, source: "search" })))
      : option,
  );

/** The same for an item that a function has accepted. */
export function acceptedBy(callback: Datum, item: Datum): Datum {
  if (callback.kind !== "closure") return item;
  const [parameter] = callback.node.parameters;
  const test = nameTestIn(callback.node.body);
  return test && parameter?.kind === "name" && parameter.name === test.variable ? passing(item, test) : item;
}
