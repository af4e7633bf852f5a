import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import /* defer */ * as setup from "./setup.ts";

export const pi: Host = {
  name: "pi",
  title: "pi",
  tools: toolKinds({
    // Code mode has a confined interpreter, whose only reach is tools that pass the gate.
    harmless: "find codemode list_mcp_resources list_mcp_resource_templates",
    other: "read_mcp_resource",
  }),
  setup: () => setup.piSetup(pi),
};
