import { type Behaviour, type Family, isOneOf, loose, only, type Program, type Subcommands } from "../core/index.ts";
import { verbs } from "./shapes.ts";

const runsAgent: Behaviour = (call) => call.act("unreadable", `${call.name} is an agent that can run any command`);

/** Anything but the listed subcommands is a prompt. */
function agent(subcommands: Subcommands = {}): Program {
  const session = only(runsAgent);
  return {
    help: "-h -v -V",
    // An option before the first word may make that word a prompt, as in `claude -p doctor`.
    unlisted: runsAgent,
    always: runsAgent,
    subcommands,
    otherSubcommand: session,
  };
}

const managedAgent = (): Program =>
  agent({
    "mcp config plugin plugins extensions features": verbs({ looks: "list ls get validate" }),
    "auth login": loose({
      refine({ operands: [verb] }, call) {
        if (!isOneOf(verb, "status list")) call.act("change-machine");
      },
    }),
    "logout update upgrade install uninstall": only("change-machine"),
    "setup-token": only("show-credential"),
    "doctor help completion": only(),
  });

export const agents: Family = {
  "claude codex gemini": managedAgent,
  "aider opencode amp cursor-agent qwen grok crush cline openhands droid": () => agent(),
};
