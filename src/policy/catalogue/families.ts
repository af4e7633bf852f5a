import { cloudFamilies } from "./cloud/index.ts";
import { containersFamilies } from "./containers/index.ts";
import type { Family } from "./core/index.ts";
import { databasesFamilies } from "./databases/index.ts";
import { filesFamilies } from "./files/index.ts";
import { javascriptFamilies } from "./javascript/index.ts";
import { languagesFamilies } from "./languages/index.ts";
import { mediaFamilies } from "./media/index.ts";
import { networkFamilies } from "./network/index.ts";
import { pythonFamilies } from "./python/index.ts";
import { shellFamilies } from "./shell/index.ts";
import { systemFamilies } from "./system/index.ts";
import { tasksFamilies } from "./tasks/index.ts";
import { textFamilies } from "./text/index.ts";
import { vcsFamilies } from "./vcs/index.ts";

/** Every family, under the heading that the list of programs in the docs gives it. */
export const families: Readonly<Record<string, Family>> = {
  ...shellFamilies,
  ...filesFamilies,
  ...textFamilies,
  ...networkFamilies,
  ...vcsFamilies,
  ...javascriptFamilies,
  ...pythonFamilies,
  ...languagesFamilies,
  ...tasksFamilies,
  ...containersFamilies,
  ...cloudFamilies,
  ...databasesFamilies,
  ...systemFamilies,
  ...mediaFamilies,
};
