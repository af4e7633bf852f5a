import type { Family } from "../core/index.ts";
import { accounts } from "./accounts.ts";
import { desktop } from "./desktop.ts";
import { disks } from "./disks.ts";
import { facts } from "./facts.ts";
import { interfaces } from "./interfaces.ts";
import { macos } from "./macos.ts";
import { multiplexers } from "./multiplexers.ts";
import { nixTools } from "./nix.ts";
import { packages } from "./packages.ts";
import { processes } from "./processes.ts";
import { services } from "./services.ts";
import { tracing } from "./tracing.ts";

export const systemFamilies: Readonly<Record<string, Family>> = {
  "Machine facts and logs": facts,
  Processes: processes,
  "Network interfaces and firewalls": interfaces,
  "System packages": packages,
  Nix: nixTools,
  "Services, schedules and kernel modules": services,
  "Users and groups": accounts,
  "Disks and mounts": disks,
  "Tracing and isolation": tracing,
  "Terminal multiplexers": multiplexers,
  "Desktop and clipboard": desktop,
  "macOS settings": macos,
};
