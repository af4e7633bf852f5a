import { Language, Parser } from "web-tree-sitter";
import { compile, isCompiledAhead } from "./compile.ts";
import type { Grammar } from "./pins.ts";

const TIERING_FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up"];

/** Reaches the lexer, the keyword lexer and the external scanner of any grammar. */
const FIRST_TEXT = 'if (a) { b "c" }\n';

let runtime: Promise<void> | undefined;
const parsers = new Map<Grammar, Parser>();

/**
 * V8 would optimise a grammar's huge lexer in the background for seconds, and the process could not exit until
 * it had finished. The flags are process-wide, so they are off only while `load` runs.
 */
function withoutTierUp<Result>(load: () => Result): Result {
  if (isCompiledAhead()) return load();
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`);
  try {
    return load();
  } finally {
    for (const flag of TIERING_FLAGS) setFlagsFromString(`--${flag}`);
  }
}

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
  });
  return runtime;
}

export function parserFor(grammar: Grammar): Parser {
  const loaded = parsers.get(grammar);
  if (loaded) return loaded;
  return withoutTierUp(() => {
    const parser = new Parser();
    parser.setLanguage(Language.loadSync(compile(grammar)));
    if (!isCompiledAhead()) parser.parse(FIRST_TEXT)?.delete();
    parsers.set(grammar, parser);
    return parser;
  });
}
