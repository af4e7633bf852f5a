export { askResident, startMarkerOf, startResident } from "./client.ts";
export { residentCommand } from "./command.ts";
export { newRequestId } from "./protocol.ts";
export { serve } from "./server.ts";
