import { wordsOf } from "../../catalogue/core/index.ts";
import type { Dialect } from "./dialect.ts";
import { SERVICES } from "./libraries/table.ts";

/** These do nothing until another listed word is used. */
const ONLY_LEADS_ON =
  /^(?:require|import|module|util|argparse|process|json|type|map|filter|functools|itertools|compile)$/;

const screens = new WeakMap<Dialect, RegExp>();

function screenFor(dialect: Dialect): RegExp {
  const names = [...Object.keys(dialect.functions), ...Object.keys(SERVICES)].flatMap(wordsOf);
  const roots = new Set(
    names.map((name) => /[\w-]+/.exec(name)?.[0] ?? "").filter((root) => root && !ONLY_LEADS_ON.test(root)),
  );
  return new RegExp(`(?<!\\w)(?:${[...roots, ...wordsOf(dialect.hints)].join("|")})(?![a-z])`);
}

/** Whether the code names anything in which harm is recognised. If not, parsing it would find nothing. */
export function mayDoHarm(code: string, dialect: Dialect): boolean {
  const screen = screens.get(dialect) ?? screenFor(dialect);
  screens.set(dialect, screen);
  return screen.test(code);
}
