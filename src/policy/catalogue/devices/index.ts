import type { Family } from "../core/index.ts";
import { android, androidPrograms } from "./android.ts";
import { appTools } from "./apps.ts";
import { embedded } from "./embedded.ts";

export const devicesFamilies: Readonly<Record<string, Family>> = {
  Android: { ...android, ...androidPrograms },
  "Building and testing mobile apps": appTools,
  Microcontrollers: embedded,
};
