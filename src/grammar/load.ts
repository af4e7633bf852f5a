import { Language, Parser } from "web-tree-sitter";
import { readWasm } from "./assets.ts";
import type { Grammar } from "./pins.ts";
import { withoutTierUp } from "./tiering.ts";

/** Reaches the lexer, the keyword lexer and the external scanner of any grammar. */
const FIRST_TEXT = 'if (a) { b "c" }\n';

let runtime: Promise<void> | undefined;
const parsers = new Map<Grammar, Parser>();

const compile = (name: string): WebAssembly.Module => new WebAssembly.Module(readWasm(name));

/** Starts tree-sitter. After this, grammars load synchronously on first use. */
export function startRuntime(): Promise<void> {
  runtime ??= Parser.init({
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ) {
      const module = compile("runtime");
      receive(new WebAssembly.Instance(module, imports), module);
    },
  }).catch((error) => {
    // The caller may yet name the assets' folder.
    runtime = undefined;
    throw error;
  });
  return runtime;
}

export function parserFor(grammar: Grammar): Parser {
  const loaded = parsers.get(grammar);
  if (loaded) return loaded;
  const parser = withoutTierUp(
    () => new Parser().setLanguage(Language.loadSync(compile(grammar))),
    (fresh) => fresh.parse(FIRST_TEXT)?.delete(),
  );
  parsers.set(grammar, parser);
  return parser;
}
