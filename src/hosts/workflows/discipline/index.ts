export { disciplineListener } from "./listener.ts";
