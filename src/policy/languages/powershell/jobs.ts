import { NUMBER } from "../../effects/index.ts";
import { type Data, objectData, originOf } from "./data.ts";

/** A job or process that this command has started. It stands for its id, and carries the origin of its output. */
export const newJob = (output?: Data): Data =>
  objectData("process", { ...NUMBER, origin: { ...originOf(output), job: true } });
