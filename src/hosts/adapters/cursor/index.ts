import type { Adapter } from "../hooks/index.ts";
import type { Host } from "../host.ts";
import { cursorAdapter } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

/** Cursor also runs Claude Code's hooks, and sends them its own events. */
const hook: Adapter = {
  ...cursorAdapter,
  claim: (event) => ("cursor_version" in event || "workspace_roots" in event ? event : undefined),
};

export const cursor: Host = { name: "cursor", title: "Cursor", hook, setup: () => setup.cursorSetup(cursor, hook) };
