import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Language, Parser } from "web-tree-sitter";
import { type Grammar, wasmUrl } from "./pins.ts";

const TIERING_FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up"];

/** Reaches the lexer, the keyword lexer and the external scanner of any grammar. */
const FIRST_TEXT = 'if (a) { b "c" }\n';

let runtime: Promise<void> | undefined;
const parsers = new Map<Grammar, Parser>();

/** Starts tree-sitter. After this, grammars load synchronously on first use. */
export function startRuntime(): Promise<void> {
  runtime ??= Parser.init({ locateFile: () => fileURLToPath(wasmUrl("runtime")) });
  return runtime;
}

/**
 * V8 would optimise a grammar's huge lexer in the background for seconds, and the process could not exit until
 * it had finished. The flags are process-wide, so they are off only until the first parse has compiled the lexer.
 */
function withoutTierUp(load: () => Parser): Parser {
  for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`);
  try {
    return load();
  } finally {
    for (const flag of TIERING_FLAGS) setFlagsFromString(`--${flag}`);
  }
}

export function parserFor(grammar: Grammar): Parser {
  const loaded = parsers.get(grammar);
  if (loaded) return loaded;
  return withoutTierUp(() => {
    const parser = new Parser();
    parser.setLanguage(Language.loadSync(new WebAssembly.Module(readFileSync(wasmUrl(grammar)))));
    parser.parse(FIRST_TEXT)?.delete();
    parsers.set(grammar, parser);
    return parser;
  });
}
