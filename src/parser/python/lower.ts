import {
  assign,
  binary,
  branch,
  call,
  condition,
  constant,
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
import { identifierOf, lowerImport, lowerImportFrom } from "./imports.ts";
import { lowerString } from "./strings.ts";

/** Each clause of a comprehension nests the rest, though the grammar lists them flat. */
const MAX_CLAUSES = 8;
/** So does each `elif`. */
const MAX_BRANCHES = 24;

const part = (raw: Raw, field: string): Node => lower(fieldOf(raw, field));
const parts = (raw: Raw): Node[] => raw.children.map(lower);
const bind = (target: Node, value: Node): Node => assign(target, value, "function");

function lowerEntry(raw: Raw): Entry {
  if (raw.type === "pair") return { key: part(raw, "key"), value: part(raw, "value") };
  if (raw.type === "keyword_argument")
    return { key: text(identifierOf(fieldOf(raw, "name"))), value: part(raw, "value") };
  return { value: raw.type === "dictionary_splat" ? sequence(parts(raw)) : lower(raw) };
}

const isKeyword = ({ type }: Raw): boolean => type === "keyword_argument" || type === "dictionary_splat";

function lowerCall(raw: Raw): Node {
  const given = fieldOf(raw, "arguments");
  const args = given?.type === "argument_list" ? given.children : given ? [given] : [];
  const positional = args.filter((arg) => !isKeyword(arg));
  return call(part(raw, "function"), positional.map(lower), args.filter(isKeyword).map(lowerEntry));
}

/** A comprehension has its own scope and makes its items one by one, as a generator function does. */
function lowerComprehension(raw: Raw): Node {
  const clauses = raw.children.filter((child) => child.field !== "body");
  if (clauses.length > MAX_CLAUSES) return group("unread", parts(raw));
  const body = clauses.reduceRight(
    (inner, clause) => {
      if (clause.type !== "for_in_clause") return branch(sequence(parts(clause)), inner, NULL);
      return loop(part(clause, "left"), group("choice", fieldsOf(clause, "right").map(lower)), inner);
    },
    wrap("yield", part(raw, "body")),
  );
  return call(lambda([], body), []);
}

function lowerParameter(raw: Raw): Node {
  const target = lower(fieldOf(raw, "name") ?? (raw.type === "typed_parameter" ? raw.children[0] : raw));
  const fallback = fieldOf(raw, "value");
  return fallback ? bind(target, lower(fallback)) : target;
}

function lowerFunction(raw: Raw, body: Node): Node {
  const parameters = fieldOf(raw, "parameters")?.children.filter(({ type }) => !type.endsWith("_separator")) ?? [];
  // Annotations are expressions, which run when the function is defined.
  const types = [...parameters.flatMap((parameter) => fieldsOf(parameter, "type")), ...fieldsOf(raw, "return_type")];
  const extras = [...types, ...fieldsOf(raw, "type_parameters")];
  return sequence([...extras.map(lower), lambda(parameters.map(lowerParameter), body)]);
}

function lowerClass(raw: Raw): Node {
  const bases = [...fieldsOf(raw, "superclasses").flatMap(parts), ...fieldsOf(raw, "type_parameters").map(lower)];
  return bind(part(raw, "name"), sequence([group("derived", bases), { kind: "class", body: part(raw, "body") }]));
}

function lowerDecorated(raw: Raw): Node {
  const definition = fieldOf(raw, "definition");
  const defined = lower(fieldOf(definition, "name"));
  const decorators = raw.children.filter(({ type }) => type === "decorator").map((child) => sequence(parts(child)));
  const decorated = decorators.reduceRight((inner, decorator) => call(decorator, [inner]), defined);
  // An unknown decorator mostly wraps what it is given, so a call by that name still reaches the definition.
  return sequence([lower(definition), wrap("maybe", bind(defined, decorated))]);
}

function lowerAssignment(raw: Raw): Node {
  const assignment = fieldOf(raw, "right") ? [bind(part(raw, "left"), part(raw, "right"))] : [];
  return sequence([...fieldsOf(raw, "type").map(lower), ...assignment]);
}

function lowerHandler(raw: Raw): Node {
  const nodes = raw.children.map((child) => {
    if (child.type !== "as_pattern") return lower(child);
    return sequence([lower(child.children[0]), bind(part(child, "alias"), SOME_VALUE)]);
  });
  return wrap("maybe", sequence(nodes));
}

/** Any block of the statement may be skipped or cut short. */
const lowerBranches = (raw: Raw): Node =>
  sequence(raw.children.map((child) => (child.type === "block" ? wrap("maybe", lower(child)) : lower(child))));

function lowerIf(raw: Raw): Node {
  const clauses = [raw, ...fieldsOf(raw, "alternative")];
  const isWhole = raw.children.every(({ field }) => field !== undefined);
  if (!isWhole || clauses.length > MAX_BRANCHES) return lowerBranches(raw);
  return clauses.reduceRight(
    (rest, clause) =>
      clause.type === "else_clause"
        ? part(clause, "body")
        : branch(part(clause, "condition"), part(clause, "consequence"), rest),
    NULL,
  );
}

export function lower(raw: Raw | undefined): Node {
  if (!raw) return group("unread", []);
  switch (raw.type) {
    case "identifier":
      return name(identifierOf(raw));
    case "string":
      return lowerString(raw, lower);
    case "concatenated_string":
      return template(parts(raw));
    case "integer":
    case "float":
      return constant(raw.text);
    case "true":
    case "false":
      return constant(raw.type);
    case "none":
    case "ellipsis":
    case "pass_statement":
    case "future_import_statement":
      return NULL;
    case "break_statement":
    case "continue_statement":
      return { kind: "jump" };
    case "attribute":
      return member(part(raw, "object"), identifierOf(fieldOf(raw, "attribute")));
    case "subscript": {
      const keys = fieldsOf(raw, "subscript").map(lower);
      return { kind: "index", object: part(raw, "value"), key: keys.length > 1 ? list(keys) : sequence(keys) };
    }
    case "call":
      return lowerCall(raw);
    case "list":
    case "tuple":
    case "set":
    case "pair":
    case "expression_list":
    case "pattern_list":
    case "tuple_pattern":
    case "list_pattern":
      return list(parts(raw));
    case "dictionary":
      return { kind: "record", entries: raw.children.map(lowerEntry) };
    case "list_splat":
    case "list_splat_pattern":
    case "dictionary_splat_pattern":
      return wrap("spread", sequence(parts(raw)));
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
      return lowerComprehension(raw);
    case "dictionary_comprehension":
      return group("derived", [lowerComprehension(raw)]);
    case "binary_operator":
      return binary(raw.tokens[0] ?? "", part(raw, "left"), part(raw, "right"));
    case "boolean_operator":
    case "comparison_operator":
    case "not_operator":
      return condition(raw.tokens.join(" "), ...parts(raw));
    case "conditional_expression": {
      const [chosen = NULL, test = NULL, ...others] = parts(raw);
      return branch(test, chosen, sequence(others));
    }
    case "unary_operator":
      return raw.children[0]?.type === "integer"
        ? constant(`${raw.tokens[0]}${raw.children[0].text}`)
        : group("derived", parts(raw));
    case "slice":
      // The copy of the tree does not say on which side of the colon a lone bound stands.
      return raw.tokens.length === 1 && raw.children.length === 1 && raw.children[0]?.type === "integer"
        ? constant(`${raw.children[0].text}:`)
        : group("test", parts(raw));
    case "if_clause":
    case "type":
    case "generic_type":
    case "union_type":
    case "type_parameter":
    case "format_expression":
      return group("test", parts(raw));
    case "assignment":
      return lowerAssignment(raw);
    case "augmented_assignment": {
      const target = part(raw, "left");
      return bind(target, binary(raw.tokens[0]?.slice(0, -1) ?? "", target, part(raw, "right")));
    }
    case "named_expression":
      return bind(part(raw, "name"), part(raw, "value"));
    case "as_pattern":
      return bind(part(raw, "alias"), lower(raw.children[0]));
    case "delete_statement":
      return bind(sequence(parts(raw)), SOME_VALUE);
    case "module":
    case "block":
    case "expression_statement":
    case "parenthesized_expression":
    case "await":
    case "with_statement":
    case "with_clause":
    case "with_item":
    case "as_pattern_target":
    case "finally_clause":
      return sequence(parts(raw));
    case "if_statement":
      return lowerIf(raw);
    case "elif_clause":
    case "else_clause":
    case "while_statement":
    case "try_statement":
      return lowerBranches(raw);
    case "except_clause":
      return lowerHandler(raw);
    case "for_statement":
      return sequence([
        loop(part(raw, "left"), part(raw, "right"), part(raw, "body")),
        ...fieldsOf(raw, "alternative").map(lower),
      ]);
    case "function_definition":
      return bind(part(raw, "name"), lowerFunction(raw, part(raw, "body")));
    case "decorated_definition":
      return lowerDecorated(raw);
    case "lambda":
      return lowerFunction(raw, wrap("return", part(raw, "body")));
    case "class_definition":
      return lowerClass(raw);
    case "return_statement":
      return wrap("return", sequence(parts(raw)));
    case "yield":
      return wrap("yield", raw.tokens.includes("from") ? wrap("spread", sequence(parts(raw))) : sequence(parts(raw)));
    case "raise_statement":
      return wrap("throw", group("derived", parts(raw)));
    case "assert_statement":
      return sequence(parts(raw).map((node, index) => (index === 0 ? node : wrap("maybe", wrap("throw", node)))));
    case "global_statement":
    case "nonlocal_statement":
      return { kind: "share", names: raw.children.map(identifierOf) };
    case "import_statement":
      return lowerImport(raw);
    case "import_from_statement":
      return lowerImportFrom(raw);
    case "print_statement":
      return call(name("print"), parts(raw));
    case "exec_statement":
      return call(name("exec"), parts(raw));
    default:
      return group("unread", parts(raw));
  }
}
