import type { DisciplineGate, Moment, Objection } from "./gate.ts";

function uncollected({ memory: { finished } }: Moment): Objection[] {
  if (finished.length === 0) return [];
  return [
    {
      subject: finished.join(),
      reason: `A sub-agent has finished, and you have not read its result: ${finished.join(", ")}.`,
      advice: "Fetch it with your tool that waits for a task or gets its output, then go on.",
    },
  ];
}

export const collectResults: DisciplineGate = {
  rule: "collect-results",
  setting: "collectResults",
  mainOnly: true,
  beforeChange: (_, moment) => uncollected(moment),
  beforeStop: async (moment) => uncollected(moment)[0],
};
