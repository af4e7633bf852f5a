import { runsListener } from "../runs/index.ts";
import type { Listener } from "./events.ts";
import { contextListener, gatesListener } from "./opt-in.ts";

/** In the order in which they are heard. The first refusal or continuation wins. */
export const listeners = (): readonly Listener[] => [gatesListener, contextListener, runsListener];
