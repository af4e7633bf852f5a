import { type Config, idleSettings, readConfig } from "../config/index.ts";
import { startRuntime } from "../parser/index.ts";
import { type Options, policyNow, printable, type ToolPolicy } from "../policy/index.ts";

/** The policy that the config files give, with the command line's options laid over it. */
export async function configuredPolicy(given: Options): Promise<{ policy: ToolPolicy; config: Config }> {
  const config = readConfig({ cwd: given.cwd, workspace: given.workspace });
  if (config.notice) process.stderr.write(`note: ${printable(config.notice)}\n`);
  for (const idle of idleSettings(config)) process.stderr.write(`note: ${printable(idle)}\n`);
  await startRuntime();
  return { policy: policyNow({ ...config.options, ...given }), config };
}
