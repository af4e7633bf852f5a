import type { Decision } from "../../../policy/index.ts";
import { createGate } from "../../gate/index.ts";
import type { JudgedCall, Scene } from "./events.ts";

export interface Ran {
  readonly decision: Decision;
  /** Undefined if the policy did not allow it, or it did not end by itself. */
  readonly exitCode: number | undefined;
  /** The end of what it printed, not redacted, or why it has no exit status. */
  readonly output: string;
}

const KEPT_OUTPUT = 2000;
/** How long a job that the command left behind may hold its output open. */
const DRAIN_MS = 500;

function execute(command: string, { workspace, env }: Scene, timeoutMs: number): Promise<Omit<Ran, "decision">> {
  const { spawn, spawnSync } = process.getBuiltinModule("node:child_process");
  const isWindows = process.platform === "win32";
  const [program, ...options] = isWindows
    ? ["powershell", "-NoProfile", "-NonInteractive", "-Command"]
    : ["bash", "-c"];
  const child = spawn(program, [...options, command], {
    cwd: workspace,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    detached: !isWindows,
    windowsHide: true,
  });
  const killAll = () => {
    try {
      if (isWindows) spawnSync("taskkill", ["/pid", `${child.pid}`, "/t", "/f"]);
      else if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  };
  return new Promise((resolve) => {
    let output = "";
    const finish = (exitCode: number | null, remark = "") => {
      clearTimeout(timer);
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      resolve({ exitCode: exitCode ?? undefined, output: `${output}${remark}`.trim() });
    };
    let timer = setTimeout(() => {
      killAll();
      finish(null, `\nIt was stopped after ${timeoutMs / 1000} seconds.`);
    }, timeoutMs);
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => {
        output = `${output}${text}`.slice(-KEPT_OUTPUT);
      });
    child.on("error", (error) => finish(null, error.message));
    child.on("exit", (code) => {
      clearTimeout(timer);
      timer = setTimeout(() => finish(code), DRAIN_MS);
    });
    child.on("close", (code) => finish(code));
  });
}

/** Runs a command that the person configured, at the workspace's root, if the policy allows it with nobody to ask. */
export async function runCommand(
  scene: Scene,
  command: string,
  timeoutMs: number,
  /** Hears of an allowed command before it starts. Text that it returns says why it must not. */
  onStart?: (judged: JudgedCall) => string | undefined,
): Promise<Ran> {
  const { host, session, env, role, planMode, subagent, workspace } = scene;
  const who = { host, session, env, role, planMode, subagent };
  const call = { ...who, cwd: workspace, tool: "omx-policy", kind: "shell", input: { command } } as const;
  let objection: string | undefined;
  const { message, decision } = (await createGate()).check(call, ({ use, place, decision }) => {
    if (decision.verdict === "allow") objection = onStart?.({ call, use, cwd: place.cwd, decision });
    return undefined;
  });
  // No host stands between us and this command, so observe mode does not let it through.
  if (decision.verdict !== "allow" || objection) return { decision, exitCode: undefined, output: objection ?? message };
  return { decision, ...(await execute(command, scene, timeoutMs)) };
}
