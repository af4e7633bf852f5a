import type { Family } from "../core/index.ts";
import { batches } from "./batches.ts";
import { computing } from "./computing.ts";
import { environment } from "./environment.ts";
import { finders } from "./finders.ts";
import { jobs } from "./jobs.ts";
import { printers } from "./printers.ts";
import { shells } from "./shells.ts";
import { wrappers } from "./wrappers.ts";

export const shellFamilies: Readonly<Record<string, Family>> = {
  Shells: shells,
  "Printing text": printers,
  "Paths, dates and numbers": computing,
  "The environment": environment,
  "Jobs and the shell's own settings": jobs,
  Wrappers: wrappers,
  "Running a command on many items": batches,
  "Finding files": finders,
};
