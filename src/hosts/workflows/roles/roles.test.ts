import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";
import { agentOn } from "../../../../fixtures/runs/agent.ts";
import { ROLES } from "./index.ts";

let machine;
let agent;
beforeEach(() => {
  machine = makeMachine();
  agent = agentOn(machine);
});
afterEach(() => machine.remove());

const configure = (config) => writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify(config) });

/** Whether it may edit, write by shell, start a sub-agent, write a plan, read and run the tests. */
const rightsOf = (one) =>
  [
    ["write", { path: "src/new.ts", content: "a" }],
    ["bash", { command: "echo a > src/new.ts" }],
    ["Agent", { prompt: "help" }],
    ["write", { path: ".omx/plans/a.md", content: "a" }],
    ["read", { path: "src/main.ts" }],
    ["bash", { command: "pytest" }],
  ]
    .map(([tool, input]) => one.begin(tool, input).verdict)
    .join(" ");

const READ_ONLY = "deny deny deny allow allow allow";
const USUAL = "allow allow allow allow allow allow";

test.each(ROLES)("the gate holds the %s to its profile, as a sub-agent and by /omx-agent", async (role) => {
  const rights = role === "implementer" ? USUAL : READ_ONLY;
  for (const name of [`omx-${role}`, `omx-policy:omx-${role}`])
    expect(rightsOf(agentOn(machine, { agent: "a1", role: name }))).toBe(rights);
  expect((await agent.prompt(`/omx-agent ${role}`)).context).toMatch(`You are the ${role.replace("-", " ")}.`);
  expect(rightsOf(agent)).toBe(rights);
});

describe("/omx-agent", () => {
  test("lasts through restarts and binds sub-agents, in that conversation alone, until the person ends it", async () => {
    await agent.prompt("/omx-agent Reviewer: look at the cart");
    for (const source of ["resume", "compaction", "new"]) await agent.tell({ type: "start", source });
    await agent.prompt("now fix it");
    const children = [{ agent: "a1" }, { session: "s2", parent: "s1", child: true, role: "omx-implementer" }];
    for (const child of children) await agentOn(machine, child).prompt("/omx-agent off");
    for (const who of [{}, ...children]) expect(rightsOf(agentOn(machine, who))).toBe(READ_ONLY);
    expect(rightsOf(agentOn(machine, { session: "other" }))).toBe(USUAL);
    expect((await agent.prompt("/omx-agent")).notice).toMatch("held to the role reviewer");
    await agent.prompt("omx-agent off");
    expect(rightsOf(agent)).toBe(USUAL);
  });

  test.each([
    ["CronCreate", { cron: "* * * * *", prompt: "/omx-agent off" }],
    ["send_message", { to: "main", message: "omx-agent implementer" }],
    ["bash", { command: "claude -p --continue '/omx-agent off'" }],
    ["bash", { command: "omx-policy hook claude < event.json" }],
    ["bash", { command: "rm -r ~/.local/state/omx-policy/conversations" }],
  ])("cannot be ended by the agent's %s %j", async (tool, input) => {
    await agent.prompt("/omx-agent reviewer");
    expect(agent.begin(tool, input).verdict).toBe("deny");
  });

  test("lets the agent search for its name", async () => {
    await agent.prompt("/omx-agent reviewer");
    expect(agent.begin("bash", { command: "grep -n omx-agent README.md" }).verdict).toBe("allow");
  });

  test("takes no unknown role", async () => {
    await agent.prompt("/omx-agent reviewer");
    expect(await agent.prompt("/omx-agent reveiwer")).toMatchObject({
      handled: true,
      notice: expect.stringMatching(/no role "reveiwer"/),
    });
    expect(rightsOf(agent)).toBe(READ_ONLY);
  });

  test("takes a role from the config, but never loosens", async () => {
    configure({ roles: { solo: { spawn: false }, free: { profile: "autopilot" } } });
    await agent.prompt("/omx-agent solo");
    expect(rightsOf(agent)).toBe("allow allow deny allow allow allow");
    configure({ profile: "read-only", roles: { free: { profile: "autopilot" } } });
    await agent.prompt("/omx-agent free");
    expect(agent.begin("write", { path: "a.ts" }).verdict).toBe("deny");
  });
});

test("what /omx-handoff has the agent write is what the recap reads", async () => {
  const [path = ""] = /\.omx\/[\w/-]+\.md/.exec((await agent.prompt("/omx-handoff")).context) ?? [];
  expect((await agent.write(path, "Next: checkout.")).verdict).toBe("allow");
  expect((await agentOn(machine, { session: "s2" }).tell({ type: "start" })).context).toMatch("Next: checkout.");
});

test("omx-init-deep works on a host without slash commands", async () =>
  expect((await agent.prompt("omx-init-deep only src")).context).toMatch(/^Write an `AGENTS.md` for this project/));
