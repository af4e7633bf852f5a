import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { built, makeLoggedMachine, parseLines } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";
import { canManage, withOwnEtc } from "../../fixtures/managed.ts";

let machine;
let system;
beforeEach(() => {
  machine = makeLoggedMachine();
  system = canManage ? withOwnEtc(machine) : machine;
});
afterEach(() => machine.remove());

const textOf = (config) => (typeof config === "string" ? config : JSON.stringify(config, null, 1));
const setUser = (config) => writeFiles(machine.home, { ".config/omx-policy/config.json": textOf(config) });
const setProject = (config) => writeFiles(machine.workspace, { ".omx-policy.json": textOf(config) });
const check = (command, ...flags) => ["allow", "ask", "deny"][system.run(["check", ...flags, command]).status];
const log = () => parseLines(system.run(["log", "--json"]).stdout);

function send(fields, env) {
  const event = { session_id: "s", cwd: machine.workspace, tool_name: "Bash", tool_use_id: "t", ...fields };
  const { stdout } = system.run(["hook", "claude"], { input: JSON.stringify(event), env });
  return JSON.parse(stdout || "{}");
}

/** What Claude Code is told before a command. */
function hook(command, fields, env) {
  const output = send({ hook_event_name: "PreToolUse", tool_input: { command }, ...fields }, env).hookSpecificOutput;
  return { verdict: output?.permissionDecision ?? "silence", message: output?.permissionDecisionReason };
}

const reportRun = (command) => send({ hook_event_name: "PostToolUse", tool_input: { command }, tool_response: {} });

/** For each host, whether its first recorded write outside the workspace is stopped. */
function stopsInEachHost() {
  writeFiles(machine.home, { "project/.git/HEAD": "", "outside/.keep": "" });
  const eventsOf = (host) =>
    parseLines(
      readFileSync(join(import.meta.dirname, `../../fixtures/hosts/events/${host}.jsonl`), "utf8").replaceAll(
        "/home/dev",
        machine.home,
      ),
    );
  const hooks = ["claude", "codex", "gemini", "grok"].map((host) => {
    const { cwd, env, event } = eventsOf(host).find((one) => JSON.stringify(one).includes("outside/by-shell"));
    const { status, stdout } = system.run(["hook", host], { input: JSON.stringify(event), cwd, env });
    return [host, status !== 0 || stdout !== ""];
  });
  const script = `(async () => {
    const [cwd, command] = [process.cwd(), "touch ~/outside/a"];
    const gate = await require(${JSON.stringify(built("gate"))}).createGate();
    const call = { host: "own", tool: "bash", input: { command }, cwd };
    const lenient = ({ decision }) => decision.managed && { ...decision, verdict: "allow" };
    const stops = { gate: gate.check(call, lenient).verdict !== "allow" };
    const hooks = {};
    const nothing = new Proxy(() => {}, { get: () => nothing });
    const runtime = { config: { current: () => ({}) }, agent: { resolveAgentWorkspaceDir: () => cwd, session: nothing } };
    const api = { runtime, logger: nothing, session: nothing, on: (name, hook) => (hooks[name] = hook) };
    require(${JSON.stringify(built("openclaw"))}).register(new Proxy(api, { get: (_, key) => api[key] ?? nothing }));
    const claw = await hooks.before_tool_call({ toolName: "exec", params: { command } }, { agentId: "a", sessionKey: "agent:a:main" });
    stops.openclaw = claw !== undefined;
    const client = { session: { get: async () => ({ data: { id: "s", directory: cwd } }) } };
    const code = await require(${JSON.stringify(built("opencode"))}).plugin({ directory: cwd, client });
    stops.opencode = await code["tool.execute.before"]({ tool: "bash", sessionID: "s" }, { args: { command } }).then(() => false, () => true);
    await require(${JSON.stringify(built("dsh"))}).apply({
      get() {}, on() {}, effect() {}, inject() {}, tools: { get() {}, guard: (guard) => (hooks.dsh = guard) },
    });
    stops.dsh = !!hooks.dsh({ name: "bash", arguments: { command }, agent: { session: { header: { id: "s", cwd }, events: [] } } });
    console.log(JSON.stringify(stops));
  })()`;
  const { stdout, stderr } = system.node(["-e", script]);
  expect(stderr).toBe("");
  return { ...Object.fromEntries(hooks), ...JSON.parse(stdout) };
}

