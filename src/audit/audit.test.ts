import { execFile } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import {
  built,
  entry,
  jsonLines,
  type LoggedMachine,
  makeLoggedMachine,
  parseLines,
} from "../../fixtures/audit/index.ts";

const require = createRequire(import.meta.url);
const { appendEntry, checkLog, findEntry, newEntryId, readEntries } = require(built("audit"));
const { createPolicy } = require(built("index"));
const policy = await createPolicy();
const run = promisify(execFile);

let machine: LoggedMachine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => {
  vi.useRealTimers();
  machine.remove();
});

const event = (command, fields = {}) => ({
  host: "claude",
  session: "s1",
  cwd: machine.workspace,
  workspace: machine.workspace,
  tool: "Bash",
  shell: "bash",
  profile: "default",
  command,
  decision: policy.decide(command, machine.options),
  ...fields,
});
const append = (command, fields?, settings?) =>
  appendEntry(event(command, fields), { state: machine.state, ...settings });
const files = () => readdirSync(machine.folder).filter((name) => name.endsWith(".jsonl"));
const written = () =>
  files()
    .map((name) => readFileSync(join(machine.folder, name), "utf8"))
    .join("");
const logged = () => parseLines(machine.run(["log", "--json"]).stdout);
const setToday = (day) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(`${day}T12:00:00Z`) });

/** A program that appends `count` entries of up to 12 KB, and prints the results. */
const writer = (name, count, settings = {}) => `
  const { appendEntry } = require(${JSON.stringify(built("audit"))});
  console.log(JSON.stringify(Array.from({ length: ${count} }, (_, n) => appendEntry(
    { ...${JSON.stringify(event("ls"))}, command: "${name}-" + n + " " + "é".repeat((n * 977) % 6000) },
    ${JSON.stringify({ state: machine.state, ...settings })}))));`;

