import {
  assign,
  binary,
  branch,
  call,
  condition,
  constant,
  escapedCharacter,
  group,
  lambda,
  list,
  loop,
  member,
  NULL,
  name,
  SOME_VALUE,
  sequence,
  template,
  text,
  wrap,
} from "../script/build.ts";
import { fieldOf, fieldsOf, type Raw } from "../script/snapshot.ts";
import type { Entry, Node } from "../script/syntax.ts";

const ESCAPE = /\\([0-3][0-7]{0,2}|[4-7][0-7]?|x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]{1,8}\}|.)/gs;
const COMPARISONS = new Set(["==", "===", "!=", "!==", "<", "<=", ">", ">=", "in", "instanceof"]);
const LOGICAL: Readonly<Record<string, string>> = { "&&": "and", "||": "or", "??": "or" };
/** Each case of a `switch` nests the rest. */
const MAX_CASES = 24;

const decode = (literal: string): string => literal.replace(ESCAPE, (_, body: string) => escapedCharacter(body));
const stringOf = (raw: Raw | undefined): string => decode(raw?.text.slice(1, -1) ?? "");
const part = (raw: Raw, field: string): Node => lower(fieldOf(raw, field));
const parts = (raw: Raw): Node[] => raw.children.map(lower);
const optional = (raw: Raw, field: string): Node[] => fieldsOf(raw, field).map(lower);
const declare = (target: Node, value: Node): Node => assign(target, value, "block");

function lowerKey(raw: Raw | undefined): Node {
  return raw?.type.endsWith("identifier") ? text(decode(raw.text)) : lower(raw);
}

function lowerFunction(raw: Raw): Node {
  const body = fieldOf(raw, "body");
  const parameters = fieldOf(raw, "parameters")?.children ?? fieldsOf(raw, "parameter");
  return lambda(parameters.map(lower), body?.type === "statement_block" ? lower(body) : wrap("return", lower(body)));
}

function lowerEntry(raw: Raw): Entry {
  switch (raw.type) {
    case "pair":
    case "pair_pattern":
      return { key: lowerKey(fieldOf(raw, "key")), value: part(raw, "value") };
    case "field_definition":
      return { key: lowerKey(fieldOf(raw, "property")), value: optional(raw, "value")[0] ?? NULL };
    case "method_definition":
      return { key: lowerKey(fieldOf(raw, "name")), value: lowerFunction(raw) };
    case "shorthand_property_identifier":
    case "shorthand_property_identifier_pattern":
      return { key: text(decode(raw.text)), value: lower(raw) };
    case "object_assignment_pattern":
      return { key: text(decode(fieldOf(raw, "left")?.text ?? "")), value: lower(raw) };
    case "spread_element":
    case "rest_pattern":
      return { value: sequence(parts(raw)) };
    default:
      return { value: lower(raw) };
  }
}

function lowerOperator(operator: string, left: Node, right: Node): Node {
  if (COMPARISONS.has(operator)) return condition(operator.replace(/(?<=[=!]=)=/, ""), left, right);
  const logical = LOGICAL[operator];
  return logical ? condition(logical, left, right) : binary(operator, left, right);
}

function lowerCall(raw: Raw): Node {
  const given = fieldOf(raw, "arguments");
  const args = given?.type === "arguments" ? parts(given) : optional(raw, "arguments");
  return call(part(raw, raw.type === "new_expression" ? "constructor" : "function"), args);
}

function lowerDeclaration(raw: Raw): Node {
  const reach = raw.type === "variable_declaration" ? "function" : "block";
  return sequence(
    raw.children.map((child) =>
      child.type === "variable_declarator"
        ? assign(part(child, "name"), optional(child, "value")[0] ?? NULL, reach)
        : lower(child),
    ),
  );
}

function importBindings(raw: Raw, module: Node): Node[] {
  if (raw.type === "identifier") return [declare(lower(raw), module)];
  if (raw.type !== "import_specifier") return raw.children.flatMap((child) => importBindings(child, module));
  const original = fieldOf(raw, "name");
  const value: Node = original ? { kind: "index", object: module, key: lowerKey(original) } : module;
  return [declare(lower(fieldOf(raw, "alias") ?? original), value)];
}

function lowerImport(raw: Raw): Node {
  const module: Node = { kind: "import", module: stringOf(fieldOf(raw, "source")) };
  const clause = raw.children.find(({ type }) => type === "import_clause");
  return sequence([module, ...(clause ? importBindings(clause, module) : []), NULL]);
}

const isHoisted = ({ type }: Raw): boolean => type === "import_statement" || type.endsWith("function_declaration");

const lowerStatements = ({ children }: Raw): Node =>
  sequence([...children.filter(isHoisted), ...children.filter((child) => !isHoisted(child))].map(lower));

function lowerForIn(raw: Raw): Node {
  const source = raw.tokens.includes("in") ? wrap("keys", part(raw, "right")) : part(raw, "right");
  const node = loop(part(raw, "left"), source, sequence([...optional(raw, "value"), part(raw, "body")]));
  return raw.tokens.includes("const") || raw.tokens.includes("let") ? wrap("block", node) : node;
}

const ENDS_CASE = /^(?:break|continue|return|throw)_statement$/;

function endsCase(statement: Raw | undefined): boolean {
  return statement?.type === "statement_block"
    ? endsCase(statement.children.at(-1))
    : ENDS_CASE.test(statement?.type ?? "");
}

