import { claude } from "./claude/index.ts";
import { cline } from "./cline/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { dsh } from "./dsh/index.ts";
import { gemini } from "./gemini/index.ts";
import { grok } from "./grok/index.ts";
import type { Host } from "./host.ts";
import { kimi } from "./kimi/index.ts";
import { openclaw } from "./openclaw/index.ts";
import { opencode } from "./opencode/index.ts";
import { pi } from "./pi/index.ts";
import { qwen } from "./qwen/index.ts";

export type { Host };

export const HOSTS: readonly Host[] = [
  grok,
  openclaw,
  dsh,
  claude,
  codex,
  gemini,
  opencode,
  copilot,
  cursor,
  pi,
  qwen,
  kimi,
  cline,
];

/** The hosts that have a feature, for a message. */
export const hostsWith = (feature: keyof Host): string =>
  HOSTS.flatMap((host) => (host[feature] ? host.name : [])).join(", ");
