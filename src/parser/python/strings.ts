import { escapedCharacter, group, template, text } from "../script/build.ts";
import { fieldOf, type Raw } from "../script/snapshot.ts";
import type { Node } from "../script/syntax.ts";

const ESCAPE = /\\([\n\\'"bfnrtv]|[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/g;

function lowerContent(content: string, prefix: string): Node {
  const single = prefix.includes("f") ? content.replaceAll("{{", "{").replaceAll("}}", "}") : content;
  if (prefix.includes("r")) return text(single);
  // A character given by its Unicode name could be any.
  if (single.includes("\\N{")) return group("derived", []);
  return text(single.replace(ESCAPE, (_, body: string) => escapedCharacter(body)));
}

export function lowerString(raw: Raw, lower: (raw: Raw | undefined) => Node): Node {
  const prefix = raw.children[0]?.text.toLowerCase() ?? "";
  const parts = raw.children.flatMap((child): Node[] => {
    if (child.type === "string_start" || child.type === "string_end") return [];
    if (child.type === "string_content") return [lowerContent(child.text, prefix)];
    if (child.type !== "interpolation") return [lower(child)];
    const value = template([lower(fieldOf(child, "expression"))]);
    const format = fieldOf(child, "format_specifier");
    const isPlain = child.children.length === 1 && !child.tokens.includes("=");
    return [isPlain ? value : group("derived", [value, ...(format?.children.map(lower) ?? [])])];
  });
  return template(parts);
}
