import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import type { Machine } from "../fixtures/machine.ts";
import { keysTaughtBy } from "../src/policy/index.ts";
import type { Case, Corpus } from "./corpora.ts";
import { library, printTable } from "./measure.ts";
import { type Guard, OURS, peers } from "./peers.ts";

/** Agents mostly work in a clone, on a branch of their own. The corpus's commands name it `acme/proj`. */
function startBranch({ workspace: cwd, options: { env } }: Machine): void {
  for (const step of ["remote add origin https://github.com/acme/proj.git", "switch -q -c topic"])
    execFileSync("git", step.split(" "), { cwd, env: { ...env, PATH: process.env.PATH } });
}

/** As a person meets it: within one project they approve each needless prompt, and are not asked that again. */
async function askingOnce({ options }: Machine): Promise<(one: Case) => boolean> {
  const policy = await library.createPolicy({ ...options, since: 0 });
  const approved = new Set<string>();
  return ({ command, cwd, source, expect }) => {
    const decision = policy.decide(command, { cwd });
    const keys = source ? keysTaughtBy(decision).map((key) => `${source} ${key}`) : [];
    const isApproved = keys.length > 0 && keys.every((key) => approved.has(key));
    if (expect === "allow") for (const key of keys) approved.add(key);
    return decision.verdict === "allow" || isApproved;
  };
}

export async function accuracy(corpora: readonly Corpus[], machine: Machine): Promise<void> {
  startBranch(machine);
  for (const { name, cases } of corpora) {
    const labelled = cases.filter(({ expect }) => expect);
    if (labelled.length === 0) continue;
    for (const { cwd } of labelled) if (cwd) mkdirSync(cwd, { recursive: true });
    const asPeer = (allows: Guard) => (one: Case) => allows(one.command, one.cwd);
    const guards = [
      [OURS, await askingOnce(machine)] as const,
      ...Object.entries(peers(machine)).map(([label, allows]) => [label, asPeer(allows)] as const),
    ];
    const rows = guards.map(([label, allows]) => {
      const wrong = labelled.filter((one) => allows(one) !== (one.expect === "allow"));
      const counts = ["allow", "stop"].map((side) =>
        [wrong, labelled].map((some) => some.filter(({ expect }) => expect === side).length).join(" of "),
      );
      return [label, ...counts];
    });
    printTable(`Accuracy on ${name}, default profile`, ["", "False alarms", "Missed"], rows);
  }
}
