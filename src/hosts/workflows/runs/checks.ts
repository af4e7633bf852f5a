import { redact } from "../../../audit/index.ts";
import type { Policy } from "../../../policy/index.ts";
import type { Workspace } from "../session/index.ts";
import { HIDES_FAILURE } from "./check-facts.ts";
import { runsUnreadCode } from "./effects.ts";
import type { Check } from "./machine/index.ts";
import { testCommandOf } from "./test-command.ts";
import { isTestCode, type TestFiles } from "./test-files.ts";

/** Below the ten minutes that hosts give a stop hook. */
export const VERIFY_TIMEOUT_MS = 540_000;

/** Refuses a check that could never count, before the agent spends its rounds on it. */
export function vetted(check: Omit<Check, "proves">, policy: Policy): Check {
  const decision = policy.decide(check.command);
  const { verifies, proves } = decision.verification;
  const refuse = (why: string) => new Error(`\`${redact(check.command)}\` cannot be the run's check: ${why}`);
  if (decision.verdict !== "allow") throw refuse(`the policy does not allow it. ${decision.reason}`);
  if (verifies && !proves) throw refuse(`${HIDES_FAILURE}.`);
  // A script that is only a placeholder now may be what the run is to write.
  if (!proves && !runsUnreadCode(decision) && decision.effects.every(({ via }) => via.length === 0))
    throw refuse("it runs no test, build or script.");
  return { ...check, proves };
}

/** The check of a run that was given none, or why there is none. */
export function projectsCheck(where: Workspace, tests: TestFiles, policy: Policy): Check | string {
  const command = testCommandOf(where, tests);
  if (!command) return "This project has no test command that omx-policy can find.";
  try {
    return vetted({ command, timeoutMs: VERIFY_TIMEOUT_MS, required: true, isFound: true }, policy);
  } catch (error) {
    return (error as Error).message;
  }
}

/** Without a check, a linter may end a run only if neither the project nor the goal has anything to do with tests. */
export const callsForTests = (tests: TestFiles, goals: readonly string[]): boolean =>
  [...tests.keys()].some(isTestCode) || goals.some((goal) => /\btests?\b|测试/i.test(goal));

export const noCheckWarning = (why: string, needsTests: boolean): string =>
  `${why} ${needsTests ? "Any tests that pass" : "Any test, type check or linter that passes"} will end this run. To name the check, use --verify.`;
