// Prints each command's verdicts and effects on the sample machine, for writing cases. Nothing is run.
import { makeMachine } from "../fixtures/machine.ts";
import { effectsOf } from "../fixtures/notation.ts";
import { createPolicy, PROFILES } from "../src/policy/index.ts";

const machine = makeMachine();
try {
  const policy = await createPolicy(machine.options);
  for (const command of process.argv.slice(2)) {
    const verdicts = PROFILES.map((profile) => policy.decide(command, { profile }).verdict.padEnd(5)).join(" ");
    const { verdict, reason, verification } = policy.decide(command);
    const proof = verification.proves ? " (proves)" : "";
    console.log(`${verdicts} ${JSON.stringify(command)}: ${JSON.stringify(effectsOf(command, machine))}${proof}`);
    if (verdict !== "allow") console.log(`    ${reason.replaceAll(machine.root, "")}`);
  }
} finally {
  machine.remove();
}
