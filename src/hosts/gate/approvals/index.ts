import { readFileSync, rmSync } from "node:fs";
import { redact, unlessMissing } from "../../../audit/index.ts";
import { writeAtomically } from "../../../config/index.ts";
import { reportFault } from "../../../debug.ts";
import { type Decision, keysTaughtBy, lastsFor, projectOf } from "../../../policy/index.ts";
import { raiseFlag } from "../after-flag.ts";
import { askedPath } from "../ask-outcomes.ts";
import type { ToolCall } from "../call.ts";
import { conversationOf } from "../conversation.ts";
import { type Approval, isApproved, keepApproval } from "./store.ts";

export { approvalsOf, revokeApproval } from "./store.ts";

function holdsNoSecret(key: string): boolean {
  const name = key.slice(key.indexOf(":") + 1);
  return redact(name) === name;
}

/** The approvals that count for one call. */
export class Approvals {
  private readonly project: string;

  constructor(
    private readonly state: string,
    workspace: string,
    private readonly call: ToolCall,
  ) {
    this.project = projectOf(workspace, call);
  }

  private approvalFor(key: string): Approval | undefined {
    const { project, call } = this;
    if (lastsFor(key) === "project") return { key, project };
    const found = conversationOf(this.state, call);
    return found && { key, project, conversation: { host: call.host, session: found.session, since: found.since } };
  }

  has(key: string): boolean {
    const approval = this.approvalFor(key);
    return approval !== undefined && isApproved(this.state, approval);
  }

  /** Notes what approving this call would teach, and returns the sentence that tells the person so. */
  offer(decision: Decision): string | undefined {
    const { state, call } = this;
    const keys = keysTaughtBy(decision);
    const approvals = keys.flatMap((key) => (holdsNoSecret(key) && this.approvalFor(key)) || []);
    if (approvals.length === 0 || approvals.length < keys.length || !call.callId) return undefined;
    try {
      if (!(typeof call.remembers === "function" ? call.remembers() : call.remembers)) return undefined;
      writeAtomically(askedPath(state, call), JSON.stringify(approvals));
      raiseFlag(call, 0);
    } catch (error) {
      reportFault(error);
      return undefined;
    }
    const parts = (["project", "conversation"] as const).flatMap((span) => {
      const named = approvals.map(({ key }) => key).filter((key) => lastsFor(key) === span);
      return named.length > 0 ? `for this ${span} (${named.join(", ")})` : [];
    });
    return `Approving will be remembered ${parts.join(" and ")}.`;
  }
}

/** Keeps what was offered for a call. */
export function learnFrom(state: string, call: ToolCall): void {
  const path = askedPath(state, call);
  const offered = unlessMissing(() => readFileSync(path, "utf8"));
  rmSync(path, { force: true });
  if (offered && call.canAsk) for (const approval of JSON.parse(offered)) keepApproval(state, approval);
}
