import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { machineFolders, policyDirectories } from "../policy/paths/index.ts";

/** A saved cache holds only the functions that had run by then, so now and then it is saved again with more. */
const RESAVE_SHARE = 1 / 40;

interface Loaded {
  readonly script: Script;
  readonly path: string;
  readonly stamp: string;
  readonly wasCached: boolean;
}

const loaded: Loaded[] = [];

const HEADER_BYTES = 80;

/** V8 compares only the length of the source, and crashes on code that is damaged. */
const headerOf = (stamp: string, code: Buffer): string => `${stamp} ${crc32(code)}`.padEnd(HEADER_BYTES);

function cachedCode(path: string, stamp: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const code = bytes.subarray(HEADER_BYTES);
    return bytes.toString("latin1", 0, HEADER_BYTES) === headerOf(stamp, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Loads the bundles beside this one from V8's compiled form where there is one, which saves most of a hook's time.
 * Node 20 has no compile cache of its own. It is kept in the state folder, which the agent may not write.
 */
export function useCodeCache(): void {
  const { env, platform } = process;
  const { state } = policyDirectories({ env, platform, home: machineFolders({ env, platform, cwd: __dirname }).home });

  function run(module: Pick<NodeJS.Module, "exports">, file: string): void {
    const { ino, ctimeMs } = statSync(file);
    const stamp = `${ino} ${ctimeMs}`;
    const path = `${state}/code-cache/${basename(file, ".cjs")}-${process.version}.bin`;
    const cachedData = cachedCode(path, stamp);
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, "utf8")}\n})`;
    const script = new Script(source, { filename: file, cachedData });
    loaded.push({ script, path, stamp, wasCached: cachedData !== undefined && !script.cachedDataRejected });
    script.runInThisContext()(module.exports, requireBundle, module, file, __dirname);
  }

  /** A bundle names another by its exact file, so Node's search for it is spared. */
  function requireBundle(name: string): unknown {
    if (!name.startsWith("./")) return process.getBuiltinModule(name);
    const file = __dirname + sep + name.slice(2);
    const known = require.cache[file];
    if (known) return known.exports;
    const module = { exports: {}, loaded: true } as NodeJS.Module;
    require.cache[file] = module;
    try {
      run(module, file);
    } catch (error) {
      delete require.cache[file];
      throw error;
    }
    return module.exports;
  }

  const usual = require.extensions[".js"];
  require.extensions[".cjs"] = (module, file) => (dirname(file) === __dirname ? run : usual)(module, file);
}

/** Only hooks save it, so that `check` writes nothing. Where it cannot be saved, start-up is just slower. */
export function saveCodeCache(): void {
  const savesAll = Math.random() < RESAVE_SHARE;
  try {
    for (const { script, path, stamp } of loaded.filter(({ wasCached }) => savesAll || !wasCached)) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      const code = script.createCachedData();
      writeFileSync(`${path}.${process.pid}`, Buffer.concat([Buffer.from(headerOf(stamp, code)), code]), {
        mode: 0o600,
      });
      renameSync(`${path}.${process.pid}`, path);
    }
  } catch {
    return;
  }
}
