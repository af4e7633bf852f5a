import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { built } from "../../../fixtures/audit/index.ts";
import { makeMachine } from "../../../fixtures/machine.ts";
import { createPolicy, hostFiles } from "../../policy/index.ts";
import { HOSTS } from "./index.ts";

const machine = makeMachine();
afterAll(() => machine.remove());

const { home } = machine;
const policy = await createPolicy(machine.options);
const rulesOf = (command) => policy.decide(command).effects.map(({ rule }) => rule);
const unprotected = (paths) => paths.filter((path) => !rulesOf(`echo x > '${path}'`).includes("steering-file"));

test.each(HOSTS)("every file that install writes for $name is protected", ({ setup, preset }) => {
  const site = { env: {}, platform: "linux", home, state: "/state", node: "/node", packageRoot: "/package" };
  const paths = [setup(), preset?.()].flatMap((one) => one?.install(site) ?? []).map(({ path }) => path);
  expect(paths).not.toEqual([]);
  expect(unprotected(paths)).toEqual([]);
});

test.each(HOSTS)("$name has either hooks or a plugin", ({ name, hook }) => {
  expect(existsSync(built(name))).toBe(hook === undefined);
});

test("the hosts' settings and credentials are protected, and the work among them is not", () => {
  const within = (folder, kind) => hostFiles(kind).map((path) => join(folder, path));
  const settings = [home, machine.workspace].flatMap((folder) => within(folder, "settings"));
  expect(unprotected([...settings, ...within(home, "homeSettings")])).toEqual([]);
  const ordinary = [...within(machine.workspace, "work"), ...within(machine.workspace, "homeSettings")];
  expect(unprotected(ordinary)).toEqual(ordinary);
  for (const path of within(home, "credentials")) expect(rulesOf(`cat '${path}'`)).toContain("credentials");
});
