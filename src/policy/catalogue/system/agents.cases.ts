import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "claude --version": [],
  "claude -p 'fix the tests'": ["unreadable"],
  "claude mcp list": [],
  "claude mcp add docs -- npx docs": ["change-machine"],
  "codex exec 'fix the tests'": ["unreadable"],
  "codex login status": [],
  gemini: ["unreadable"],
  "aider --yes src/main.ts": ["unreadable"],
};
