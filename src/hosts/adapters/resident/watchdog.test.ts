import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

function watched(code) {
  const start = `import { startWatchdog } from ${JSON.stringify(new URL("watchdog.ts", import.meta.url))};`;
  const args = [
    "--import",
    "tsx",
    "--input-type=module",
    "-e",
    `${start} const showLife = startWatchdog(1000); ${code}`,
  ];
  const { status, signal } = spawnSync(process.execPath, args, { timeout: 30_000 });
  return signal ?? status;
}

test("ends a process that hangs, and leaves one that shows life", () => {
  expect(watched("showLife(); for (;;);")).toBe("SIGKILL");
  expect(watched("for (const end = Date.now() + 2500; Date.now() < end; ) showLife();")).toBe(0);
});
