import type { Host } from "../host.ts";
import /* defer */ * as setup from "./setup.ts";

export const dsh: Host = {
  name: "dsh",
  title: "DSH",
  setup: () => setup.dshSetup(dsh),
  preset: () => setup.dshPresetSetup(dsh),
};
