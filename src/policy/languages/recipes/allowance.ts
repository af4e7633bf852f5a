import type { Call, Share } from "../../catalogue/core/index.ts";

/** The work that one run of a task runner may take, with the runs that it starts. A character of a makefile costs 1. */
const ALLOWANCE = 400_000;
const MAX_NESTING = 6;

export const COST = { expandedCharacter: 0.25, item: 10, yamlCharacter: 12, fileLookup: 100, command: 600, run: 4000 };

const running: string[] = [];
let share: Share | undefined;

/** Ends the run in hand once the allowance is used up. */
export function spend(work: number): void {
  share?.spend(work);
}

/** Runs `body` unless the same run is already under way. If that is too deep or too much work, `unread` takes over. */
export function runOnce(call: Call, identity: string, body: () => void, unread: () => void): void {
  if (running.includes(identity)) return;
  if (!share || running.length === 0) share = call.share(ALLOWANCE, 1 / 50);
  running.push(identity);
  try {
    const isRead = share.charge(COST.run) && running.length <= MAX_NESTING && share.attempt(body);
    if (!isRead) unread();
  } finally {
    running.pop();
  }
}
