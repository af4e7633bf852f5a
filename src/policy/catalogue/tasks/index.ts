import type { Family } from "../core/index.ts";
import { buildSystems } from "./build-systems.ts";
import { just } from "./just.ts";
import { make } from "./make.ts";
import { runners } from "./runners.ts";
import { task } from "./task.ts";

export const tasksFamilies: Readonly<Record<string, Family>> = {
  Make: make,
  Just: just,
  Task: task,
  "Build systems": buildSystems,
  "Task runners, tool managers and watchers": runners,
};
