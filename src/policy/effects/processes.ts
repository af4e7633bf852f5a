import type { Origin } from "./origin.ts";

/** How a command picked the processes that an id stands for. */
export type ProcessChoice =
  /** Whatever uses this port, or whatever this pid file names. */
  | { readonly by: "port" | "file"; readonly text: string }
  /** Those whose command line matches all of these regular expressions. */
  | { readonly by: "command"; readonly patterns: readonly string[] }
  /** `job`: one of the shell's jobs, which an earlier command may have started. */
  | { readonly by: "job" | "any" };

type Choices = readonly ProcessChoice[];

export const ANY_PROCESS: Choices = [{ by: "any" }];

const keyOf = (choice: ProcessChoice): string => JSON.stringify(choice);

export function unitedChoices(a: Choices | undefined, b: Choices | undefined): Choices | undefined {
  if (!a || !b || a === b) return a ?? b;
  const keys = new Set(a.map(keyOf));
  return [...a, ...b.filter((choice) => !keys.has(keyOf(choice)))];
}

export const sameChoices = (a: Choices | undefined, b: Choices | undefined): boolean =>
  a === b || (a?.length === b?.length && unitedChoices(a, b)?.length === a?.length);

const picksProcesses = ({ origin }: { readonly origin?: Origin }): boolean => Boolean(origin?.processes || origin?.job);

/** The origin of a value made of these parts. A number from elsewhere among picked ids may be any process. */
export const widened = (origin: Origin | undefined, ...parts: readonly { readonly origin?: Origin }[]) =>
  origin?.processes && !parts.every(picksProcesses) ? { ...origin, processes: ANY_PROCESS } : origin;
