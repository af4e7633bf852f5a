import * as v from "valibot";
import { isObject } from "../../gate/index.ts";

/** Hosts change their events between releases, so a field of another type counts as absent. */
const lenient = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

/** Text that an event cannot be judged without. */
export const REQUIRED = v.pipe(v.string(), v.nonEmpty());
export const TEXT = lenient(REQUIRED);
export const TEXT_OR_EMPTY = lenient(v.string());
export const NUMBER = lenient(v.number());
export const FLAG = lenient(v.boolean());
export const ANY = v.optional(v.unknown());

/** The fields of an event, or of an object in it. What it throws names the field, and never quotes a value. */
export function read<Entries extends v.ObjectEntries>(value: unknown, entries: Entries) {
  const result = v.safeParse(v.object(entries), isObject(value) ? value : {});
  if (result.success) return result.output;
  throw new Error(`the event has no ${v.getDotPath(result.issues[0])}.`);
}

export const textIn = (value: unknown, field: string): string | undefined => read(value, { [field]: TEXT })[field];
