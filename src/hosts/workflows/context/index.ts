export { hintsFor } from "./hints.ts";
export { forgetInstructions, nestedInstructions } from "./nested.ts";
export { recap } from "./recap.ts";
