import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import /* defer */ * as setup from "./setup.ts";

export const dsh: Host = {
  name: "dsh",
  title: "DSH",
  tools: toolKinds({ harmless: "get_goal job_list ome_start ome_status ome_note ome_finish" }),
  setup: () => setup.dshSetup(dsh),
  preset: () => setup.dshPresetSetup(dsh),
};
