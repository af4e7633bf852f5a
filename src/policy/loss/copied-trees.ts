import { type Found, textOf } from "../effects/index.ts";
import type { Analysis, FileStep } from "../evaluate/index.ts";
import { childOf, isWithin, nameOf, parentOf } from "../paths/index.ts";
import { isExcluded } from "./reach.ts";
import { Survey } from "./survey.ts";
import { Transfers } from "./transfers.ts";

/** A folder that the command has copied or moved, or packed and then unpacked. */
export interface CopiedTree {
  readonly from: string;
  readonly to: string;
  /** Whether a file or folder in it goes along. Its path starts at the top of the tree. */
  takes(found: Found): boolean;
}

function unpackedBy({ unpacks, target }: FileStep, { boundary: { disk } }: Analysis): CopiedTree[] {
  const { archive, member } = unpacks ?? {};
  if (!archive) return [];
  const real = (path: string | undefined) => (path === undefined ? undefined : disk.resolve(path)[0]);
  const saved = archive.kind === "file" ? real(textOf(archive.path)) : undefined;
  const versions = saved === undefined ? [archive] : disk.versions(saved, false);
  return versions
    .flatMap(({ origin }) => origin?.packed ?? [])
    .flatMap(({ path, recursive, filter }) => {
      const from = recursive ? real(textOf(path)) : undefined;
      if (from === undefined) return [];
      const takes = (found: Found) => filter?.[found.kind === "directory" ? "enters" : "picks"]?.(found) !== false;
      // It was packed either as `.` or by its name.
      if (member === undefined)
        return [target.path, childOf(target.path, nameOf(from))].map((to) => ({ from, to, takes }));
      return [from, parentOf(from)]
        .flatMap((top) => real(childOf(top, member)) ?? [])
        .flatMap((part) => (isWithin(from, part) ? { from: part, to: target.path, takes } : []));
    });
}

/** In the order of the command. `onlySure` leaves out a copy whose filter cannot be read. */
export function copiedTrees(analysis: Analysis, onlySure: boolean): CopiedTree[] {
  const { steps } = analysis.journal;
  analysis.spend(steps.length / 16);
  const transfers = new Transfers(analysis, new Survey(analysis));
  return steps.flatMap((step) => {
    if (step.kind !== "file") return [];
    const { source, excludes } = step;
    const takes = ({ path, kind }: Found) => !isExcluded(excludes ?? [], path, kind);
    if (!source?.recursive)
      return unpackedBy(step, analysis).map((tree) => ({
        ...tree,
        takes: (found: Found) => takes(found) && tree.takes(found),
      }));
    return onlySure && excludes?.length === 0 ? [] : transfers.of(step).map(({ from, to }) => ({ from, to, takes }));
  });
}
