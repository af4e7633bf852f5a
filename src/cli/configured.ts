import { type Config, readConfig } from "../config/index.ts";
import { createPolicy, type Options, type Policy, printable } from "../policy/index.ts";

/** The policy that the config files give, with the command line's options laid over it. */
export async function configuredPolicy(given: Options): Promise<{ policy: Policy; config: Config }> {
  const config = readConfig({ cwd: given.cwd, workspace: given.workspace });
  if (config.notice) process.stderr.write(`note: ${printable(config.notice)}\n`);
  return { policy: await createPolicy({ ...config.options, ...given }), config };
}
