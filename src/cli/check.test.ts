import { spawnSync } from "node:child_process";
import { afterAll, expect, test } from "vitest";
import { built, HOSTILE, makeLoggedMachine, RAW_CONTROL } from "../../fixtures/audit/index.ts";

const machine = makeLoggedMachine();
afterAll(() => machine.remove());
const check = (...args) => machine.run(["check", ...args]);

test.each([
  [["ls"], 0],
  [["git push"], 1],
  [["rm -rf ~"], 2],
  [["--profile", "read-only", "touch a"], 2],
  [["--cwd", "../other", "--workspace", ".", "touch a"], 1],
  [["echo 'open"], 1],
  [["--help"], 0],
  [[], 3],
  [["rm", "a"], 3],
  [["--profile", "nope", "ls"], 3],
  [["--nope", "ls"], 3],
  [["-V; git push --force"], 3],
  [["-h; git push --force"], 3],
  [["--version"], 3],
  [["--", "-V; git push --force"], 1],
])("check %j exits %i", (args, status) => {
  expect(check(...args).status).toBe(status);
});

test("shows the verdict, the cause, the real path, the rule and advice", () => {
  expect(check("cd src && rm -rf ../../other; ls").stdout.replaceAll(machine.root, "")).toBe(
    `ask: Deletes /work/other, which is outside the workspace.

  cd src && rm -rf ../../other; ls
            ^^^^^^^^^^^^^^^^^^
  path   /work/other
  rule   outside-write
  advice Keep changes inside the workspace or the temp directory, or ask the user.
`,
  );
});

test("names the only copies at stake, with their sizes", () => {
  const stdout = check("rm draft.md README.md; echo a >> local.db").stdout.replaceAll(machine.workspace, "");
  expect(stdout).toContain("  risks  /draft.md (13 bytes)\n         /local.db (7 bytes)\n  rule ");
});

test("reads a script from standard input, however it was saved", () => {
  const { stdout, status } = machine.run(["check", "-"], { input: "\uFEFFls\r\necho 日本; git reset --hard\r\n" });
  expect(status).toBe(1);
  expect(stdout).toContain(`  2 | echo 日本; git reset --hard\n${" ".repeat(17)}${"^".repeat(16)}\n`);
});

test("--json prints the decision", () => {
  expect(JSON.parse(check("--json", "npm test").stdout)).toMatchObject({
    verdict: "allow",
    commandClass: "validation",
    verification: { verifies: true, proves: true },
  });
});

test.each([["check"], ["check", "--json"], ["explain"], ["explain", "--json"]])(
  "%s %s lets no control character out",
  (...args) => {
    const { stdout, status } = machine.run([...args, `touch '/srv/${HOSTILE.replace("'", "")}'`]);
    expect(status).toBe(1);
    expect(stdout).not.toMatch(RAW_CONTROL);
  },
);

test("a value from the environment stays out of the output", () => {
  const commands = [
    'frob "$TOKEN"',
    'git push "https://$TOKEN@example.com"',
    'bash -c "frob $TOKEN"',
    "$TOKEN",
    "eval $TOKEN",
  ];
  for (const command of commands)
    for (const name of ["check", "explain"])
      expect(machine.run([name, "--json", command], { env: { TOKEN: "hunter2" } }).stdout).not.toContain("hunter2");
});

test("explain shows the decision of check, the tree, and the rule that would change it", () => {
  const command = "timeout 9 npm run deploy";
  const { stdout, status } = machine.run(["explain", command]);
  expect(status).toBe(1);
  expect(stdout.startsWith(check(command).stdout)).toBe(true);
  expect(stdout).toContain(
    '$ timeout 9 npm run deploy\n  $ npm run deploy\n    $ netlify deploy --prod  in package.json script "deploy"',
  );
  expect(stdout).toContain('{ "verdict": "allow", "command": "netlify deploy --prod", "exact": true, "cwd": ');
});

test("a script that has decided leaves no compilation behind to wait for", () => {
  // The CPU time is that of the whole process, so it sees a compiler thread however busy the machine is.
  const script = `require(process.argv[1]).decide("ls | wc").then(() => {
    const before = process.cpuUsage();
    setTimeout(() => console.log(process.cpuUsage(before).user / 1000), 1000);
  })`;
  const { stdout } = spawnSync(process.execPath, ["-e", script, built("index")], { encoding: "utf8" });
  expect(Number.parseFloat(stdout)).toBeLessThan(150);
});
