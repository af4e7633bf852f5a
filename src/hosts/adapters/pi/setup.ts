import { basename, dirname, join } from "node:path";
import { wildcardTest } from "../../../policy/index.ts";
import { loaderSetup } from "../plugin-setup/loader.ts";
import { type HostSetup, JsonFile, type Named } from "../setup/index.ts";

const LOADER = "extensions/omx-policy.js";

const BODY = `export default async function (pi) {
  try {
    load()?.plugin(pi);
  } catch (error) {
    pi.on("tool_call", () => ({ block: true, reason: refusal(error) }));
  }
}`;

const AS_HOST = `
  const handlers = {};
  await plugin.default({ on: (name, handler) => { handlers[name] = handler; } });
  const context = { cwd, hasUI: false, sessionManager: { getSessionId: () => "probe" } };
  return (await handlers.tool_call?.({ toolName: "bash", toolCallId: "probe", input: { command } }, context))?.reason;`;

/** `pi config` writes `-PATH`, which beats `+PATH`, which beats a glob after `!`. */
function obstacles(loader: string): string[] {
  const settings = new JsonFile(join(dirname(loader), "../settings.json"));
  const entries = settings.list(["extensions"]).map((entry) => `${entry}`.replace(/^(.)\.\//, "$1"));
  const isListed = (sign: string) => [LOADER, loader].some((path) => entries.includes(sign + path));
  const names = [LOADER, loader, basename(loader)];
  const isExcluded = entries.some((entry) => entry.startsWith("!") && names.some(wildcardTest(entry.slice(1))));
  const isOff = isListed("-") || (isExcluded && !isListed("+"));
  return isOff ? [`The plugin is switched off by "extensions" in ${settings.path}.`] : [];
}

export const piSetup = (host: Named): HostSetup =>
  loaderSetup({
    ...host,
    nextStep: "Start pi again.",
    limits: ["`--no-extensions` starts it without the guard."],
    folder: { variable: "PI_CODING_AGENT_DIR", usual: ".pi/agent" },
    loader: LOADER,
    projectLoader: `.pi/${LOADER}`,
    body: BODY,
    asHost: AS_HOST,
    obstacles,
  });
