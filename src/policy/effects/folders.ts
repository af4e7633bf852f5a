import { either } from "./combine.ts";
import { sameValue, type Value } from "./value.ts";

/**
 * Keeps one item for each working folder that a shell may be in. `join` makes one of two, for a folder that stands for
 * both. Past `most` folders, the last item stands for all the rest.
 */
export function onePerFolder<Item>(
  items: readonly Item[],
  most: number,
  folderOf: (item: Item) => Value,
  join: (folder: Value, kept: Item, other: Item) => Item,
): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    const folder = folderOf(item);
    const alike = kept.findIndex((other) => sameValue(folderOf(other), folder));
    const index = alike < 0 && kept.length >= most ? most - 1 : alike;
    const other = kept[index];
    if (other === undefined) kept.push(item);
    else kept[index] = join(either(folderOf(other), folder), other, item);
  }
  return kept;
}
