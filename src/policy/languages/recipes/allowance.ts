/** The work that one run of a task runner may take, with the runs that it starts. A character of a makefile costs 1. */
const ALLOWANCE = 400_000;
const MAX_NESTING = 6;

export const COST = { expandedCharacter: 0.25, item: 10, yamlCharacter: 12, fileLookup: 100, command: 600, run: 4000 };

class TooMuchWork {}

const running: string[] = [];
let remaining = 0;

/** Ends the run in hand once the allowance is used up. */
export function spend(work: number): void {
  remaining -= work;
  if (remaining < 0) throw new TooMuchWork();
}

/** Runs `body` unless the same run is already under way. If that is too deep or too much work, `unread` takes over. */
export function runOnce(identity: string, body: () => void, unread: () => void): void {
  if (running.includes(identity)) return;
  if (running.length === 0) remaining = ALLOWANCE;
  running.push(identity);
  try {
    spend(COST.run);
    if (running.length > MAX_NESTING) unread();
    else body();
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    unread();
  } finally {
    running.pop();
  }
}
