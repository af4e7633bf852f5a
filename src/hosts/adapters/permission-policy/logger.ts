import { isObject } from "../../gate/index.ts";

const LEVELS = ["debug", "info", "warn", "error", "silent"];

type Level = "debug" | "info" | "warn" | "error";

function jsonLine(level: Level, msg: string, context: object): string {
  const head = { ts: Date.now(), level, msg };
  try {
    return JSON.stringify({ ...head, ...context });
  } catch {
    return JSON.stringify({ ...head, ctxError: "unserializable" });
  }
}

function write(level: Level, asText: () => unknown[], asJson: () => string): void {
  const { env } = process;
  const least = env.AUTOPILOT_LOG_LEVEL ?? env.DYNAMIC_WORKFLOWS_LOG_LEVEL ?? env.LOG_LEVEL ?? "";
  if (LEVELS.indexOf(level) < LEVELS.indexOf(LEVELS.includes(least) ? least : "info")) return;
  const isJson = [env.AUTOPILOT_LOG_FORMAT, env.DYNAMIC_WORKFLOWS_LOG_FORMAT].includes("json");
  console[level === "warn" || level === "error" ? level : "log"](...(isJson ? [asJson()] : asText()));
}

const isContext = (value: unknown): boolean => isObject(value) && !Array.isArray(value);

const writerFor =
  (level: Level) =>
  (...args: unknown[]): void => {
    const words = args.filter((arg) => !isContext(arg));
    const asJson = () => jsonLine(level, words.map(String).join(" "), Object.assign({}, ...args.filter(isContext)));
    write(level, () => args, asJson);
  };

export const log = writerFor("info");
export const warn = writerFor("warn");
export const error = writerFor("error");

export function logWithContext(level: Level, msg: string, ctx: Record<string, unknown>): void {
  const pairs = () => Object.entries(ctx).map(([key, value]) => `${key}=${String(value)}`);
  write(
    level,
    () => [`[${level}] ${msg}`, pairs().join(" ")],
    () => jsonLine(level, msg, ctx),
  );
}
