export { addLog } from "./command.ts";
export { entriesInLittleMemory } from "./entries.ts";
export { addFilters, DamageWarnings, type FilterOptions, parseCount, toFilter } from "./filters.ts";
export { Output } from "./output.ts";
export { counted, grouped, localTime, outcomeText, percent, savedText, shortened, verdictText } from "./text.ts";
