import type { Family } from "../core/index.ts";
import { clusters } from "./clusters.ts";
import { containerEngines } from "./docker.ts";
import { kubernetes } from "./kubectl.ts";
import { imageScanners } from "./scanners.ts";

export const containersFamilies: Readonly<Record<string, Family>> = {
  "Container engines and registries": containerEngines,
  Kubernetes: kubernetes,
  "Clusters and virtual machines": clusters,
  "Image scanners": imageScanners,
};
