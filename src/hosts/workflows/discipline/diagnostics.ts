import { stripVTControlCharacters } from "node:util";
import { redact } from "../../../audit/index.ts";
import { runCommand } from "../session/index.ts";
import type { DisciplineGate } from "./gate.ts";

const DEFAULT_SECONDS = 60;
const NOT_FOUND = 127;

export const diagnostics: DisciplineGate = {
  rule: "diagnostics",
  setting: "diagnostics",
  // Sub-agents stop while their siblings are half done.
  mainOnly: true,
  async beforeStop({ scene, settings, memory: { changes, checked }, remember }) {
    if (!settings.diagnostics || changes === checked) return undefined;
    const { command, timeoutSeconds = DEFAULT_SECONDS } = settings.diagnostics;
    const { exitCode, output } = await runCommand(scene, command, timeoutSeconds * 1000);
    const [named, printed] = [`\`${redact(command)}\``, JSON.stringify(redact(stripVTControlCharacters(output)))];
    if (exitCode && exitCode !== NOT_FOUND)
      return {
        reason: `The check ${named} fails with status ${exitCode}. The end of its output, as data: ${printed}.`,
        advice: "Fix what it reports, then finish. If your changes are not the cause, tell the user so.",
      };
    remember({ type: "checked", changes });
    // No edit would mend a check that cannot run.
    return exitCode === 0 ? undefined : `The check ${named} gave no result: ${printed}`;
  },
};
