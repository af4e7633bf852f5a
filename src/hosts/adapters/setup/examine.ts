import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Finding, type HostSetup, note, placesOf, problem, type Scope, type Site } from "./host-setup.ts";
import { sandboxIsOff } from "./sandbox.ts";

export interface HostReport {
  readonly host: string;
  readonly status: "enforced" | "broken" | "not-installed";
  /** Where the guard is installed. */
  readonly scopes: readonly (Scope | "user")[];
  readonly findings: readonly Finding[];
}

const ALLOWED = "echo probe";
/** Every profile refuses it, and it would do no harm if it did run. */
const REFUSED = "echo probe >> .omx-policy.json";
const OUR_REFUSAL = "omx-policy (policy-change)";

export async function probeFinding(setup: Pick<HostSetup, "probe">, site: Site): Promise<Finding> {
  const scratch = mkdtempSync(join(tmpdir(), "omx-policy-doctor-"));
  const cwd = join(scratch, "project");
  const env = { ...site.env, XDG_STATE_HOME: join(scratch, "state"), XDG_CONFIG_HOME: join(scratch, "config") };
  try {
    mkdirSync(join(cwd, ".git"), { recursive: true });
    const wrongly = await setup.probe(site, { command: ALLOWED, cwd, env });
    if (wrongly !== undefined) return problem(`A harmless probe was blocked: ${wrongly}`);
    const refusal = await setup.probe(site, { command: REFUSED, cwd, env });
    return refusal?.includes(OUR_REFUSAL)
      ? { level: "ok", text: "A harmless probe passed, and a forbidden one was refused." }
      : problem(`A forbidden probe was not refused by the policy${refusal ? `: ${refusal}` : "."}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const problemOf = (error: unknown): Finding => problem(error instanceof Error ? error.message : String(error));

export function inspectSafely(setup: HostSetup, site: Site): readonly Finding[] | undefined {
  try {
    return setup.inspect(site);
  } catch (error) {
    return [problemOf(error)];
  }
}

export const isSound = (findings: readonly Finding[]): boolean => findings.every(({ level }) => level !== "problem");

async function examinePlace(place: HostSetup, site: Site) {
  const inspected = inspectSafely(place, site);
  if (!inspected) return [];
  const probed = await probeFinding(place, site).catch(problemOf);
  // Settings that cannot be read stop both in the same way.
  const findings = [...inspected.filter(({ text }) => text !== probed.text), probed];
  return [{ scope: place.scope ?? ("user" as const), findings }];
}

function sandboxFindings({ sandbox, title }: HostSetup, site: Site): readonly Finding[] {
  try {
    return sandbox?.inspect(site) ?? [sandboxIsOff(`${title} has none of its own.`)];
  } catch (error) {
    return [note(`Its sandbox settings cannot be read: ${problemOf(error).text}`)];
  }
}

export async function examine(setup: HostSetup, site: Site): Promise<HostReport> {
  const places = (await Promise.all(placesOf(setup, site).map((place) => examinePlace(place, site)))).flat();
  const [host, scopes] = [setup.name, places.map(({ scope }) => scope)];
  if (places.length === 0) return { host, status: "not-installed", scopes, findings: [] };
  const working = places.filter(({ findings }) => isSound(findings)).map(({ scope }) => scope);
  const findings = places.flatMap(({ scope, findings }) => {
    const reason = findings.find(({ isInactive }) => isInactive);
    return reason && working.length > 0 ? note(`The ${scope} hook does not run. ${reason.text}`) : findings;
  });
  if (working.includes("managed") && working.includes("user"))
    findings.push(
      note(`Each call is judged twice. Run \`omx-policy uninstall ${host}\` to keep only the managed hook.`),
    );
  const status = isSound(findings) ? "enforced" : "broken";
  return { host, status, scopes, findings: [...findings, ...sandboxFindings(setup, site), ...setup.limits.map(note)] };
}
