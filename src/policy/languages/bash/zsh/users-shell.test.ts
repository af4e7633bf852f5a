import { afterAll, expect, test } from "vitest";
import { makeMachine } from "../../../../../fixtures/machine.ts";
import { createPolicy } from "../../../index.ts";

const machine = makeMachine();
afterAll(() => machine.remove());
const policy = await createPolicy(machine.options);

test.each(["tmux new -d CODE", "tmux send-keys CODE Enter", "script -qc CODE /dev/null", "flock /tmp/lock -c CODE"])(
  "in %s, the code is read as the shell that SHELL names",
  (form) => {
    const command = form.replace("CODE", () => "'c=(git push --force); $c'");
    const verdictWith = (SHELL) => policy.decide(command, { env: { ...machine.options.env, SHELL } }).verdict;
    expect([verdictWith("/bin/zsh"), verdictWith("/bin/bash")]).toEqual(["ask", "allow"]);
  },
);
