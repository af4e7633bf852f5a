import /* defer */ * as agents from "./agents/index.ts";
import /* defer */ * as cloud from "./cloud/index.ts";
import /* defer */ * as containers from "./containers/index.ts";
import type { Family } from "./core/index.ts";
import /* defer */ * as databases from "./databases/index.ts";
import /* defer */ * as development from "./development/index.ts";
import /* defer */ * as devices from "./devices/index.ts";
import /* defer */ * as files from "./files/index.ts";
import /* defer */ * as javascript from "./javascript/index.ts";
import /* defer */ * as languages from "./languages/index.ts";
import /* defer */ * as media from "./media/index.ts";
import /* defer */ * as network from "./network/index.ts";
import /* defer */ * as powershell from "./powershell/index.ts";
import /* defer */ * as python from "./python/index.ts";
import /* defer */ * as shell from "./shell/index.ts";
import /* defer */ * as system from "./system/index.ts";
import /* defer */ * as tasks from "./tasks/index.ts";
import /* defer */ * as text from "./text/index.ts";
import /* defer */ * as vcs from "./vcs/index.ts";
import /* defer */ * as windows from "./windows/index.ts";

/** Families by the heading that the list of programs in the docs gives them. */
export type Families = Readonly<Record<string, Family>>;

/** Each group by its folder, the most used first. They load on first use, so start-up does not grow with the catalogue. */
export const GROUPS: Readonly<Record<string, () => Families>> = {
  shell: () => shell.shellFamilies,
  files: () => files.filesFamilies,
  text: () => text.textFamilies,
  network: () => network.networkFamilies,
  vcs: () => vcs.vcsFamilies,
  javascript: () => javascript.javascriptFamilies,
  python: () => python.pythonFamilies,
  languages: () => languages.languagesFamilies,
  tasks: () => tasks.tasksFamilies,
  agents: () => agents.agentsFamilies,
  containers: () => containers.containersFamilies,
  cloud: () => cloud.cloudFamilies,
  databases: () => databases.databasesFamilies,
  system: () => system.systemFamilies,
  development: () => development.developmentFamilies,
  devices: () => devices.devicesFamilies,
  media: () => media.mediaFamilies,
  windows: () => windows.windowsFamilies,
  powershell: () => powershell.powershellFamilies,
};
