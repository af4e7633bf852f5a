import { expect, test } from "vitest";
import { decide } from "../../index.ts";

test.each(["sort in /O out", "expand a.cab -F:* out"])("%s writes only on Windows", async (command) => {
  const windows = await decide(command, { platform: "win32", cwd: "C:\\shop", env: {}, profile: "read-only" });
  const linux = await decide(command, { platform: "linux", cwd: "/shop", env: {}, profile: "read-only" });
  expect([windows.rule, linux.verdict]).toEqual(["workspace-write", "allow"]);
});
