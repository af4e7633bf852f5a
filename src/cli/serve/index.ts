import type { Command } from "commander";
import {
  createGate,
  type Gate,
  type GateResult,
  messageOf,
  refusal,
  refusalFor,
  reportPrompt,
  reportRun,
  reportStart,
} from "../../hosts/gate/index.ts";
import { OptionError } from "../../policy/index.ts";
import { objectOn } from "../json-line.ts";
import { type Line, linesOf } from "../lines.ts";
import { printJson } from "../terminal.ts";
import { type Request, toRequest } from "./request.ts";

type Answer = GateResult | { readonly ok: true; readonly notice?: string };

const EXAMPLES = `
Each line of input gets one line of output, in order. A line that cannot be used gets a deny with the cause. Blank lines
get nothing. It ends when its input ends or its output is closed. A line with "event": "start", "prompt" or "ran" tells
the gate of that event.

Example:
  echo '{"host":"my-agent","tool":"bash","input":{"command":"git push"},"cwd":"/work/shop"}' | omx-policy serve`;

function answerTo(request: Request, gate: Gate): Answer {
  switch (request.event) {
    case "call":
      return gate.check(request);
    case "prompt":
      return { ok: true, ...reportPrompt(request) };
    case "ran":
      reportRun(request);
      return { ok: true };
    case "start":
      reportStart(request, request.source);
      return { ok: true };
  }
}

function refused({ line }: Line, error: unknown): GateResult {
  const decision =
    error instanceof OptionError
      ? refusal("gate-error", `Line ${line} could not be judged: ${error.message}`, "Stop and tell the user.")
      : refusalFor(error);
  return { verdict: "deny", message: messageOf(decision), approve: false, decision, id: undefined };
}

async function serve(): Promise<void> {
  const gate = await createGate();
  for await (const line of linesOf("-")) {
    try {
      printJson(answerTo(toRequest(objectOn(line)), gate));
    } catch (error) {
      printJson(refused(line, error));
    }
    // No call is judged, logged or saved for until the last answer has gone out.
    const isClosed = await new Promise((resolve) => process.stdout.write("", resolve));
    if (isClosed) return;
  }
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("answer gate calls from any language, as JSON Lines on standard input and output")
    .option("--json", "it always prints JSON")
    .addHelpText("after", EXAMPLES)
    .action(serve);
}
