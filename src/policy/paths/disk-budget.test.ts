import { afterAll, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../fixtures/machine.ts";
import { createPolicy } from "../index.ts";

const machine = makeMachine();
afterAll(() => machine.remove());
writeFiles(
  machine.workspace,
  Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`assets/${index}.txt`, ""])),
);
const policy = await createPolicy(machine.options);
const copies = (count) => Array.from({ length: count }, (_, index) => `cp -r assets "$TMPDIR/${index}"`).join("\n");

test("searching a folder for the user's secret files counts towards the limit", () => {
  const options = { secretPaths: ["**/*.pem"] };
  expect(policy.decide(copies(3), options).verdict).toBe("allow");
  expect(policy.decide(copies(300)).verdict).toBe("allow");
  expect(policy.decide(copies(300), options).rule).toBe("over-limit");
});

test("a deny whose search has run out asks", () => {
  const options = { rules: [{ verdict: "deny", read: "**/*.pem" }] };
  expect(policy.decide(copies(3), options).verdict).toBe("allow");
  expect(policy.decide(copies(300), options)).toMatchObject({ verdict: "ask", rule: "user:read:**/*.pem" });
});
