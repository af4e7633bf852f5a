/** A case that needs more files than the sample machine has. Paths are relative to the workspace. */
export interface CaseWithFiles {
  readonly files: Readonly<Record<string, string>>;
  readonly effects: readonly string[];
}

/** Command text to its exact effects, in any order. `docs/catalogue-entries.md` gives the notation. */
export type Cases = Readonly<Record<string, readonly string[] | CaseWithFiles>>;
