export { runAwk } from "./awk.ts";
export { runEditor } from "./editor.ts";
export { runJq } from "./jq.ts";
export { runSed } from "./sed.ts";
