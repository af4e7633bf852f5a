import { listeners } from "./listeners.ts";

/** The only way to the listeners, so that the build can make them a bundle that loads on first use. */
export const loadListeners = (): ReturnType<typeof listeners> => listeners();
