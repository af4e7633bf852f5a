import { absoluteFolder, environmentValue } from "./machine.ts";
import type { Roots } from "./roots.ts";
import { childOf } from "./text.ts";

/** The variables that move a host's folder: its usual place in a home, and where it lies below the one that they name. */
const MOVES: readonly (readonly [variable: string, usual: string, below?: string])[] = [
  ["CLAUDE_CONFIG_DIR", ".claude"],
  ["CLINE_DATA_DIR", ".cline/data"],
  ["CLINE_DIR", ".cline"],
  ["CODEX_HOME", ".codex"],
  ["COPILOT_HOME", ".copilot"],
  ["CURSOR_CONFIG_DIR", ".cursor"],
  ["DSH_HOME", ".dsh"],
  ["GEMINI_CLI_HOME", ".gemini", ".gemini"],
  ["GROK_HOME", ".grok"],
  ["KIMI_CODE_HOME", ".kimi-code"],
  ["OPENCLAW_HOME", ".openclaw", ".openclaw"],
  ["OPENCLAW_STATE_DIR", ".openclaw"],
  ["OPENCODE_CONFIG_DIR", ".config/opencode"],
  ["PI_CODING_AGENT_DIR", ".pi/agent"],
  ["QWEN_HOME", ".qwen"],
  ["XDG_CONFIG_HOME", ".config/opencode", "opencode"],
];

export interface MovedFolder {
  readonly real: string;
  /** From a home, as in `.claude`. */
  readonly usual: string;
}

/** One that holds the home or the workspace is left out, since all that is in those would count as the host's. */
export function movedFolders(roots: Roots): MovedFolder[] {
  const { machine } = roots;
  const moved: MovedFolder[] = [];
  for (const [variable, usual, below] of MOVES) {
    const named = environmentValue(machine, variable)?.replace(/^~(?=\/)/, machine.home);
    if (!named) continue;
    const folder = absoluteFolder(machine.platform, named, machine.cwd);
    const real = roots.real(below ? childOf(folder, below) : folder);
    const isWide = [roots.home, roots.workspace ?? roots.home].some((root) => roots.same(real, root));
    if (!isWide && !roots.within(real, roots.home) && real !== childOf(roots.home, usual)) moved.push({ real, usual });
  }
  return moved;
}
