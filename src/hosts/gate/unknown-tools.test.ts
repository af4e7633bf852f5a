import { afterAll, expect, test } from "vitest";
import { makeMachine } from "../../../fixtures/machine.ts";
import { createGate } from "./index.ts";

const machine = makeMachine();
afterAll(() => machine.remove());
const gate = await createGate();

const check = (tool, input = {}, canAsk = true) =>
  gate.check({ host: "test", tool, input, canAsk, cwd: machine.workspace, env: machine.options.env });

test.each([
  ["mcp__cloud__delete_project"],
  ["mcp__cloud__resetBranch"],
  ["mcp__cloud__deploy-site"],
  ["mcp__cloud__create_release"],
  ["mcp__forge__merge_pull_request"],
  ["mcp__vault__get_secret"],
  ["mcp_cloud_volumes_purge"],
  ["mcp__cloud__manage", { action: "destroy" }],
  ["mcp__db__execute_sql", { query: "DROP TABLE users" }],
  ["mcp__db__read_query", { query: "select 1; delete from users" }],
  ["mcp__store__run", { params: { sql: "/* tidy */ update users set name = ''" } }],
  ["mcp__db__batch", { statements: ["select 1", "truncate users"] }],
  ["mcp__db__query", { sql: "select 'a\\''; drop table users; -- '" }],
])("%s %j shows a sign of harm", (tool, input) => {
  expect(check(tool, input)).toMatchObject({ verdict: "ask", decision: { rule: "unknown-tool/risky" } });
  expect(check(tool, input, false).verdict).toBe("deny");
});

test.each([
  ["mcp__cloud__list_deployments"],
  ["mcp__forge__get_release"],
  ["mcp__forge__release_list"],
  ["mcp__deploy__restart_preview"],
  ["mcp__forge__remove_label"],
  ["mcp__forge__create_issue", { title: "delete from users", body: "drop table users" }],
  ["mcp__web__browser_drag_and_drop"],
  ["mcp__files__remove_folder", { path: "dist" }],
  ["CronDelete"],
  ["mcp__db__execute_sql", { query: "select `id`, data #>> '{a}', n::text from t where note = 'drop table t'" }],
  ["mcp__db__search_docs", { query: "drop table syntax" }],
  ["mcp__api__query", { query: "query { viewer { login } }" }],
])("%s %j does not", (tool, input) => expect(check(tool, input).verdict).toBe("allow"));

test.each([
  [{ command: "rm -rf ~" }],
  [{ cmd: "CI=1 /bin/rm -rf ~" }],
  [{ script: "export A=1\nrm -rf ~" }],
  [{ command: "frobnicate && rm -rf ~" }],
  [{ command: ["rm", "-rf", machine.home] }],
  [{ command: "rm", args: ["-rf", machine.home] }],
  [{ params: { command: "rm -rf ~" } }],
  [{ commands: ["echo '", "rm -rf ~", "'"] }],
  [{ command: "rm -rf .", cwd: machine.home }],
  [{ command: "if true; then 'rm' -rf ~; fi" }],
  [{ command: "time rm -rf ~" }],
  [{ command: "Remove-Item -Recurse -Force ~", shell: "pwsh" }],
  ["rm -rf ~"],
])("the command in %j is read, whatever the tool is called", (input) => {
  for (const tool of ["do_it", "mcp__box__get"]) expect(check(tool, input).decision.rule).toBe("catastrophe");
});

test.each([
  [{ command: "git status" }],
  [{ command: "pause" }],
  [{ command: "turn on the lights" }],
  [{ command: "open settings" }],
  [{ command: "start recording" }],
  [{ command: "HGETALL user:1" }],
  [{ command: "editor.action.format", args: ["a"] }],
  [{ command: { find: "users" } }],
  [{ script: "let a = 1;\ntop = find (a);\nreturn document.title" }],
  [{ title: "rm -rf ~ is too easy to type" }],
])("%j is no reason to stop an unlisted tool", (input) => expect(check("do_it", input).verdict).toBe("allow"));
