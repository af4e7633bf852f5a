import { readFileSync } from "node:fs";
import { wasmUrl } from "./pins.ts";

let compiledAhead: Readonly<Record<string, WebAssembly.Module>> | undefined;

export const compile = (name: string): WebAssembly.Module =>
  compiledAhead?.[name] ?? new WebAssembly.Module(readFileSync(wasmUrl(name)));

/** For a process of our own that has switched tier-up off for good. It compiles these on other threads. */
export async function compileAhead(names: readonly string[]): Promise<void> {
  const compiling = names.map(async (name) => [name, await WebAssembly.compile(readFileSync(wasmUrl(name)))] as const);
  compiledAhead = Object.fromEntries(await Promise.all(compiling));
}

export const isCompiledAhead = (): boolean => compiledAhead !== undefined;
