import { claudeSetup } from "./claude/index.ts";
import { codexSetup } from "./codex/index.ts";
import { dshSetup } from "./dsh/index.ts";
import { geminiSetup } from "./gemini/index.ts";
import { grokSetup } from "./grok/index.ts";
import { openclawSetup } from "./openclaw/index.ts";
import { opencodeSetup } from "./opencode/index.ts";
import type { HostSetup } from "./setup/index.ts";

/** Every host that `install`, `uninstall` and `doctor` know. */
export const hostSetups = (): HostSetup[] => [
  grokSetup(),
  openclawSetup(),
  dshSetup(),
  claudeSetup(),
  codexSetup(),
  geminiSetup(),
  opencodeSetup(),
];
