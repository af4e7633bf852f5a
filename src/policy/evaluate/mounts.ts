import { posix } from "node:path";
import type { Mount } from "../catalogue/index.ts";
import { concat, dropPrefix, mapPath, prefixOf, type Value } from "../effects/index.ts";
import { childOf, isWithin } from "../paths/index.ts";
import type { Budget } from "./budget.ts";

/** These mean the same in a container as outside it. */
const SHARED = /^\/(?:dev|proc|run\/secrets)(?:\/|$)/;

/** Where the paths of a container lie on this machine. Its own files get a stand-in folder, which does not exist. */
export class Mounts {
  private readonly all: readonly Mount[];

  constructor(
    mounts: readonly Mount[],
    private readonly ownFolder: string,
    private readonly budget: Pick<Budget, "spend">,
  ) {
    this.all = [...mounts, { source: ownFolder, target: "/" }];
  }

  private moved(path: Value, from: keyof Mount, to: keyof Mount): Value {
    const start = prefixOf(path);
    // The last name of a path that is not fully known may go on.
    const certain = path.kind === "known" ? start : start.slice(0, start.lastIndexOf("/") + 1);
    const [mount] = this.all
      .filter((one) => isWithin(one[from], certain))
      .sort((a, b) => b[from].length - a[from].length);
    if (!mount) return path;
    const rest = dropPrefix(path, childOf(mount[from], "").length);
    return rest.kind === "known" && rest.text === ""
      ? { ...rest, text: mount[to] }
      : concat(childOf(mount[to], ""), rest);
  }

  /** Takes an absolute path of the container, or one that was made from an earlier answer. */
  onHost(path: Value): Value {
    this.budget.spend(this.all.length / 10);
    const inside = this.moved(path, "source", "target");
    const plain = inside.kind === "unknown" ? inside : mapPath(inside, posix.normalize);
    return SHARED.test(prefixOf(plain)) ? plain : this.moved(plain, "target", "source");
  }

  /** The container's name for one of its own files. */
  ownPath(path: string): string | undefined {
    return isWithin(this.ownFolder, path) ? path.slice(this.ownFolder.length) || "/" : undefined;
  }
}
