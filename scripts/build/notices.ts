import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";
import { PINS } from "../../src/grammar/pins.ts";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

/** Writes the licences of the packages whose code or WASM is in `dist/`. */
export const notices: Plugin = {
  name: "notices",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const sources = Object.values(PINS).map(({ source }) => `node_modules/${source}`);
      const folders = [...Object.keys(metafile?.inputs ?? {}), ...sources].flatMap(
        (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
      );
      writeFileSync(
        "dist/THIRD-PARTY-NOTICES",
        [...new Set(folders)]
          .sort()
          .map(noticeOf)
          .join(`\n${"-".repeat(80)}\n\n`),
      );
    });
  },
};
