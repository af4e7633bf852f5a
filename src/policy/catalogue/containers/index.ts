import type { Family } from "../core/index.ts";
import { clusters } from "./clusters.ts";
import { containerEngines } from "./docker.ts";
import { charts } from "./helm.ts";
import { kubernetes } from "./kubectl.ts";
import { machines } from "./machines.ts";
import { imageScanners } from "./scanners.ts";
import { stacks } from "./stacks.ts";

export const containersFamilies: Readonly<Record<string, Family>> = {
  "Container engines and registries": containerEngines,
  "Development environments in containers": stacks,
  Kubernetes: kubernetes,
  Helm: charts,
  "Virtual machines": machines,
  Clusters: clusters,
  "Image scanners": imageScanners,
};
