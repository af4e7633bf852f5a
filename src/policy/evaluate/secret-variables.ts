import { findsSecrets, isSecretVariable, listingIn, listsNames } from "../catalogue/core/index.ts";
import type { Effect, Stream } from "../effects/index.ts";
import type { Scope } from "./analysis.ts";

const URL_WITH_PASSWORD = /:\/\/[^/@:\s]*:[^/@\s]+@/;

/** Takes back the report that variables are printed, since the text went somewhere else. */
export function retract(effect: Effect | undefined): void {
  const pending: (Effect & { readonly joins?: readonly Effect[] })[] = effect ? [effect] : [];
  for (const next of pending) {
    if (next.kind !== "show-secrets") continue;
    Object.assign(next, { kind: "inspect" });
    pending.push(...(next.joins ?? []));
  }
}

/** The `name=value` lines of the secrets that the environment is known to hold. Undefined if it may hold others. */
function secretLines({ analysis, variables }: Scope): string[] | undefined {
  const own = [...variables.entries().values()].flatMap((variable) => variable?.values ?? []);
  if (variables.hidden?.loaded || own.some(({ origin }) => origin?.secret || origin?.loaded)) return undefined;
  return Object.entries(analysis.machine.env)
    .filter(([name, text = ""]) => isSecretVariable(name.toUpperCase()) || URL_WITH_PASSWORD.test(text))
    .map(([name, text = ""]) => `${name}=${text}`.toLowerCase());
}

/** Whether what a filter has left of the environment is only names, or variables that are no secrets. */
export function omitsSecrets(output: Stream, scope: Scope): boolean {
  const words = listingIn(output)?.words;
  if (words ? words.some(findsSecrets) : !listsNames(output)) return false;
  const secrets = secretLines(scope);
  // The further lines of a value pass for names.
  const isShown = (line: string) => (words ? words.some((word) => line.includes(word)) : line.includes("\n"));
  return secrets !== undefined && !secrets.some(isShown);
}