describe("appendEntry", () => {
  it("stores the call and its decision where the command line finds them", () => {
    const { id } = append("rm -rf ~/notes", { fingerprint: "token=kept" });
    expect(id).toMatch(/^[0-9a-z]{8}$/);
    expect(logged()).toMatchObject([
      {
        ...{ v: 1, id, host: "claude", session: "s1", cwd: machine.workspace, tool: "Bash", fingerprint: "token=kept" },
        ...{ command: "rm -rf ~/notes", verdict: "ask", rule: "outside-write", program: "rm" },
        effects: [{ kind: "delete", path: join(machine.home, "notes"), verdict: "ask", rule: "outside-write" }],
      },
    ]);
  });

  it("is not called by check", () => {
    expect(machine.run(["check", "ls"]).status).toBe(0);
    expect(existsSync(machine.folder)).toBe(false);
  });

  it.each([
    "frob --password zebrafish",
    'TOKEN=zebrafish; frob "$TOKEN"',
    'API_KEY=zebrafish; touch ~/"$API_KEY"',
    "curl -X DELETE https://me:zebrafish@api.example/items/1",
    `frob ${"x".repeat(135)} https://me:zebrafish@api.example`,
    "cat > .env <<EOF\nDATABASE=zebrafish\nEOF",
    'file=.env; cat > "$file" <<EOF\nDATABASE=zebrafish\nEOF',
    "cd ~/.aws && cat > config <<EOF\nx = zebrafish\nEOF",
    "cat > .env <<EOF\nDATABASE=zebrafish\nEOF\nif",
    `: ${"x".repeat(20_000)}; TOKEN=zebrafish; frob $TOKEN`,
  ])("keeps the secret out of the command, reason and effects (%#)", (command) => {
    expect(append(command).ok).toBe(true);
    expect(written()).not.toContain("zebr");
  });

  it("hides what is written to a path that the config calls secret", () => {
    const command = "cat > vault.txt <<EOF\nzebrafish\nEOF";
    append(command, { decision: policy.decide(command, { ...machine.options, secretPaths: ["vault.txt"] }) });
    expect(logged()[0]).toMatchObject({ command: "cat > vault.txt <<EOF\nREDACTED\nEOF", redacted: true });
  });

  it("bounds what it stores, and keeps the effects that mattered", () => {
    const names = Array.from({ length: 100 }, (_, n) => `f${n}`).join(" ");
    const command = `touch ${names} ~/last; cat > big <<EOF\n${"a line of text\n".repeat(250_000)}EOF`;
    append(command);
    const [stored] = logged();
    expect(stored).toMatchObject({ command: command.slice(0, 16_384), commandLength: command.length });
    expect(stored.effects).toHaveLength(32);
    expect(stored.effectCount).toBeGreaterThan(100);
    expect(stored.effects[0].path).toBe(join(machine.home, "last"));
  });

  it("loses and tears nothing when sixteen processes append and rotate at once", async () => {
    const names = Array.from({ length: 16 }, (_, n) => `writer${n}`);
    await Promise.all(names.map((name) => run(process.execPath, ["-e", writer(name, 150, { maxFileBytes: 2 ** 20 })])));
    const expected = names.flatMap((name) => Array.from({ length: 150 }, (_, n) => `${name}-${n}`)).sort();
    for (const entries of [parseLines(written()), logged()])
      expect(entries.map(({ command }) => command.split(" ")[0]).sort()).toEqual(expected);
    expect(files().length).toBeGreaterThan(5);
  });

  it("starts a new line after one that was cut short", () => {
    append("echo 1");
    appendFileSync(join(machine.folder, files()[0]), '{"v":1,"time":"20');
    append("echo 2");
    expect(JSON.parse(written().split("\n")[2]).command).toBe("echo 2");
    const { stdout, stderr, status } = machine.run(["log", "--json"]);
    expect(parseLines(stdout).map(({ command }) => command)).toEqual(["echo 1", "echo 2"]);
    expect([status, stderr]).toEqual([0, expect.stringContaining(".jsonl:2: the line is cut short")]);
  });

  it("logs a given id once", () => {
    const id = newEntryId();
    expect([append("ls", { id }), append("pwd").ok, append("ls", { id })]).toEqual([
      { ok: true, id },
      true,
      { ok: true, id },
    ]);
    expect(parseLines(written())).toHaveLength(2);
  });

  it.skipIf(process.platform === "win32")("keeps its folders and files private", () => {
    append("ls");
    const file = join(machine.folder, files()[0]);
    const modes = () => [machine.state, machine.folder, file].map((path) => statSync(path).mode & 0o777);
    expect(modes()).toEqual([0o700, 0o700, 0o600]);
    chmodSync(file, 0o644);
    append("ls");
    expect(modes()[2]).toBe(0o600);
  });

  it("starts a file for each day, and when one is full", () => {
    setToday("2027-01-04");
    for (const n of [1, 2]) append(`echo ${n}`, {}, { maxFileBytes: 10 });
    setToday("2027-01-05");
    for (const n of [3, 4]) append(`echo ${n}`);
    expect(files()).toEqual(["2027-01-04.000.jsonl", "2027-01-04.001.jsonl", "2027-01-05.000.jsonl"]);
    expect(logged().map(({ command }) => command)).toEqual(["echo 1", "echo 2", "echo 3", "echo 4"]);
  });

  it("removes days past the retention, and nothing else", () => {
    for (const name of ["2027-01-02.000.jsonl", "2027-01-03.000.jsonl", "2020-01-01.mine.jsonl"])
      machine.writeLog(name, "");
    setToday("2027-01-10");
    append("ls", {}, { retentionDays: 7 });
    expect(files()).toEqual(["2020-01-01.mine.jsonl", "2027-01-03.000.jsonl", "2027-01-10.000.jsonl"]);
  });

  it.each([0, -1, Number.NaN])("removes nothing for a retention of %d", (retentionDays) => {
    machine.writeLog("2020-01-01.000.jsonl", "");
    expect(append("ls", {}, { retentionDays }).ok).toBe(true);
    expect(files()).toHaveLength(2);
  });

  it("returns a failure for a bad event instead of throwing", () => {
    expect(appendEntry(undefined, { state: machine.state }).ok).toBe(false);
  });
});