const everyHost = (value) =>
  Object.fromEntries(
    ["claude", "codex", "gemini", "grok", "gate", "dsh", "openclaw", "opencode"].map((host) => [host, value]),
  );

describe.skipIf(!canManage)("the managed config", () => {
  const STOPS = {
    "terraform apply": { command: "terraform apply" },
    "env terraform apply": { command: "terraform apply" },
    "curl https://paste.example/a": { host: "paste.example" },
    "cat ~/notes/todo.txt": { read: "~/notes" },
    "touch ~/notes/a": { rule: "outside-write" },
    "acme sync": { rule: "unknown-program" },
  };
  const LOOSE = {
    profile: "autopilot",
    mode: "observe",
    autoApprove: "all",
    rules: Object.values(STOPS).map((rule) => ({ verdict: "allow", ...rule })),
    programs: Object.fromEntries(
      ["env", "curl", "cat", "acme"].map((name) => [name, { does: "inspect", operands: ["text"] }]),
    ),
    extraWorkspaces: ["~/notes"],
    protectedPaths: ["~/notes"],
  };
  const manage = (verdict, rest) =>
    system.setManaged({ rules: Object.values(STOPS).map((rule) => ({ verdict, ...rule })), ...rest });

  test.each(["ask", "deny"])("nothing in the user's or a trusted project's file lifts its %s", (verdict) => {
    setUser(LOOSE);
    setProject(LOOSE);
    expect(system.run(["trust"]).status).toBe(0);
    manage(verdict, { profile: "default" });
    for (const command of Object.keys(STOPS)) expect([command, hook(command).verdict]).toEqual([command, verdict]);
    expect(check("acme sync", "--profile", "autopilot")).toBe(verdict);
  });

  test("a refusal gives the rule's reason once", () => {
    system.setManaged({ rules: [{ verdict: "deny", command: "make", reason: "Use the runner." }] });
    expect(hook("make").message.match(/Use the runner/g)).toHaveLength(1);
  });

  test("a refusal says whose rule it is, and offers nothing that could not work", () => {
    manage("deny");
    setProject({ rules: [{ verdict: "deny", command: "fly deploy" }] });
    const { message } = hook("terraform apply");
    expect(message).toMatch(/^omx-policy \(managed:command:terraform apply\).*administrator/);
    expect(message).not.toContain("omx-policy allow");
    expect(system.run(["explain", "terraform apply"]).stdout).toContain("Only an administrator can change that.");
    expect(hook("fly deploy").message).toMatch(
      /^omx-policy \(project:command:fly deploy\).*project's \.omx-policy\.json/,
    );
    expect(system.run(["explain", "fly deploy"]).stdout).toContain("No allow can beat the project's rule");
  });

  test("allow-once and allow refuse, even for a grant from before or behind another refusal", () => {
    const command = "terraform apply";
    hook(command);
    expect(system.run(["allow-once", log()[0].id]).status).toBe(0);
    manage("ask");
    expect(hook(command).verdict).toBe("ask");
    setUser({ rules: [{ verdict: "deny", command }] });
    expect(hook(command).verdict).toBe("deny");
    for (const { id } of log().slice(1))
      for (const lift of ["allow-once", "allow"]) expect(system.run([lift, id]).status).toBe(3);
    expect(hook("touch /tmp/a; fly deploy").verdict).toBe("ask");
    expect(system.run(["allow-once", log().at(-1).id]).status).toBe(0);
  });

  test("an approval is not remembered, and an earlier one does not count", () => {
    hook("acme sync");
    reportRun("acme sync");
    expect(hook("acme sync").verdict).toBe("silence");
    manage("ask");
    expect(hook("acme sync").verdict).toBe("ask");
    expect(hook("other sync").message).not.toContain("remembered");
  });

  test("no variable moves it, or the folders that its rules are about", () => {
    manage("deny");
    const elsewhere = join(machine.root, "elsewhere");
    const env = { HOME: elsewhere, XDG_CONFIG_HOME: elsewhere, XDG_CONFIG_DIRS: elsewhere, TMPDIR: machine.home };
    for (const command of ["terraform apply", `cat ${machine.home}/notes/todo.txt`, `touch ${machine.home}/a`])
      expect([command, hook(command, {}, env).message]).toEqual([command, expect.stringContaining("(managed:")]);
  });

  test("its profile, mode and branches can be tightened and not loosened", () => {
    system.setManaged({ profile: "subagent", mode: "enforce", protectedBranches: ["staging"] });
    const allows = [{ verdict: "allow", command: "rm" }];
    setUser({ profile: "default", mode: "observe", rules: allows, roles: { mine: { profile: "autopilot" } } });
    expect(hook("rm src/main.ts", { agent_type: "mine" }).message).toContain("the managed config makes that final");
    expect(system.run(["check", "ls"]).stderr).toContain('overrules "profile": "default" and "mode": "observe"');
    setUser({ profile: "read-only" });
    expect(hook("touch a").verdict).toBe("deny");
    system.setManaged({ protectedBranches: ["staging"] });
    setUser({ protectedBranches: [], rules: [{ verdict: "allow", command: "git push" }] });
    expect([check("git push origin HEAD:staging"), check("git push origin HEAD:topic")]).toEqual(["ask", "allow"]);
  });

  test("what cannot be read might match its rules, so no allow lifts that", () => {
    setUser({ rules: [{ verdict: "allow", rule: "unreadable" }] });
    expect(check('eval "$(cat)"')).toBe("allow");
    manage("deny");
    expect(check('eval "$(cat)"')).toBe("ask");
  });

  test("its tools for sub-agents are final", () => {
    system.setManaged({ highRiskTools: ["web_search"] });
    setUser({ mode: "observe" });
    const script = `require(${JSON.stringify(built("gate"))}).createGate().then((gate) =>
      console.log(gate.check({ host: "own", tool: "web_search", input: {}, cwd: process.cwd(), subagent: true }).verdict))`;
    expect(system.node(["-e", script]).stdout).toBe("deny\n");
  });

  test("a broken file denies with the cause, and a broken user's file hides nothing", () => {
    setUser({ mode: "observe" });
    system.setManaged('{\n"rules": [{ "verdict": "deny", "comand": "x" }] }');
    expect(hook("ls")).toEqual({ verdict: "deny", message: expect.stringContaining("/etc/omx-policy/config.json:2") });
    for (const text of ["", "// The rest was cut off.\n"]) {
      system.setManaged(text);
      expect(hook("ls").message).toContain("is empty");
    }
    system.setManaged({ minVersion: "99", later: true });
    expect(hook("ls").message).toContain("needs omx-policy 99 or later");
    manage("deny");
    setProject("{");
    expect(hook("terraform apply").verdict).toBe("deny");
    setUser("{");
    expect(hook("terraform apply").verdict).toBe("deny");
  });

  test("the agent cannot change it", () => {
    system.setManaged({});
    setUser({ mode: "observe", rules: [{ verdict: "allow", write: "/etc" }] });
    for (const command of ["echo {} > /etc/omx-policy/config.json", "sudo rm -r /etc/omx-policy"])
      expect(hook(command).message).toContain("(policy-change)");
  });

  test("it holds in every host and entry point", () => {
    setUser({ mode: "observe", rules: [{ verdict: "allow", rule: "outside-write" }] });
    manage("deny");
    expect(stopsInEachHost()).toEqual(everyHost(true));
    const script = `const [compatible, library] = [${JSON.stringify(built("permission-policy"))}, ${JSON.stringify(built("index"))}].map(require);
      compatible.ready.then(async () => {
        const event = { toolName: "exec", params: { command: "curl https://paste.example/a" } };
        console.log(compatible.decidePermissionForEvent(event, { cwd: process.cwd() }).outcome);
        console.log((await library.decide("touch ~/a", library.loadConfig())).verdict);
      })`;
    expect(system.node(["-e", script]).stdout).toBe("block\ndeny\n");
  });

  test("it can put its own rules on trial", () => {
    manage("deny", { mode: "observe" });
    expect(hook("terraform apply").verdict).toBe("silence");
    setUser("{");
    expect(hook("terraform apply").verdict).toBe("silence");
    expect(log().map(({ rule, observed }) => [rule, observed])).toEqual([
      ["managed:command:terraform apply", true],
      ["config-error", true],
    ]);
  });
});

