import { type Config, idleSettings, MANAGED_PATH, profileUnder, readConfig } from "../config/index.ts";
import { startRuntime } from "../parser/index.ts";
import { type Options, policyNow, printable, type ToolPolicy } from "../policy/index.ts";

export const printNote = (text: string): boolean => process.stderr.write(`note: ${printable(text)}\n`);

/** The policy that the config files give, with the command line's options laid over it. */
export async function configuredPolicy(
  given: Options,
  trusts?: () => boolean,
): Promise<{ policy: ToolPolicy; config: Config }> {
  const config = readConfig({ cwd: given.cwd, workspace: given.workspace }, trusts);
  const profile = given.profile && profileUnder(config.managed, given.profile);
  const notes = [
    ...[config.outdated, config.notice, config.overruled, ...idleSettings(config)],
    profile !== given.profile && `${MANAGED_PATH} overrules the profile ${given.profile}.`,
  ];
  for (const note of notes) if (note) printNote(note);
  await startRuntime();
  return { policy: policyNow({ ...config.options, ...given, ...(profile && { profile }) }), config };
}
