export { cast, construct } from "./construction.ts";
export { evaluateMember, memberOf } from "./members.ts";
export { formattedDate } from "./method.ts";
export { property, setProperty } from "./properties.ts";
