import {
  excerptIn,
  findsSecrets,
  isSecretVariable,
  listingIn,
  listsNames,
  passwordIn,
  printsVariable,
  secretVariable,
} from "../catalogue/core/index.ts";
import { type Credential, display, type Effect, type Origin, type Stream } from "../effects/index.ts";
import type { Analysis, Scope } from "./analysis.ts";

/** Commands that print one token, for the service of the program that they start with. */
const TOKEN_PRINTER =
  /^(?:(?:gh|glab|hf|heroku|fly|flyctl|turso|azd|wrangler) auth[ :]token|gcloud auth (?:application-default )?print-(?:access|identity)-token|az account get-access-token|aws (?:ecr(?:-public)? get-login-password|codeartifact get-authorization-token))(?= |$)/;

/** Makes the token that an effect prints count as one variable: fine to capture and use. */
export function tokenPrintedBy(effect: Effect): Credential | undefined {
  if (effect.kind !== "show-credential" || printsVariable(effect)) return undefined;
  const line = effect.invocation?.argv.map(display).join(" ") ?? "";
  const name = TOKEN_PRINTER.exec(line.replace(/^\S*\//, ""))?.[0];
  if (name === undefined) return undefined;
  Object.assign(effect, { variable: true, token: true });
  return { name };
}

/** The origin of a variable that the command has not set, if it is a secret. Its value is kept out of the decision. */
export function inheritedSecret(name: string, text: string | undefined, analysis: Analysis): Origin | undefined {
  const origin = secretVariable(name, text);
  if (origin && text) analysis.secretValues.set(passwordIn(text) ?? text, name);
  return origin;
}

/** Takes back the report that variables are printed, since the text went somewhere else. */
export function retract(effect: Effect | undefined): void {
  const pending: (Effect & { readonly joins?: readonly Effect[] })[] = effect ? [effect] : [];
  for (const next of pending) {
    if (next.kind !== "show-secrets" && !("token" in next)) continue;
    Object.assign(next, { kind: "inspect" });
    pending.push(...(next.joins ?? []));
  }
}

/** The `name=value` lines of the secrets that the environment is known to hold. Undefined if it may hold others. */
function secretLines({ analysis, variables }: Scope): string[] | undefined {
  const own = [...variables.entries().values()].flatMap((variable) => variable?.values ?? []);
  if (variables.hidden?.loaded || own.some(({ origin }) => origin?.secret || origin?.loaded)) return undefined;
  return Object.entries(analysis.machine.env)
    .filter(([name, text = ""]) => isSecretVariable(name.toUpperCase()) || passwordIn(text) !== undefined)
    .map(([name, text = ""]) => `${name}=${text}`.toLowerCase());
}

/** Whether what a filter has left of the environment is only names, or variables that are no secrets. */
export function omitsSecrets(output: Stream, scope: Scope): boolean {
  const words = listingIn(output)?.words;
  if (words ? words.some(findsSecrets) : !listsNames(output) && excerptIn(output) !== "names") return false;
  const secrets = secretLines(scope);
  // The further lines of a value pass for names.
  const isShown = (line: string) => (words ? words.some((word) => line.includes(word)) : line.includes("\n"));
  return secrets !== undefined && !secrets.some(isShown);
}
