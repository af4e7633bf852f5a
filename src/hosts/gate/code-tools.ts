import { unreadable } from "./file-tools.ts";
import type { Input } from "./input.ts";
import type { Reading } from "./shell-tools.ts";

/** What OpenClaw's programs call without `tools.`. `process` is left out, since it is also Node's. */
const GLOBALS = /\b(?:exec|read|write|edit|ls|apply_patch|text|json|(?:web|memory|sessions)_\w+)(?=\s*\()/g;
const MEMBERS = /(?<=\btools\.)[a-z]\w*/g;
const STAND_IN = "async () => JSON.parse(process.argv[2])";

/**
 * A program's tool calls pass the gate on their own. So here each tool is a function that gives unknown data, and a
 * program that does nothing else only reads.
 */
function standIns(code: string): string {
  const members = [...new Set(code.match(MEMBERS))].filter((name) => !(name in Function.prototype));
  const globals = [...new Set(code.match(GLOBALS))].map((name) => `var ${name} = ${STAND_IN};`);
  return `var tools = { ${members.map((name) => `${name}: ${STAND_IN}`).join(", ")} }; ${globals.join(" ")}`;
}

export function readCode(input: Input): Reading {
  const [code] = [...input.texts("code"), ...input.texts("command"), ...(input.bare ? [input.bare] : [])];
  if (!code) return { operations: [unreadable("the call has no code")] };
  return { text: code, operations: [{ kind: "argv", argv: ["node", "-"], stdin: `${standIns(code)}\n${code}` }] };
}
