import { type Decision, keysTaughtBy, lastsFor } from "../../policy/index.ts";

/** The approvals of a person who says yes to every prompt. A conversation is told by its object. */
export class Approvals {
  private readonly lasting = new Set<string>();
  private readonly byConversation = new WeakMap<object, Set<string>>();

  /** `decide` is told which keys are approved, and what it then asks about is approved too. */
  asking(project: string, conversation: object, decide: (isApproved: (key: string) => boolean) => Decision): Decision {
    const passing = this.byConversation.get(conversation) ?? new Set();
    this.byConversation.set(conversation, passing);
    const keptIn = (key: string) => (lastsFor(key) === "project" ? this.lasting : passing);
    const decision = decide((key) => keptIn(key).has(`${project}\0${key}`));
    for (const key of keysTaughtBy(decision)) keptIn(key).add(`${project}\0${key}`);
    return decision;
  }
}
