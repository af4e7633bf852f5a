import { existsSync } from "node:fs";
import { hasGates } from "../../../config/index.ts";
import type { Scene } from "./events.ts";
import { openRunMarker } from "./folders.ts";

export const hasOpenRun = (scene: Scene): boolean => existsSync(openRunMarker(scene));

/** Without a run or an opt-in gate, this test is all the work that the workflows add to a call. */
export const isFollowed = (scene: Scene): boolean => hasGates(scene.config.hosts.gates) || hasOpenRun(scene);
