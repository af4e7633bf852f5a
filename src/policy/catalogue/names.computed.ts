import { wordsOf } from "./core/index.ts";
import { GROUPS } from "./groups.ts";

/** The names of each group's programs, between spaces. The build stores the result, so that looking loads no group. */
export default (): Readonly<Record<string, string>> =>
  Object.fromEntries(
    Object.entries(GROUPS).map(([id, load]) => [
      id,
      Object.values(load()).flatMap(Object.keys).flatMap(wordsOf).join(" "),
    ]),
  );
