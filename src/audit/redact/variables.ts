import { passwordIn } from "../../policy/catalogue/core/index.ts";
import { isSecretName } from "./named.ts";
import { shapedSecrets } from "./shapes.ts";
import type { Range } from "./values.ts";

export type Variables = Readonly<Record<string, string | undefined>>;

/** A part of a secret that is this long is hidden too, since `${TOKEN:0:12}` and the names in a path are parts. */
const PART = 8;
/** Shorter values turn up by chance. */
const MIN_LENGTH = 4;
const MAX_LENGTH = 8192;
/** A switch, a number or a path, whatever the variable is called. */
const SETTING =
  /^(?:true|false|null|none|\d{1,5})$|^(?:[~.]|\/(?:home|Users|root|tmp|var|run|etc|usr|opt))\/|^[A-Z]:\\/i;
const START_OF_URL = /^\w+:\/\/[^/@]*(?:\/|$)/;

function secretsOf(name: string, value: string): string[] {
  const shaped = [...shapedSecrets(value)].map((range) => value.slice(...range)).concat(passwordIn(value) ?? []);
  return shaped.length === 0 && isSecretName(name) && !SETTING.test(value) ? [value.replace(START_OF_URL, "")] : shaped;
}

const MAX_SEARCHED = 2000;
/** A process that lasts is given much the same variables with every call. */
const searched = new Map<string, { readonly value: string; readonly secrets: string[] }>();

function secretsIn(variables: Variables): string[] {
  const all: string[] = [];
  if (searched.size > MAX_SEARCHED) searched.clear();
  for (const [name, value = ""] of Object.entries(variables)) {
    let known = searched.get(name);
    if (known?.value !== value) {
      known = { value, secrets: secretsOf(name, value.slice(0, MAX_LENGTH)) };
      searched.set(name, known);
    }
    all.push(...known.secrets);
  }
  return all;
}

/** A password such as `test` or `postgres`. */
const isPlainWord = (secret: string): boolean => /^[a-z]{1,11}$/.test(secret);

/**
 * Finds the values of secret variables and the passwords inside others, in any case and wherever they stand. A plain word
 * that `typed` holds anyway is left, since hiding the `test` in `npm test` would only give it away.
 */
export function variableFinder(variables: Variables, typed: string): (text: string) => Range[] {
  const parts = secretsIn(variables)
    .filter((secret) => secret.length >= MIN_LENGTH && !(isPlainWord(secret) && typed.includes(secret)))
    .map((secret) => secret.toLowerCase());
  const short = parts.filter((secret) => secret.length < PART);
  const long = parts.filter((secret) => secret.length >= PART).join("\0");
  return (whole) => {
    if (parts.length === 0) return [];
    const text = whole.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
    const found: Range[] = [];
    for (let at = 0; at < text.length; at++) {
      const length =
        at + PART <= text.length && long.includes(text.slice(at, at + PART))
          ? PART
          : short.find((secret) => text.startsWith(secret, at))?.length;
      if (length) found.push([at, at + length]);
    }
    return found;
  };
}
