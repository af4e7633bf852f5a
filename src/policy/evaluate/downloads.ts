import { DOWNLOAD, type Effect, type Origin } from "../effects/index.ts";
import { isWithin, nameOf } from "../paths/index.ts";
import type { Analysis, Scope } from "./analysis.ts";

/** A folder that the command has fetched files into, or unpacked a download in. */
export interface Delivery {
  readonly folder: string;
  readonly isUnpacked: boolean;
  /** How many effects came before. */
  readonly at: number;
}

/** What builds a source tree. */
const BUILD_SCRIPT = /^(?:config(?:ure)?|autogen\.sh|bootstrap(?:\.sh)?|build\.sh|gradlew|mvnw|setup\.py)$/i;
const SCRIPT = /\.(?:\w*sh|py|[cm]?[jt]s|rb|pl|php|ps1|bat|cmd|run)$/i;

/** The delivery that a file must have come with, since it was not there and the command has not written it. */
export function deliveryOf(real: string, { deliveries, boundary }: Analysis): Delivery | undefined {
  const delivery = deliveries.findLast(({ folder }) => isWithin(folder, real));
  const isOwn = () =>
    boundary.disk.kindBefore(real) || boundary.disk.versions(real, false).some(({ kind }) => kind !== "unknown");
  return delivery && !isOwn() ? delivery : undefined;
}

/** What running a delivered file counts as. Building unpacked source, and running what was built, are project code. */
export function runningDelivered(real: string, analysis: Analysis): "run-download" | "run-package" | undefined {
  const delivery = deliveryOf(real, analysis);
  if (!delivery) return undefined;
  if (!delivery.isUnpacked) return "run-download";
  const wasBuilt = analysis.effects.slice(delivery.at).some(({ kind }) => kind === "run" || kind === "install");
  return BUILD_SCRIPT.test(nameOf(real)) || (wasBuilt && !SCRIPT.test(real)) ? undefined : "run-package";
}

function readsDownload(effect: Effect, analysis: Analysis): boolean {
  if (effect.kind !== "read") return false;
  const { path } = effect.place;
  const isSaved = analysis.boundary.disk.versions(path, false).some(({ origin }) => origin?.download);
  return isSaved || deliveryOf(path, analysis) !== undefined;
}

/** Notes what a program writes as a download if the program fetches, and as unpacked if it is given a download. */
export function noteDownloads(effects: readonly Effect[], input: Origin | undefined, { analysis }: Scope): void {
  const { disk } = analysis.boundary;
  const fetches = effects.some(({ kind }) => kind === "fetch");
  const mayUnpack = input?.download || disk.holdsDownloads || analysis.deliveries.length > 0;
  // A clone is source to build.
  if ((!fetches && !mayUnpack) || effects.some(({ kind }) => kind === "vcs" || kind === "run")) return;
  const unpacks = () => input?.download || effects.some((effect) => readsDownload(effect, analysis));
  for (const effect of effects) {
    if (effect.kind !== "write" || effect.mode === "permissions") continue;
    const { path } = effect.place;
    if (effect.recursive && (fetches || unpacks()))
      analysis.deliveries.push({ folder: path, isUnpacked: !fetches, at: analysis.effects.length });
    else if (fetches && effect.mode === "replace" && !disk.versions(path, false).at(-1)?.origin?.download)
      disk.record(path, { kind: "file", contents: DOWNLOAD, keepsOld: false }, analysis.branch);
  }
}
