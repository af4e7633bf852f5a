// The syntax is in gitrevisions(7).
import { upstreamOf } from "./remotes.ts";
import { isRefName } from "./storage/refs.ts";
import type { Store } from "./store.ts";

const SIMPLE_REVISION = /^([^~^:{]*?)(@\{(?:u|upstream)\})?((?:[~^]\d*)*)(?:\^\{(?:commit)?\})?$/;

function idOf(store: Store, name: string): string | undefined {
  if (store.objects.isId(name)) return name;
  const folders = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
  for (const ref of [...folders.map((folder) => folder + name), `refs/remotes/${name}/HEAD`].filter(isRefName)) {
    const { id } = store.ref(ref);
    if (id) return id;
  }
  return /^[0-9a-f]{4,}$/.test(name) ? store.objects.expand(name) : undefined;
}

export function commitOf(store: Store, revision: string): string | undefined {
  const [, written, upstream, steps = ""] = (revision.length < 1024 && SIMPLE_REVISION.exec(revision)) || [];
  if (written === undefined) return undefined;
  let name: string | undefined = written === "@" ? "HEAD" : written;
  if (upstream) {
    const branch: string | undefined = name === "" || name === "HEAD" ? store.branch() : name;
    name = branch && upstreamOf(store.config(), branch);
  }
  let id = name ? idOf(store, name) : undefined;
  for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const number = Number(digits || 1);
    if (sign === "~") for (let left = number; id && left > 0; left--) id = store.objects.commit(id).parents[0];
    else if (id && number > 0) id = store.objects.commit(id).parents[number - 1];
  }
  return id && store.objects.commit(id).id;
}
