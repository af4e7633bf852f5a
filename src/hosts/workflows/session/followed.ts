import { existsSync } from "node:fs";
import { hasGates } from "../../../config/index.ts";
import type { Scene } from "./events.ts";
import { openRunMarker } from "./folders.ts";

export const hasOpenRun = (scene: Scene): boolean => existsSync(openRunMarker(scene));

/** All that a session with no run and no opt-in gate pays for. */
export const isFollowed = (scene: Scene): boolean => hasGates(scene.config.hosts.gates) || hasOpenRun(scene);
