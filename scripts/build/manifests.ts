import { HOSTS } from "../../src/hosts/adapters/index.ts";
import { applyChange, currentSite, planChanges } from "../../src/hosts/adapters/setup/index.ts";

// They are not committed: a host that installed a checkout would get hooks without the code that they run.
const site = { ...currentSite(), packageRoot: process.cwd() };
for (const change of planChanges(HOSTS.flatMap((host) => host.setup().scopes?.plugin?.install(site) ?? [])))
  applyChange(change, true);
