import type { Family } from "../core/index.ts";
import { copying } from "./copying.ts";
import { disks } from "./disks.ts";
import { files } from "./files.ts";
import { machine } from "./machine.ts";
import { packages } from "./packages.ts";
import { shells } from "./shells.ts";

export const windowsFamilies: Readonly<Record<string, Family>> = {
  "cmd, WSL and launchers": shells,
  "Copying on Windows": copying,
  "Files and permissions on Windows": files,
  "Disks and boot on Windows": disks,
  "Registry, services and processes on Windows": machine,
  "Windows packages": packages,
};
