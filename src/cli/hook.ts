import { existsSync, writeSync } from "node:fs";
import { reportFault } from "../debug.ts";
import type { HookAnswer } from "../hosts/adapters/hooks/index.ts";
import { askResident, newRequestId, serve, startResident } from "../hosts/adapters/resident/index.ts";
import { runBriefly } from "./brief.ts";
import { saveCodeCache } from "./code-cache.ts";

/** With the deadline for deciding, below the time after which the host would run the call unchecked. */
const INPUT_DEADLINE_MS = 12_000;

function finish({ stdout, stderr, exitCode }: HookAnswer): never {
  if (stdout) writeSync(1, stdout);
  if (stderr) writeSync(2, stderr);
  process.exit(exitCode);
}

/** Exit status 2 with a line on standard error is the refusal that every host understands. */
function refuse(error: unknown): never {
  const cause = JSON.stringify(reportFault(error).split("\n", 1)[0]);
  finish({ stdout: "", stderr: `omx-policy (gate-error): The call could not be judged: ${cause}.\n`, exitCode: 2 });
}

function readInput(): Promise<string> {
  const deadline = setTimeout(() => refuse("the hook's input did not end"), INPUT_DEADLINE_MS);
  const chunks: Buffer[] = [];
  return new Promise((resolve) => {
    process.stdin
      .on("data", (chunk) => chunks.push(chunk))
      .on("end", () => {
        clearTimeout(deadline);
        resolve(Buffer.concat(chunks).toString());
      });
  });
}

/**
 * `omx-policy hook HOST [--SCOPE | --wake SOCKET | --resident SOCKET [--id ID]]`. With an id, a lighter client has
 * already tried the resident. `--wake` only starts it, ahead of the first call. The engine is loaded only if this process
 * has to decide.
 */
export async function runHook([host = "", flag, socket, , givenId]: readonly string[], entry: string): Promise<void> {
  process.on("uncaughtException", refuse);
  const event = await readInput();
  const scope = socket ? undefined : flag?.slice("--".length);
  const asks = flag === "--resident" && socket;
  const id = asks ? (givenId ?? newRequestId()) : undefined;
  const context = { env: { ...process.env }, cwd: process.cwd(), scope, id };
  const resident = asks && !givenId ? await askResident(socket, { ...context, host, event }) : undefined;
  if (resident) finish(resident);
  runBriefly();
  const { answerHook } = await import("../hosts/adapters/answer.ts");
  const answer = await answerHook(host, event, context);
  saveCodeCache();
  if (socket && (asks || !existsSync(socket))) startResident(socket, entry);
  finish(answer);
}

/** `omx-policy resident SOCKET [IDLE_SECONDS]`, which a hook starts. */
export async function runResident([socket = "", idleSeconds]: readonly string[], entry: string): Promise<void> {
  // V8 would drop the compiled code while the person reads.
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-flush-bytecode");
  const { answerHook } = await import("../hosts/adapters/answer.ts");
  serve(socket, entry, answerHook, idleSeconds ? Number(idleSeconds) : undefined);
  const { rehearse } = await import("../hosts/adapters/resident/rehearsal.ts");
  await rehearse();
}
