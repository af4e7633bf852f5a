import { loadedVariable } from "../catalogue/core/index.ts";
import type { Container } from "../catalogue/index.ts";
import {
  type Action,
  type Effect,
  joinPath,
  known,
  literalStart,
  toValue,
  UNKNOWN,
  type Value,
  VISIBLE_NAME,
} from "../effects/index.ts";
import { childOf, isWithin } from "../paths/index.ts";
import type { Files } from "./files.ts";
import { Mounts } from "./mounts.ts";
import { Variables } from "./variables.ts";

/** Here their values would tell whether they hold a password. Elsewhere they cannot be seen, and usually do. */
const CONNECTIONS = ["DATABASE", "DB", "POSTGRES", "MYSQL", "MONGO", "MONGODB", "REDIS", "AMQP"].flatMap((server) => [
  `${server}_URL`,
  `${server}_URI`,
]);

/** What a command starts with on another machine or in a container. */
export const foreignVariables = (): Variables =>
  CONNECTIONS.reduce(
    (variables, name) =>
      variables.with(name, { values: [{ ...UNKNOWN, origin: loadedVariable(name) }], exported: true }),
    Variables.over({}),
  );

function showsSecret(effect: Effect): boolean {
  if (effect.kind !== "read") return effect.kind === "show-secrets" || effect.kind === "show-credential";
  // Where this user's credentials lie says little about files that are picked by name on another machine.
  const takesAll = effect.recursive || effect.place.path.endsWith("/*");
  return effect.use !== "load" && Boolean(effect.place.secret || (effect.place.holdsCredentials && takesAll));
}

function changesNothing(effect: Effect): boolean {
  if (effect.kind === "read") return effect.use !== "send";
  if (effect.kind === "write") return effect.place.zone === "void" || effect.place.zone === "terminal";
  if (effect.kind === "vcs") return effect.operation === "inspect";
  return effect.kind === "inspect" || effect.kind === "fetch" || showsSecret(effect);
}

/** What the effects of a command on another machine come to here. */
export const remoteActions = (effects: readonly Effect[], change: Action): Action[] => [
  effects.every(changesNothing) ? "fetch" : change,
  ...(effects.some(showsSecret) ? ["show-secrets" as const] : []),
];

const OWN_MACHINE: readonly string[] = ["change-machine", "stop-job", "stop-dev-process"] satisfies Action[];

/** Whether the effect may take a whole folder of the container, with the path's wildcards standing for anything. */
const takes = (effect: Effect, path: string, folder: string): boolean =>
  effect.kind === "delete" &&
  effect.recursive &&
  (path === literalStart(path) ? isWithin(path, folder) : folder.startsWith(literalStart(path)));

/** Follows a command in a container, and keeps the effects that reach beyond it. Returns what it is to this machine. */
export function followInContainer(container: Container, files: Files, run: (cwd: Value) => void): Action {
  const { analysis } = files;
  const { boundary } = analysis;
  const [outer, first] = [boundary.mounts, analysis.effects.length];
  const mounts = new Mounts(container.mounts, childOf(boundary.roots.findTemp() ?? "/tmp", "<container>"), analysis);
  boundary.mounts = mounts;
  try {
    run(boundary.absolute(toValue(container.workdir), known("/")));
  } finally {
    boundary.mounts = outer;
  }
  const effects = analysis.effects.splice(first);
  const isSealed = container.mounts.length + container.volumes.length === 0;
  let losesData = false;
  for (const effect of effects) {
    if (!("place" in effect)) {
      if (!OWN_MACHINE.includes(effect.kind)) analysis.effects.push(effect);
      continue;
    }
    const { place } = effect;
    analysis.spend(container.volumes.length / 20);
    const path = mounts.ownPath(place.path) ?? (/^\/(?:proc|run)\//.test(place.path) ? place.path : undefined);
    if (path === undefined) {
      if (!isSealed || place.zone !== "unbounded" || effect.kind === "read") analysis.effects.push(effect);
    } else if (effect.kind === "read") {
      // The secrets in a container are the project's. The effect stays the same object, since output refers to it.
      if (place.secret)
        analysis.effects.push(Object.assign(effect, { place: { path, zone: "outside", secret: "project" } }));
    } else {
      const destroys = effect.kind === "delete" || (effect.kind === "write" && effect.mode === "replace");
      losesData ||=
        destroys && container.volumes.some((volume) => isWithin(volume, path) || takes(effect, path, volume));
      const reached = container.mounts.filter(({ target }) => takes(effect, path, target));
      for (const source of new Set(reached.map((mount) => mount.source)))
        files.delete(files.isDirectory(source) ? joinPath(source, VISIBLE_NAME) : source, { recursive: true });
    }
  }
  if (losesData) analysis.act("change-machine", "destroying data in a container's volume", files.trail);
  return container.isRunning && effects.every(changesNothing) ? "inspect" : "use-container";
}
