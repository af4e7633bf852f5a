import { type Call, known, type Value } from "../core/index.ts";
import { isCheckName, isReleaseName } from "../toolchain/index.ts";

const CHECK_NAME = /^(?:vet|mypy|pytest|clippy|flake8|pylint|rubocop|unittests?|unit|distcheck|ctest|runtests?)$/;
const INSTALL_NAME =
  /^(?:un|re|alt)?install(?:[-_/:](?:strip|local|all|exec|data|bin|libs?|man|docs?|sw|headers))?$|^modules_install$/;

export const isCheck = (name: string): boolean => isCheckName(name) || CHECK_NAME.test(name);
export const isInstall = (name: string): boolean => INSTALL_NAME.test(name);

/** Reports a deploy, publish or install target that cannot be read in full. Returns whether it is one. */
export function reportUnreadRelease(name: string, call: Call): boolean {
  const isRelease = isReleaseName(name) && !/build|compile|notes|check|test/i.test(name);
  if (isInstall(name)) call.act("change-machine", `${call.name} ${name}`);
  else if (isRelease) call.act("change-remote", `to judge by the name of "${name}", whose recipe cannot be read`);
  return isRelease || isInstall(name);
}

/** A target whose recipe cannot be read: its name is all there is to go by. */
export function runUnread(target: Value, call: Call): void {
  if (target.kind === "unknown") call.act("unreadable", `the target of ${call.name} is known only at run time`);
  const name = target.kind === "known" ? target.text : "";
  if (target.kind === "unknown" || reportUnreadRelease(name, call)) return;
  if (!call.isLocal(call.cwd)) call.write(call.cwd, { recursive: true, mode: "edit" });
  call.act(isCheck(name) ? "verify" : "run", `${call.name} ${name}`.trim());
}

export function runAllUnread(targets: readonly Value[], call: Call): void {
  for (const target of targets.length > 0 ? targets : [known("")]) call.task(target, () => runUnread(target, call));
}
