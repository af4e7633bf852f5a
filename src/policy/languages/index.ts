import type { LanguageTable, Result, Scope } from "../evaluate/index.ts";
import { runBash, runShell } from "./bash/shell.ts";
import /* defer */ * as cmd from "./cmd/index.ts";
import /* defer */ * as filters from "./filters/index.ts";
import /* defer */ * as oneLiners from "./one-liners/index.ts";
import /* defer */ * as powershell from "./powershell/index.ts";
import /* defer */ * as recipes from "./recipes/index.ts";
import /* defer */ * as script from "./script/index.ts";
import /* defer */ * as sql from "./sql/index.ts";

/** Every language but bash is loaded when its reader is first called. */
export const LANGUAGES: LanguageTable = {
  bash: runBash,
  powershell: (...given) => powershell.runPowerShell(...given),
  cmd: (...given) => cmd.runCmd(...given),
  python: (...given) => script.runPython(...given),
  javascript: (...given) => script.runJavaScript(...given),
  perl: (...given) => oneLiners.runPerl(...given),
  ruby: (...given) => oneLiners.runRuby(...given),
  php: (...given) => oneLiners.runPhp(...given),
  expect: (...given) => oneLiners.runExpect(...given),
  make: (...given) => recipes.runMake(...given),
  just: (...given) => recipes.runJust(...given),
  task: (...given) => recipes.runTask(...given),
  sql: (...given) => sql.runSql(...given),
  awk: (...given) => filters.runAwk(...given),
  sed: (...given) => filters.runSed(...given),
  editor: (...given) => filters.runEditor(...given),
  jq: (...given) => filters.runJq(...given),
};

/** The languages that the judged command itself can be written in. */
export const SHELLS = {
  bash: runShell,
  zsh: (text: string, scope: Scope): Result => runShell(text, scope, "zsh"),
  powershell: (text: string, scope: Scope): Result => powershell.runShell(text, scope),
};

export const sqlChanges = (text: string): boolean => sql.changesAnywhere(text);
