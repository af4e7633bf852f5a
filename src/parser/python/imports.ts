import { assign, member, name, sequence } from "../script/build.ts";
import { fieldOf, fieldsOf, type Raw } from "../script/snapshot.ts";
import type { Node } from "../script/syntax.ts";

/** Python compares identifiers in their NFKC form. */
export const identifierOf = (raw: Raw | undefined): string => raw?.text.normalize("NFKC") ?? "";

const dottedName = (raw: Raw | undefined): string =>
  raw?.type === "dotted_name" ? raw.children.map(identifierOf).join(".") : ".";

const imported = (module: string): Node => ({ kind: "import", module });
const bind = (alias: string, value: Node): Node => assign(name(alias), value, "function");

function importedNames(raw: Raw): (readonly [name: string, alias: string | undefined])[] {
  return fieldsOf(raw, "name").map((item) =>
    item.type === "aliased_import"
      ? [dottedName(fieldOf(item, "name")), identifierOf(fieldOf(item, "alias"))]
      : [dottedName(item), undefined],
  );
}

export function lowerImport(raw: Raw): Node {
  return sequence(
    importedNames(raw).flatMap(([module, alias]) => {
      const [top = module] = module.split(".");
      if (alias !== undefined || top === module) return [bind(alias ?? module, imported(module))];
      return [imported(module), bind(top, imported(top))];
    }),
  );
}

export function lowerImportFrom(raw: Raw): Node {
  const module = dottedName(fieldOf(raw, "module_name"));
  if (raw.children.some(({ type }) => type === "wildcard_import")) return { kind: "import", module, everything: true };
  return sequence(importedNames(raw).map(([item, alias]) => bind(alias ?? item, member(imported(module), item))));
}
