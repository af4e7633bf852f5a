import {
  type Action,
  type Arguments,
  type Call,
  isDash,
  joinWith,
  loose,
  type Program,
  prefixOf,
  splitAt,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";
import { landingPath } from "./transfer.ts";

/** A command in a container, pod or virtual machine. */
export function runInside(command: readonly Value[], otherwise: Action, call: Call): void {
  const argv = textOf(command[0]) === "--" ? command.slice(1) : command;
  if (argv.length === 0) call.act(otherwise);
  else call.elsewhere(`${call.name} exec`, otherwise, (inner) => inner.run(argv));
}

/** A shell command on another machine. Without one, the session is interactive and may do anything. */
export function shellInside(code: Value | undefined, otherwise: Action, call: Call): void {
  call.elsewhere(`${call.name} ssh`, otherwise, (inner) => (code ? inner.shell(code) : inner.run(["sh"])));
}

/** `ssh -c CODE` or `ssh -- CODE`, through a tool that finds the machine. */
export function sshCommand({ operands, beforeDashes }: Arguments, given: Value | undefined): Value | undefined {
  const words = beforeDashes === undefined ? [] : operands.slice(beforeDashes);
  return words.length > 0 ? joinWith(words, " ") : given;
}

/** The path in `container:path`. A local path with a colon has to start with `.` or `/`. */
function containerPath(value: Value): Value | undefined {
  if (/^[./]/.test(prefixOf(value))) return undefined;
  if (value.kind !== "unknown") return splitAt(value, ":")?.[1];
  const colon = value.suffix.indexOf(":");
  if (colon >= 0) return { kind: "known", text: value.suffix.slice(colon + 1) };
  return value.prefix.includes(":") ? UNKNOWN : undefined;
}

/** `cp` between this machine and a container. Copying into one is `change`. */
export const containerCopy = (change: "use-container" | "change-machine" | "change-remote", inert = ""): Program =>
  loose({
    inert,
    refine({ operands: [source, target] }, call) {
      if (!source || !target) return;
      const inner = containerPath(source);
      if (inner && !containerPath(target)) {
        if (change === "change-remote") call.act("fetch");
        if (!isDash(target)) call.write(landingPath(inner, target, call), { recursive: true, mode: "edit" });
        return;
      }
      call.act(change);
      if (inner || isDash(source)) return;
      call.read(source, { recursive: true, use: change === "change-remote" ? "send" : "show" });
    },
  });
