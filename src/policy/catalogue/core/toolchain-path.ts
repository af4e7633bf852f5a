import { concat, display, type Glob, generated, prefixOf, type Value } from "../../effects/index.ts";

const START = "/…/toolchain";

/**
 * One absolute path of an installed toolchain, such as `go env GOPATH` prints. It may be read, is never an option,
 * and lies outside the workspace. Print it only if no option or variable of the command chooses the path.
 */
export const TOOLCHAIN_PATH: Glob = generated(`${START}*`);

/** Where `which` finds the program of this name. */
export const installedProgram = (name: string): Value => concat(TOOLCHAIN_PATH, `/bin/${name}`);

/** The name of the program that a path in a toolchain's `bin` leads to. */
export const toolchainProgram = (path: Value): string | undefined =>
  isInToolchain(path) ? /\/bin\/([\w.+-]+)$/.exec(display(path))?.[1] : undefined;

export const isInToolchain = (path: Value): boolean =>
  path.kind === "glob" && prefixOf(path) === START && !path.pattern.includes("/..");
