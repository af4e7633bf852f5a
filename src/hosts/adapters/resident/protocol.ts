import { existsSync, readlinkSync } from "node:fs";
import type { HookAnswer, HookContext } from "../hooks/index.ts";

const VIEW = "/proc/self/ns/mnt";
let ownView: string | undefined;

/**
 * Fields are separated by NUL, which no variable or path can hold, so that any client can write them.
 * Request: id, host, working directory, view, `NAME=value` for each variable, an empty field, the event; then end of input.
 * Answer: exit status, standard output, standard error, and a last NUL that shows it is whole.
 */
export interface Request extends HookContext {
  readonly host: string;
  readonly event: string;
}

/** A container that shares the user's home reaches the socket, but sees other files. Linux names each such view. */
const viewOfFiles = (): string => (ownView ??= `view ${existsSync(VIEW) ? readlinkSync(VIEW) : ""}`);

/** Becomes the log entry's id, so that the resident and a hook that has given up on it log once between them. */
export const newRequestId = (): string => Math.random().toString(36).slice(2, 10).padEnd(8, "0");

export function encodeRequest({ id, host, cwd, env, event }: Request): string {
  return [id, host, cwd, viewOfFiles(), ...Object.entries(env).map((variable) => variable.join("=")), "", event].join(
    "\0",
  );
}

/** Undefined if it is cut short, or is not for this process to answer. */
export function decodeRequest(text: string): Request | undefined {
  const end = text.indexOf("\0\0");
  const [id, host, cwd, view, ...variables] = text.slice(0, end).split("\0");
  if (end < 0 || !host || !cwd || view !== viewOfFiles()) return undefined;
  const env: Record<string, string> = {};
  for (const variable of variables) {
    const name = variable.slice(0, variable.indexOf("="));
    env[name] = variable.slice(name.length + 1);
  }
  return { id, host, cwd, env, event: text.slice(end + 2) };
}

export const encodeAnswer = ({ exitCode, stdout, stderr }: HookAnswer): string => `${exitCode}\0${stdout}\0${stderr}\0`;

export function decodeAnswer(text: string): HookAnswer | undefined {
  const [status = "", stdout = "", stderr = "", last] = text.split("\0");
  return last === "" && /^\d$/.test(status) ? { exitCode: Number(status), stdout, stderr } : undefined;
}
