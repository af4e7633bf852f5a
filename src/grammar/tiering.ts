/** V8 would optimise a grammar's huge lexer in the background for seconds, and the process could not exit until then. */
const TIERING_FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up"];

let isOffForGood = false;

function setTiering(isOn: boolean): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const flag of TIERING_FLAGS) setFlagsFromString(isOn ? `--${flag}` : `--no-${flag}`);
}

/** For a process of our own that ends too soon to gain from it. */
export function neverOptimise(): void {
  setTiering(false);
  isOffForGood = true;
}

/** The flags are process-wide, so they are off only until `use` has had V8 compile what `load` gives. */
export function withoutTierUp<Loaded>(load: () => Loaded, use: (loaded: Loaded) => void): Loaded {
  if (isOffForGood) return load();
  setTiering(false);
  try {
    const loaded = load();
    use(loaded);
    return loaded;
  } finally {
    setTiering(true);
  }
}
