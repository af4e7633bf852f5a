import { type Decision, printable } from "../../../policy/index.ts";
import { amendConversation, conversationOf, refusal, roleOf } from "../../gate/index.ts";
import { tellAt } from "../context-notes.ts";
import /* defer */ * as runs from "../runs/index.ts";
import type { JudgedCall, Note, Scene } from "../session/index.ts";
import { instructionsOf, ROLES } from "./library.ts";

const OFF = "off";
const TO_END = `Type /omx-agent ${OFF} to end that.`;

const answer = (text: string): Note => ({ handled: true, notice: printable(`omx-policy: ${text}`) });

function limitsOf(role: string, { config }: Scene): string {
  const { profile, spawn } = roleOf(role, config);
  const limits = [profile && `the profile ${profile}`, spawn === false && "no sub-agents"].filter(Boolean);
  return `the role ${role}, with ${limits.join(" and ") || "the usual profile"}`;
}

function briefing(role: string | undefined, scene: Scene): string {
  if (!role) return "omx-policy: The user has ended your role. Work as usual again.";
  const held = `omx-policy: The user holds this conversation to ${limitsOf(role, scene)}. Only they can end that.`;
  return ROLES.includes(role) ? `${held}\n${instructionsOf(role).body}` : held;
}

/** Carries out `/omx-agent [ROLE|off] [TASK]`, which a person has typed. */
export function holdTo(scene: Scene, rest: string): Note {
  const choices = [...new Set([...ROLES, ...Object.keys(scene.config.hosts.roles ?? {})])].join(", ");
  const [word = ""] = rest
    .trim()
    .toLowerCase()
    .replace(/^security reviewer/, "security-reviewer")
    .split(/[\s:,：，。]|[.!](?!\S)/);
  if (!word) {
    const held = conversationOf(scene.config.folders.state, scene)?.role;
    return answer(
      held ? `This conversation is held to ${limitsOf(held, scene)}. ${TO_END}` : `Name a role: ${choices}.`,
    );
  }
  const bare = word.replace(/^omx-/, "");
  const role = word === OFF ? undefined : ROLES.includes(bare) ? bare : word;
  // A mistyped name would otherwise be a role without limits.
  if (role && !ROLES.includes(role) && Object.keys(roleOf(role, scene.config)).length === 0)
    return answer(
      `There is no role "${role.slice(0, 64)}", so nothing has changed. Choose from ${choices}, or ${OFF}.`,
    );
  if (!amendConversation(scene, () => ({ role })))
    return answer("The role could not be stored, so nothing has changed.");
  const notice = role
    ? `This conversation is held to ${limitsOf(role, scene)}. ${TO_END}`
    : "This conversation has no role.";
  return { ...tellAt(scene, "role", briefing(role, scene)), notice: printable(`omx-policy: ${notice}`) };
}

/** A prompt that the agent sends or schedules would pass for the person's. */
export function orderRefusal(judged: JudgedCall): Decision | undefined {
  const isOrder = /omx-agent\b/.test(JSON.stringify(judged.call.input) ?? "") && runs.mayDeliverPrompt(judged);
  return isOrder
    ? refusal("role-order", "Only the user can change or end this conversation's role.", "Stop and ask the user.")
    : undefined;
}
