import type { Family } from "../core/index.ts";
import { hosts } from "./hosts.ts";

export const powershellFamilies: Readonly<Record<string, Family>> = { PowerShell: hosts };
