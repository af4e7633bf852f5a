import type { GateSettings } from "../../../config/index.ts";
import type { DisciplineGate } from "./gate.ts";
import { editFor } from "./work.ts";

/** Hosts put a plugin's name before its skills, and its folders do not. */
const bare = (skill: string): string => skill.toLowerCase().replace(/^.*[:/$]/, "");

/** A host loads the skill that a prompt names as `/skill` or `$skill`. */
export function skillsInvoked(prompt: string, { requiredSkills = [] }: GateSettings): string[] {
  const invoked = prompt.match(/^\/[\w.:-]*\w|\$[\w.:-]*\w/g)?.map(bare) ?? [];
  return requiredSkills.map(({ skill }) => bare(skill)).filter((skill) => invoked.includes(skill));
}

export const requiredSkills: DisciplineGate = {
  rule: "required-skill",
  setting: "requiredSkills",
  *beforeChange(action, { settings, memory }) {
    for (const { skill, ...work } of settings.requiredSkills ?? []) {
      const file = editFor(work, action, memory);
      if (!file || memory.skills.map(bare).includes(bare(skill))) continue;
      yield {
        subject: skill,
        reason: `Changing ${file} needs the skill ${skill}.`,
        advice: `Load it with your skill tool, or read ${bare(skill)}/SKILL.md in your skills folder, then try again.`,
      };
    }
  },
};
