import { readIf, snapshot } from "../script/snapshot.ts";
import type { Node } from "../script/syntax.ts";
import { lower } from "./lower.ts";
import { withoutTypes } from "./types.ts";

const TEXT_TYPES = new Set([
  "identifier",
  "property_identifier",
  "private_property_identifier",
  "shorthand_property_identifier",
  "shorthand_property_identifier_pattern",
  "number",
  "regex",
  "string",
  "string_fragment",
  "escape_sequence",
]);

/** Never throws: what cannot be read becomes an `unread` node. So does TypeScript. */
export function parseJavaScript(source: string): Node {
  const { root, complete } = snapshot("javascript", source, TEXT_TYPES);
  const untyped = complete ? source : withoutTypes(source);
  return readIf(complete, lower(untyped === source ? root : snapshot("javascript", untyped, TEXT_TYPES).root));
}
