import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import /* defer */ * as picomatch from "picomatch";

const MAX_BYTES = 4 * 1024 * 1024;
const MAX_MATCHES = 100;

/** Without a BOM and with LF, so that neither counts as a change. Undefined for what an agent could not read. */
export function textOf(path: string): string | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) return undefined;
    const text = new TextDecoder().decode(readFileSync(path));
    return text.includes("\0") ? undefined : text.replaceAll("\r\n", "\n");
  } catch {
    return undefined;
  }
}

/** The path itself, which may be a name like `[id].tsx`, and what a wildcard in its last name stands for. */
export function filesAt(path: string): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  if (!/[*?]/.test(name)) return [path];
  try {
    const matches = picomatch.default(name);
    const found = readdirSync(folder).filter((one) => matches(one));
    return found.slice(0, MAX_MATCHES).map((one) => join(folder, one));
  } catch {
    return [];
  }
}
