import { shortHash } from "../../../config/index.ts";
import type { SessionCall } from "./events.ts";

/** The same before and after a call. */
export const callKey = ({ callId, tool, input }: SessionCall): string =>
  callId ?? shortHash(`${tool} ${JSON.stringify(input)}`);
