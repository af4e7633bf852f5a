import { type Scene, withoutCode } from "../session/index.ts";
import { fanOutHint } from "./fan-out.ts";

/** Chinese may touch it. It is no keyword in a path or a longer name. */
const ULTRATHINK = /(?<![\w./\\-])ultrathink(?![\w/\\-]|\.\w)/i;
const THINK =
  "omx-policy: The user asks you to think at length. Before you act, check what you assume, weigh other approaches, and look for what could go wrong with yours.";

/** What the config adds to a prompt. */
export function hintsFor({ config }: Scene, prompt: string): (string | undefined)[] {
  const { fanOut, ultrathink } = config.hosts.context ?? {};
  return [
    fanOut ? fanOutHint(prompt) : undefined,
    ultrathink && ULTRATHINK.test(withoutCode(prompt)) ? THINK : undefined,
  ];
}
