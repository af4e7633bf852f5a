import { distance } from "fastest-levenshtein";
import * as v from "valibot";

/** Options or config that cannot be used. `path` leads to the value at fault. */
export class OptionError extends TypeError {
  constructor(
    readonly path: readonly (string | number)[],
    readonly problem: string,
  ) {
    const place = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
    super(place ? `${place.replace(/^\./, "")}: ${problem}` : problem);
  }
}

/** A question that offers the choice that was probably meant, else a sentence that lists them all. */
export function offer(given: unknown, choices: readonly string[]): string {
  const word = String(given).slice(0, 64).toLowerCase();
  const distanceTo = (choice: string) => distance(word, choice.toLowerCase());
  const nearest = choices.reduce((best, choice) => (distanceTo(choice) < distanceTo(best) ? choice : best));
  const isTypo = distanceTo(nearest) <= Math.max(2, nearest.length / 3);
  return isTypo ? `Did you mean "${nearest}"?` : `The choices are ${choices.join(", ")}.`;
}

const mustBe =
  (kind: string) =>
  ({ received }: { readonly received: string }): string =>
    `must be ${kind}, not ${received.slice(0, 80)}.`;

const notAList = <Schema extends v.GenericSchema>(schema: Schema): Schema => ({
  ...schema,
  // valibot takes a list for an object, and an empty one would pass unnoticed.
  "~run": (dataset, config) => schema["~run"](Array.isArray(dataset.value) ? { value: "a list" } : dataset, config),
});

/** An object that refuses keys it does not know, since ignoring a misspelt one could allow too much. */
export const strict = <Entries extends v.ObjectEntries>(entries: Entries) =>
  notAList(
    v.strictObject(entries, (issue) => {
      if (issue.expected === "never") return `unknown key. ${offer(issue.input, Object.keys(entries))}`;
      return issue.expected === "Object" ? mustBe("an object")(issue) : "is missing.";
    }),
  );

export const choice = <const Choices extends readonly string[]>(choices: Choices) =>
  v.picklist(choices, ({ input, received }) => `${received.slice(0, 80)} is not valid. ${offer(input, choices)}`);

export const words = () => v.pipe(v.string(mustBe("text")), v.regex(/\S/, "must not be empty."));
export const flag = () => v.boolean(mustBe("true or false"));
export const count = () =>
  v.pipe(v.number(mustBe("a number")), v.integer(mustBe("a whole number")), v.minValue(1, mustBe("at least 1")));
export const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, mustBe("a list"));
export const table = <Item extends v.GenericSchema>(item: Item) =>
  notAList(v.record(v.string(), item, mustBe("an object")));

/** An optional key, with the description that editors show. */
export const about = <Schema extends v.GenericSchema>(description: string, schema: Schema) =>
  v.optional(v.pipe(schema, v.description(description)));

export function validate<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  // A misspelt key is also a missing one, and the misspelling is the cause.
  const issue = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
  throw new OptionError(issue.path?.map(({ key }) => key as string | number) ?? [], issue.message);
}
