import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const packagedPath = (name: string): string =>
  join(dirname(createRequire(import.meta.url).resolve("omx-policy/package.json")), name);

export interface Instructions {
  readonly description: string;
  readonly body: string;
}

/** One of our own Markdown files, whose first paragraph describes it. */
export function readPackaged(name: string): Instructions {
  const text = readFileSync(packagedPath(name), "utf8").replaceAll("\r\n", "\n");
  const [description = "", ...paragraphs] = text.trim().split("\n\n");
  return { description, body: paragraphs.join("\n\n") };
}
