import { toolKinds } from "../../gate/index.ts";

export const claudeTools = toolKinds({
  schedule: "CronCreate ScheduleWakeup",
  harmless: "CronList DeferredToolPlaceholder",
  other: "CronDelete EnterWorktree ExitWorktree",
});
