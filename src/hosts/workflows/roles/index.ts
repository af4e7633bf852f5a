export { holdTo, orderRefusal } from "./hold.ts";
export { instructionsOf, ROLES } from "./library.ts";