describe("a log that cannot be written", () => {
  it.skipIf(!existsSync("/dev/full"))("reports a full disk, and remembers it", () => {
    mkdirSync(machine.folder, { recursive: true });
    const file = join(machine.folder, `${new Date().toISOString().slice(0, 10)}.000.jsonl`);
    symlinkSync("/dev/full", file);
    expect(append("ls")).toMatchObject({ ok: false, code: "ENOSPC" });
    rmSync(file);
    expect(checkLog(machine)).toEqual({
      folder: machine.folder,
      lastFailure: { code: "ENOSPC", time: expect.any(String) },
    });
  });

  it.skipIf(process.platform === "win32")("survives running out of room in the middle of an entry", async () => {
    const limited = (program) => run("sh", ["-c", 'ulimit -f 8; exec "$0" -e "$1"', process.execPath, program]);
    const results = JSON.parse((await limited(writer("limited", 6))).stdout);
    expect(results.at(-1).ok).toBe(false);
    const check = `console.log(require(${JSON.stringify(built("audit"))}).checkLog(${JSON.stringify(machine)}).failure.code)`;
    expect((await limited(check)).stdout).toBe("EFBIG\n");
    const after = append("ls");
    expect(logged().map(({ id }) => id)).toEqual([...results.filter(({ ok }) => ok), after].map(({ id }) => id));
  });

  it("reports a state folder that is a file", () => {
    mkdirSync(dirname(machine.state), { recursive: true });
    writeFileSync(machine.state, "");
    expect(append("ls")).toMatchObject({ ok: false, code: "ENOTDIR" });
    expect(checkLog(machine).failure.code).toBe("ENOTDIR");
  });

  it("is not what checkLog says of a sound one", () => {
    append("ls");
    expect(checkLog(machine)).toEqual({ folder: machine.folder });
    expect(readdirSync(machine.folder)).toHaveLength(1);
  });
});

describe("findEntry", () => {
  it("finds an entry in an earlier file, and not one that only quotes the id", () => {
    const { id } = append("ls", {}, { maxFileBytes: 10 });
    append(`echo '{"id":"${id}"}'`, {}, { maxFileBytes: 10 });
    expect(findEntry(id, machine).command).toBe("ls");
    expect(findEntry(id.slice(0, 4), machine)).toBeUndefined();
  });

  it("finds nothing before there is a log", () => {
    expect(findEntry("abcd2345", machine)).toBeUndefined();
  });
});

describe("readEntries", () => {
  async function commands(options = {}) {
    const found = [];
    for await (const { command } of readEntries({ state: machine.state, ...options })) found.push(command);
    return found;
  }

  it("opens a version 1 log", async () => {
    const state = join(import.meta.dirname, "../../fixtures/audit/version-1");
    const onDamage = vi.fn();
    expect(await commands({ state, onDamage })).toEqual([
      "npm test",
      "API_KEY=REDACTED git push",
      "cat ~/.ssh/id_ed25519",
      "Write /home/user/.bashrc",
    ]);
    expect(onDamage).not.toHaveBeenCalled();
  });

  it("recovers an entry that follows a torn one on the same line, and drops a repeated id", async () => {
    const twice = entry({ command: "twice" });
    machine.writeLog(
      "2027-01-04.000.jsonl",
      `{"v":1,"command":"cut${jsonLines([entry({ command: "whole" }), twice, twice])}`,
    );
    expect(await commands()).toEqual(["whole", "twice"]);
  });

  it("reads long lines, a BOM, CRLF and a last line with no end", async () => {
    const long = "é".repeat(200_000);
    const text = jsonLines([entry({ command: "a" }), entry({ command: long }), entry({ command: "b" })]);
    machine.writeLog("2027-01-04.000.jsonl", `\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`);
    expect(await commands()).toEqual(["a", long, "b"]);
  });

  it("names each line that it cannot read", async () => {
    machine.writeLog("2027-01-04.000.jsonl", jsonLines([{ v: 2 }, null, { ...entry(), command: 1 }, entry()]));
    const damage = [];
    expect(await commands({ onDamage: ({ line, cause }) => damage.push(`${line} ${cause}`) })).toEqual(["ls"]);
    expect(damage).toEqual([
      "1 the entry has format version 2, which needs a newer omx-policy",
      "2 the line is not a log entry",
      "3 the line is not a log entry",
    ]);
  });
});

it("the package exports no function that the manual leaves out", () => {
  const manual = readFileSync(join(import.meta.dirname, "../../docs/audit-log.md"), "utf8");
  const named = [...manual.slice(manual.indexOf("## Library")).matchAll(/`(\w+)\(\w*[,)]/g)].map(([, name]) => name);
  const exported = Object.entries(require(built("audit"))).filter(([, value]) => typeof value === "function");
  expect(named).toEqual(expect.arrayContaining(exported.map(([name]) => name)));
});
