import type { Host } from "../host.ts";
import /* defer */ * as setup from "./setup.ts";

export const openclaw: Host = { name: "openclaw", title: "OpenClaw", setup: () => setup.openclawSetup(openclaw) };
