import { join } from "node:path";
import { expect, test } from "vitest";
import { makeClone } from "../../fixtures/clone.ts";
import { writeFiles } from "../../fixtures/machine.ts";
import { readConfig, revokeTrust, trustFile } from "./index.ts";

const { workspace, home, options } = makeClone("worktree add ../shop-fix");
const linked = join(workspace, "../shop-fix");
const configAt = (cwd) => readConfig({ cwd, env: options.env });
const { state } = configAt(workspace).folders;
const TEXT = '{ "protectedBranches": ["main", "staging"] }';

test("a project can only add protected branches until it is trusted, in any of its work trees", () => {
  for (const root of [workspace, linked]) writeFiles(root, { ".omx-policy.json": TEXT });
  expect(configAt(linked).options.protectedBranches).toEqual(expect.arrayContaining(["staging", "develop"]));
  expect(configAt(linked).notice).toContain("develop");

  trustFile(state, join(workspace, ".omx-policy.json"), TEXT);
  expect(configAt(linked).options.protectedBranches).toEqual(["main", "staging"]);
  writeFiles(linked, { ".omx-policy.json": '{ "protectedBranches": [] }' });
  expect(configAt(linked).options.protectedBranches).toContain("main");

  revokeTrust(state, join(linked, ".omx-policy.json"));
  expect(configAt(workspace).options.protectedBranches).toContain("develop");
});

test("a project's branches are added to the user's", () => {
  writeFiles(home, { ".config/omx-policy/config.json": '{ "protectedBranches": ["live"] }' });
  writeFiles(workspace, { ".omx-policy.json": TEXT });
  expect(configAt(workspace)).toMatchObject({
    options: { protectedBranches: ["live", "main", "staging"] },
    notice: undefined,
  });
});
