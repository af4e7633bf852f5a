import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { HookAnswer } from "../hooks/index.ts";
import { isPrivate } from "./folder.ts";
import { decodeAnswer, encodeRequest, type Request } from "./protocol.ts";

const PATIENCE_MS = 2000;
const START_PAUSE_MS = 3000;

/** The resident's answer. Undefined if it is absent, slow or dies. */
export function askResident(socket: string, request: Request): Promise<HookAnswer | undefined> {
  if (!isPrivate(dirname(socket))) return Promise.resolve(undefined);
  // A socket's path may have only about a hundred bytes.
  process.chdir(dirname(socket));
  const connection = process.getBuiltinModule("node:net").connect(`./${basename(socket)}`);
  process.chdir(request.cwd);
  return new Promise((resolve) => {
    let text = "";
    connection
      .setEncoding("utf8")
      .setTimeout(PATIENCE_MS, () => connection.destroy())
      .on("data", (chunk) => {
        text += chunk;
      })
      .on("error", () => resolve(undefined))
      .on("close", () => resolve(decodeAnswer(text)))
      .end(encodeRequest(request));
  });
}

export const startMarkerOf = (socket: string): string => `${socket}.started`;

/** Of many hooks at once, one starts it and is told so. Where that cannot be done, hooks go on deciding for themselves. */
export function startResident(socket: string, entry: string): boolean {
  const marker = startMarkerOf(socket);
  try {
    mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
    const started = statSync(marker, { throwIfNoEntry: false })?.mtimeMs;
    if (!isPrivate(dirname(socket)) || (started && Math.abs(Date.now() - started) < START_PAUSE_MS)) return false;
    closeSync(openSync(marker, started ? "w" : "wx"));
    const { spawn } = process.getBuiltinModule("node:child_process");
    const options = { cwd: dirname(socket), detached: true, stdio: "ignore" } as const;
    spawn(process.execPath, [entry, "resident", socket], options)
      .on("error", () => {})
      .unref();
    return true;
  } catch {
    return false;
  }
}