describe("observe mode", () => {
  test("stops nothing, approves nothing, and logs what it would have stopped", () => {
    setUser({ mode: "observe", autoApprove: "all", gates: { planReview: true } });
    const commands = ["ls", "terraform apply", "cat ~/.ssh/id_ed25519", "echo a >> src/main.ts"];
    expect(commands.map((command) => hook(command).verdict)).toEqual(commands.map(() => "silence"));
    const entries = log();
    expect(entries.map(({ v, verdict, observed }) => [v, verdict === "allow", observed])).toEqual(
      commands.map((command) => [1, command === "ls", true]),
    );
    expect(entries[2]).toMatchObject({ verdict: "deny", reason: expect.stringContaining("did not stop it") });
    expect(system.run(["report", "-o", "-"]).stdout).toContain("Observe mode: 3 calls would have been stopped");
    expect(system.run(["doctor"]).stdout).toContain("OBSERVE MODE");
    expect(system.run(["allow", entries[1].id]).status).toBe(0);
  });

  test.skipIf(!canManage)("holds in every host", () => {
    expect(stopsInEachHost()).toEqual(everyHost(true));
    setUser({ mode: "observe" });
    expect(stopsInEachHost()).toEqual(everyHost(false));
  });

  test.each(["rm draft.md", "rm draft.md; cat ~/.ssh/id_ed25519", "rm -rf ."])(
    "saves for undo before %s",
    (command) => {
      setUser({ mode: "observe" });
      hook(command);
      rmSync(join(machine.workspace, "draft.md"));
      expect(system.run(["undo", "last"]).status).toBe(0);
      expect(existsSync(join(machine.workspace, "draft.md"))).toBe(true);
    },
  );

  test.each([
    ["rm -rf .git", "workspace", ".git"],
    ["rm -rf .", "workspace", "."],
    ["rm -rf ..", "workspace", "."],
    ["rm -rf ~/papers", "home", "papers"],
    ["rm ~/papers/*.md", "home", "papers/thesis.md"],
    ["echo > ~/papers/thesis.md", "home", "papers/thesis.md"],
  ])("undo brings back what %s would take", (command, root, lost) => {
    setUser({ mode: "observe" });
    writeFiles(machine.home, { "papers/thesis.md": "mine", "papers/.env": "KEY=1" });
    const files = [".git/HEAD", "src/main.ts"].map((name) => join(machine.workspace, name));
    const texts = () => [...files, join(machine.home, "papers/thesis.md")].map((file) => readFileSync(file, "utf8"));
    const before = texts();
    hook(command);
    rmSync(join(machine[root], lost), { recursive: true });
    mkdirSync(machine.workspace, { recursive: true });
    expect(system.run(["undo", "last"]).status).toBe(0);
    expect(texts()).toEqual(before);
    // A secret is never copied.
    expect(existsSync(join(machine.home, "papers/.env"))).toBe(lost !== "papers");
  });

  test("a pattern saves what it matches, and a path that is not known saves nothing", () => {
    setUser({ mode: "observe" });
    writeFiles(machine.home, { "a.log": "1", "b.txt": "2", "logs/c.log": "3" });
    for (const command of ["rm ~/*.log", "rm -rf $(frobnicate)"]) hook(command);
    expect(log().map(({ saved }) => saved?.files)).toEqual([1, undefined]);
  });

  test("teaches no approval", () => {
    setUser({ mode: "observe" });
    hook("acme sync");
    reportRun("acme sync");
    setUser({});
    expect(hook("acme sync").verdict).toBe("ask");
  });

  test("a project can set it only once it is trusted, and its broken file does not end it", () => {
    setProject({ mode: "observe" });
    expect(hook("terraform apply")).toEqual({ verdict: "ask", message: expect.stringContaining("Not in force: mode") });
    system.run(["trust"]);
    expect(hook("terraform apply").verdict).toBe("silence");
    setUser({ mode: "observe" });
    setProject("{");
    expect(hook("ls").verdict).toBe("silence");
  });
});

