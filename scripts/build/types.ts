import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { build } from "tsup";

export const PUBLIC_ENTRIES = {
  index: "src/index.ts",
  audit: "src/audit.ts",
  gate: "src/gate.ts",
  "permission-policy": "src/hosts/adapters/permission-policy/index.ts",
};

/** tsup takes over a minute to bundle declarations from the source, and seconds from what tsc has written. */
export async function buildTypes(): Promise<void> {
  const folder = mkdtempSync(join("dist", "types-"));
  try {
    const tsconfig = join(folder, "tsconfig.json");
    const compilerOptions = {
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      rootDir: resolve(),
      outDir: ".",
    };
    const files = Object.values(PUBLIC_ENTRIES).map((entry) => resolve(entry));
    writeFileSync(tsconfig, JSON.stringify({ extends: resolve("tsconfig.json"), compilerOptions, files, include: [] }));
    execFileSync(process.execPath, [createRequire(import.meta.url).resolve("typescript/bin/tsc"), "-p", tsconfig], {
      stdio: "inherit",
    });
    const entry = Object.fromEntries(
      Object.entries(PUBLIC_ENTRIES).map(([name, source]) => [name, join(folder, source.replace(/\.ts$/, ".d.ts"))]),
    );
    await build({ config: false, entry, dts: { only: true }, format: "cjs", outDir: "dist/lib", silent: true });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
