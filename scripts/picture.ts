// Draws the README's picture from what the built hook and command line print. `npm run docs` writes it.
import assert from "node:assert/strict";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type LoggedMachine, makeLoggedMachine } from "../fixtures/audit/index.ts";

export const PICTURE = fileURLToPath(new URL("../docs/ask-and-undo.svg", import.meta.url));

const COLOURS = { note: "#9198a1", command: "#f0f6fc", ask: "#e3b341", undo: "#56d364" };
type Line = readonly [kind: keyof typeof COLOURS, text: string];

const COLUMNS = 92;
const [COLUMN_WIDTH, LINE_HEIGHT, MARGIN] = [8.43, 21, 22];
/** Ids are random, and the picture must come out the same each time. */
const ID = /(?<=from |undo |allow |allow-once )[a-z\d]{8}\b/g;
const STEADY_IDS = ["7kq2m9xd", "c4n81vze", "424srx99"];

/** Sends Claude Code's events. Of the agent's calls, only the write is carried out. */
function conversation({ run, workspace }: LoggedMachine): Line[] {
  const output = (args: readonly string[], input = ""): string => {
    const { status, stdout, stderr } = run(args, { input });
    assert.equal(status, 0, stderr);
    return stdout.trim();
  };
  const hook = (hook_event_name: string, fields: object): string =>
    output(["hook", "claude"], JSON.stringify({ hook_event_name, session_id: "one", cwd: workspace, ...fields }));
  const call = (tool_name: string, tool_input: object): string => hook("PreToolUse", { tool_name, tool_input });

  const draft = join(workspace, "draft.md");
  const original = readFileSync(draft, "utf8");
  utimesSync(draft, 1e9, 1e9);
  hook("UserPromptSubmit", { prompt: "Tidy up" });

  const [ordinary, risky] = ["rm -rf dist && npm run build && npm test", "git push --force origin main"];
  assert.equal(call("Bash", { command: ordinary }), "");
  const question = JSON.parse(call("Bash", { command: risky })).hookSpecificOutput;
  assert.equal(question.permissionDecision, "ask");

  assert.equal(call("Write", { file_path: draft, content: "TODO\n" }), "");
  writeFileSync(draft, "TODO\n");
  const restored = output(["undo", "last"]);
  assert.equal(readFileSync(draft, "utf8"), original);

  return [
    ["note", "# Ordinary work runs, and the guard says nothing."],
    ["command", `agent> ${ordinary}`],
    ["note", ""],
    ["note", "# What cannot be undone waits for your answer."],
    ["command", `agent> ${risky}`],
    ["ask", question.permissionDecisionReason],
    ["note", ""],
    ["note", "# The agent overwrites a file that you never committed. The guard has saved it."],
    ["command", "agent> Write(draft.md)"],
    ["command", "you$   omx-policy undo last"],
    ["undo", restored],
  ];
}

function svgOf(lines: readonly Line[]): string {
  const wrapped = new RegExp(`\\S.{0,${COLUMNS - 1}}(?=\\s|$)`, "gm");
  const rows = lines.flatMap(([kind, text]) => (text.match(wrapped) ?? [""]).map((row) => [kind, row] as const));
  const [width, height] = [Math.ceil(COLUMNS * COLUMN_WIDTH) + 2 * MARGIN, rows.length * LINE_HEIGHT + 2 * MARGIN];
  const texts = rows.flatMap(([kind, row], index) => {
    const escaped = row.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    const y = MARGIN + 15 + index * LINE_HEIGHT;
    return row ? `<text x="${MARGIN}" y="${y}" fill="${COLOURS[kind]}" xml:space="preserve">${escaped}</text>` : [];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">
<title>The guard lets a build run, asks about a force push, and restores an overwritten file</title>
<rect width="${width}" height="${height}" rx="8" fill="#151b23"/>
${texts.join("\n")}
</svg>
`;
}

export function picture(): string {
  const machine = makeLoggedMachine();
  try {
    const lines = conversation(machine);
    const ids: string[] = [...new Set(lines.flatMap(([, text]) => text.match(ID) ?? []))];
    return svgOf(lines.map(([kind, text]) => [kind, text.replace(ID, (id) => STEADY_IDS[ids.indexOf(id)] ?? id)]));
  } finally {
    machine.remove();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PICTURE, picture());
