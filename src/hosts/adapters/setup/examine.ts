import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Finding, type HostSetup, problem, type Site } from "./host-setup.ts";

export interface HostReport {
  readonly host: string;
  readonly status: "enforced" | "broken" | "not-installed";
  readonly findings: readonly Finding[];
}

const ALLOWED = "echo probe";
/** Every profile refuses it, and it would do no harm if it did run. */
const REFUSED = "echo probe >> .omx-policy.json";
const OUR_REFUSAL = "omx-policy (policy-change)";

async function probeFinding(setup: HostSetup, site: Site): Promise<Finding> {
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

export async function examine(setup: HostSetup, site: Site): Promise<HostReport> {
  const inspected = inspectSafely(setup, site);
  if (!inspected) return { host: setup.name, status: "not-installed", findings: [] };
  const probed = await probeFinding(setup, site).catch(problemOf);
  // Settings that cannot be read stop both in the same way.
  const findings = [...inspected.filter(({ text }) => text !== probed.text), probed];
  const status = findings.some(({ level }) => level === "problem") ? "broken" : "enforced";
  findings.push(...setup.limits.map((text): Finding => ({ level: "note", text })));
  return { host: setup.name, status, findings };
}
