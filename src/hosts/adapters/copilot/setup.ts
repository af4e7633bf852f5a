import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Adapter } from "../hooks/index.ts";
import type { Finding, HostSetup, InstalledHook, Named, Site } from "../setup/index.ts";
import { JsonFile, preToolUseProbe, sandboxIsOff, sandboxIsOn, settingIn, subprocessSetup } from "../setup/index.ts";
import { copilotHome, hookPath } from "./files.ts";

/** The one that decides comes first. */
const PROJECT_SETTINGS = [".github/copilot", ".claude"].flatMap((folder) =>
  ["settings.local.json", "settings.json"].map((name) => `${folder}/${name}`),
);

function editorUserSettings({ env, home, platform }: Site): string {
  const unix = platform === "darwin" ? join(home, "Library/Application Support") : env.XDG_CONFIG_HOME;
  return join((platform === "win32" ? env.APPDATA : unix) || join(home, ".config"), "Code/User/settings.json");
}

const editorSettings = (site: Site): string[] => [
  ...(site.workspace ? [join(site.workspace, ".vscode/settings.json")] : []),
  editorUserSettings(site),
];

const hasEditor = (site: Site): boolean => existsSync(dirname(editorUserSettings(site)));

const cliSettings = ({ env }: Site): string => join(copilotHome(env), "settings.json");

/** VS Code reads the usual folder even where `COPILOT_HOME` has moved the CLI's. */
function readersAt(site: Site): Site[] {
  const isApart = site.env.COPILOT_HOME && hasEditor(site);
  return isApart ? [site, { ...site, env: { ...site.env, COPILOT_HOME: undefined } }] : [site];
}

function obstacles({ file }: InstalledHook, site: Site): string[] {
  const { workspace } = site;
  const project = workspace ? PROJECT_SETTINGS.map((path) => join(workspace, path)) : [];
  const switches = [
    { paths: [file.path], key: "disableAllHooks", off: true },
    { paths: [...project, cliSettings(site)], key: "disableAllHooks", off: true },
    { paths: editorSettings(site), key: "chat.useHooks", off: false },
    { paths: editorSettings(site), key: "chat.hookFilesLocations", entry: ["~/.copilot/hooks"], off: false },
  ];
  return switches.flatMap(({ paths, key, entry = [], off }) => {
    const deciding = settingIn(
      paths.map((path) => new JsonFile(path)),
      key,
      ...entry,
    );
    return deciding.value === off ? `Hooks are switched off by "${key}" in ${deciding.path}.` : [];
  });
}

const sandboxOfCli = (site: Site): Finding =>
  new JsonFile(cliSettings(site)).get(["sandbox", "enabled"]) === true
    ? sandboxIsOn("in the CLI")
    : sandboxIsOff("Type `/sandbox enable` there to switch it on.", " in the CLI");

function sandboxOfEditor(site: Site): Finding {
  const key = `chat.agent.sandbox.enabled${site.platform === "win32" ? "Windows" : ""}`;
  const layers = editorSettings(site).map((path) => new JsonFile(path));
  const { value } = settingIn(layers, key);
  return value && value !== "off"
    ? sandboxIsOn("in VS Code")
    : sandboxIsOff(`Set "${key}" to "on" to switch it on.`, " in VS Code");
}

export function copilotSetup(host: Named, { events }: Adapter): HostSetup {
  const setup = subprocessSetup({
    ...host,
    nextStep: "Start a new Copilot session.",
    limits: ["It runs a call whose hook times out.", "In VS Code it is tested from the documented events only."],
    settingsPath: ({ env }) => hookPath(env),
    projectPath: ".github/hooks/omx-policy.json",
    ownsFile: true,
    isFlat: true,
    sandbox: { inspect: (site) => [sandboxOfCli(site), ...(hasEditor(site) ? [sandboxOfEditor(site)] : [])] },
    events,
    handler: (timeout) => ({ timeout }),
    windowsShell: "powershell",
    obstacles,
    ...preToolUseProbe,
  });
  return {
    ...setup,
    install: (site, options) => readersAt(site).flatMap((one) => setup.install(one, options)),
    uninstall: (site) => readersAt(site).flatMap(setup.uninstall),
  };
}