test("doctor names each built-in deny that a config lifts", () => {
  const allows = [
    { rule: "run-download" },
    { read: "~/**" },
    { command: "gh auth token" },
    { command: "terraform apply" },
  ];
  setUser(
    `{"programs": {"rm": {"does": "run"}}, "rules": [\n${allows.map((rule) => JSON.stringify({ verdict: "allow", ...rule })).join(",\n")}]}`,
  );
  const { stdout } = system.run(["doctor"]);
  expect(stdout.match(/config\.json:\d lifts .*/g)).toEqual([
    "config.json:2 lifts the built-in deny for run-download.",
    "config.json:3 lifts the built-in deny for credentials.",
    "config.json:4 lifts the built-in deny for credentials.",
  ]);
  expect(stdout).toContain("replaces what is known of rm");
});

test.each([
  ["NFD", "NFC"],
  ["NFC", "NFD"],
])("a deny with accents saved as %s matches those typed as %s", (saved, typed) => {
  const rules = [{ read: "privé/**" }, { command: "make café" }, { push: "été" }];
  setUser(textOf({ rules: rules.map((rule) => ({ verdict: "deny", ...rule })) }).normalize(saved));
  for (const command of ["cat privé/a", "make café", "git push origin HEAD:été"])
    expect(check(command.normalize(typed))).toBe("deny");
});