/** A chain of conditions, unless a case runs on into the next. Cases that only share a body do not count as that. */
function lowerSwitch(raw: Raw): Node {
  const cases = fieldOf(raw, "body")?.children ?? [];
  const isChain = cases.slice(0, -1).every((one) => {
    const last = fieldsOf(one, "body").at(-1);
    return (
      one.type === "switch_case" &&
      (last ? endsCase(last) : cases.at(-1)?.type === "switch_case" || one !== cases.at(-2))
    );
  });
  if (!isChain || cases.length > MAX_CASES) return sequence(parts(raw).map((node) => wrap("maybe", node)));
  const subject = name("switch");
  const chain = cases.reduceRight((rest: Node, one) => {
    const body = sequence(optional(one, "body"));
    if (one.type !== "switch_case") return body;
    const test = condition("==", subject, part(one, "value"));
    const sharesBody = !fieldOf(one, "body") && rest.kind === "if";
    return sharesBody ? branch(condition("or", test, rest.test), rest.yes, rest.no) : branch(test, body, rest);
  }, NULL);
  return wrap("block", sequence([declare(subject, part(raw, "value")), wrap("maybe", chain)]));
}

/** The commas of an array also mark its holes, which would shift every later item. */
const hasHoles = (raw: Raw): boolean => raw.tokens.length - 2 > raw.children.length - (raw.type === "array" ? 0 : 1);

export function lower(raw: Raw | undefined): Node {
  if (!raw) return group("unread", []);
  switch (raw.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "shorthand_property_identifier_pattern":
      return name(decode(raw.text));
    case "import":
    case "this":
      return name(raw.type);
    case "meta_property":
      return name(raw.tokens.join(""));
    case "string":
      return text(stringOf(raw));
    case "string_fragment":
    case "escape_sequence":
      return text(decode(raw.text));
    case "template_string":
      return template(parts(raw));
    case "number":
      return constant(raw.text);
    case "true":
    case "false":
      return constant(raw.type);
    case "regex":
      return SOME_VALUE;
    case "null":
    case "undefined":
    case "empty_statement":
    case "statement_identifier":
    case "hash_bang_line":
      return NULL;
    case "break_statement":
    case "continue_statement":
      return { kind: "jump" };
    case "member_expression":
      return member(part(raw, "object"), decode(fieldOf(raw, "property")?.text ?? ""));
    case "subscript_expression":
      return { kind: "index", object: part(raw, "object"), key: part(raw, "index") };
    case "call_expression":
    case "new_expression":
      return lowerCall(raw);
    case "array":
    case "array_pattern":
      return list(hasHoles(raw) ? parts(raw).map((item) => wrap("spread", item)) : parts(raw));
    case "object":
    case "object_pattern":
    case "class_body":
      return { kind: "record", entries: raw.children.map(lowerEntry) };
    case "spread_element":
    case "rest_pattern":
      return wrap("spread", sequence(parts(raw)));
    case "binary_expression":
      return lowerOperator(raw.tokens[0] ?? "", part(raw, "left"), part(raw, "right"));
    case "ternary_expression":
    case "if_statement":
      return branch(part(raw, "condition"), part(raw, "consequence"), optional(raw, "alternative")[0]);
    case "switch_statement":
      return lowerSwitch(raw);
    case "class_declaration":
      return group("unread", [declare(part(raw, "name"), sequence(raw.children.slice(1).map(lower)))]);
    case "unary_expression":
      if (raw.tokens[0] === "-" && raw.children[0]?.type === "number") return constant(`-${raw.children[0].text}`);
      if (raw.tokens[0] === "!") return condition("not", ...parts(raw));
      return raw.tokens[0] === "delete" ? assign(part(raw, "argument"), NULL, "nearest") : group("test", parts(raw));
    case "update_expression":
      return assign(part(raw, "argument"), binary("-", constant("0"), constant("1")), "nearest");
    case "assignment_expression":
    case "assignment_pattern":
    case "object_assignment_pattern":
      return assign(part(raw, "left"), part(raw, "right"), "nearest");
    case "augmented_assignment_expression": {
      const target = part(raw, "left");
      return assign(target, lowerOperator(raw.tokens[0]?.slice(0, -1) ?? "", target, part(raw, "right")), "nearest");
    }
    case "lexical_declaration":
    case "variable_declaration":
      return sequence([lowerDeclaration(raw), NULL]);
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return lowerFunction(raw);
    case "function_declaration":
    case "generator_function_declaration":
      return assign(part(raw, "name"), lowerFunction(raw), "function");
    case "program":
      return lowerStatements(raw);
    case "statement_block":
      return wrap("block", lowerStatements(raw));
    case "expression_statement":
    case "parenthesized_expression":
    case "sequence_expression":
    case "await_expression":
    case "template_substitution":
    case "computed_property_name":
    case "labeled_statement":
    case "else_clause":
    case "finally_clause":
    case "switch_case":
    case "switch_default":
      return sequence(parts(raw));
    case "while_statement":
    case "do_statement":
    case "try_statement":
    case "switch_body":
      return sequence(parts(raw).map((node) => wrap("maybe", node)));
    case "for_statement": {
      const repeated = ["condition", "increment", "body"].flatMap((field) => optional(raw, field));
      return wrap("block", sequence([...optional(raw, "initializer"), wrap("maybe", sequence(repeated))]));
    }
    case "for_in_statement":
      return lowerForIn(raw);
    case "catch_clause": {
      const error = optional(raw, "parameter").map((target) => declare(target, SOME_VALUE));
      return wrap("block", sequence([...error, part(raw, "body")]));
    }
    case "return_statement":
      return wrap("return", sequence(parts(raw)));
    case "yield_expression":
      return wrap("yield", raw.tokens.includes("*") ? wrap("spread", sequence(parts(raw))) : sequence(parts(raw)));
    case "throw_statement":
      return wrap("throw", sequence(parts(raw)));
    case "import_statement":
      return lowerImport(raw);
    default:
      return group("unread", parts(raw));
  }
}
