import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import type { Plugin } from "rolldown";
import { PINS } from "../../src/grammar/pins.ts";

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

/** Writes the licences of the packages whose code or WASM is in `dist/`. */
export const notices: Plugin = {
  name: "notices",
  writeBundle(_, files) {
    const modules = Object.values(files).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    const sources = Object.values(PINS).map(({ source }) => resolve("node_modules", source));
    // The bundler adds a few helpers of its own.
    const folders = [...modules, ...sources, resolve("node_modules/rolldown")].flatMap(
      (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.replaceAll(sep, "/")) ?? [],
    );
    const texts = [...new Set(folders)].sort().map(noticeOf);
    writeFileSync("dist/THIRD-PARTY-NOTICES", texts.join(`\n${"-".repeat(80)}\n\n`));
  },
};