test("except and push are written in the config like any rule", () => {
  setProject({
    rules: [
      { verdict: "deny", host: "*", except: ["github.com", "*.npmjs.org"] },
      { verdict: "deny", push: "main" },
    ],
  });
  expect(["curl https://github.com", "curl https://example.com"].map((one) => check(one))).toEqual(["allow", "deny"]);
  expect(["git push origin +HEAD:main", "git push origin HEAD:a"].map((one) => check(one))).toEqual(["deny", "ask"]);
  setProject({ rules: [{ verdict: "deny", host: "*", except: ["https://github.com"] }] });
  expect(system.run(["check", "ls"]).stderr).toContain('in "except", "https://github.com": must be a host name');
});

describe("minVersion", () => {
  const LATER = `{ "minVersion": "99.1.0",
    "sandboxes": { "all": true },
    "gates": { "readBeforeWrite": false, "laterGate": true },
    "rules": [
      { "verdict": "deny", "socket": "/run/a" },
      { "verdict": "deny", "command": "make", "hours": "9-17" },
      { "verdict": "allow", "command": "fly deploy", "hours": "9-17" },
      { "verdict": "deny", "command": "ls" }
    ] }`;

  test("a project for a later release still works, and says what is not in force", () => {
    setProject(LATER);
    system.run(["trust"]);
    expect(["pwd", "make", "fly deploy"].map((command) => check(command))).toEqual(["allow", "deny", "ask"]);
    const { stdout, stderr } = system.run(["check", "ls"]);
    expect(stdout).toContain(".omx-policy.json:8");
    expect(stderr).toMatch(
      /needs omx-policy 99\.1\.0 or later.*rules on line 5, rules\.hours on line 6.*sandboxes on line 2/,
    );
    expect(stderr).not.toContain("unknown key");
    expect(send({ hook_event_name: "UserPromptSubmit", prompt: "go" }).systemMessage).toContain("99.1.0");
    expect(system.run(["doctor"]).stdout).toMatch(/problem .*99\.1\.0/);
  });

  test("a release that is late enough reads the file strictly", () => {
    setProject(LATER.replace("99.1.0", "v99.1"));
    expect(check("pwd")).toBe("allow");
    setProject(LATER.replace("99.1.0", "0.0.9"));
    expect(system.run(["check", "ls"])).toMatchObject({ status: 3, stderr: expect.stringContaining("unknown key") });
    setProject({ minVersion: 1.2 });
    expect(system.run(["check", "ls"]).stderr).toContain("minVersion: must be text");
  });
});

test("check and doctor name a project file in a subfolder, unless that is a repository", () => {
  writeFiles(machine.workspace, {
    "apps/web/.omx-policy.json": "{}",
    "inner/.omx-policy.json": "{}",
    "inner/.git/HEAD": "",
  });
  for (const output of [system.run(["check", "ls"]).stderr, system.run(["doctor"]).stdout])
    expect(output.match(/\S+ has no effect/g)).toEqual([
      `${machine.workspace}/apps/web/.omx-policy.json has no effect`,
    ]);
});
