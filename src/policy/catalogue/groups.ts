import { cloudFamilies } from "./cloud/index.ts";
import { containersFamilies } from "./containers/index.ts";
import { type Family, wordsOf } from "./core/index.ts";
import { databasesFamilies } from "./databases/index.ts";
import { filesFamilies } from "./files/index.ts";
import { javascriptFamilies } from "./javascript/index.ts";
import { languagesFamilies } from "./languages/index.ts";
import { mediaFamilies } from "./media/index.ts";
import { networkFamilies } from "./network/index.ts";
import { powershellFamilies } from "./powershell/index.ts";
import { pythonFamilies } from "./python/index.ts";
import { shellFamilies } from "./shell/index.ts";
import { systemFamilies } from "./system/index.ts";
import { tasksFamilies } from "./tasks/index.ts";
import { textFamilies } from "./text/index.ts";
import { vcsFamilies } from "./vcs/index.ts";
import { windowsFamilies } from "./windows/index.ts";

/** Families by the heading that the list of programs in the docs gives them. */
export type Families = Readonly<Record<string, Family>>;

export interface Group {
  /** Its folder. */
  readonly id: string;
  readonly programs: readonly string[];
  load(): Families;
}

/**
 * The build makes each group a bundle of its own, and replaces this file with one that lists the names and loads a
 * bundle on first use. So start-up does not grow with the catalogue.
 */
export const groups = (): Group[] =>
  Object.entries({
    shell: shellFamilies,
    files: filesFamilies,
    text: textFamilies,
    network: networkFamilies,
    vcs: vcsFamilies,
    javascript: javascriptFamilies,
    python: pythonFamilies,
    languages: languagesFamilies,
    tasks: tasksFamilies,
    containers: containersFamilies,
    cloud: cloudFamilies,
    databases: databasesFamilies,
    system: systemFamilies,
    media: mediaFamilies,
    windows: windowsFamilies,
    powershell: powershellFamilies,
  }).map(([id, families]) => ({
    id,
    programs: Object.values(families).flatMap(Object.keys).flatMap(wordsOf),
    load: () => families,
  }));
