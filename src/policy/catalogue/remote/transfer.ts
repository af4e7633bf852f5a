import {
  basename,
  type Call,
  type Filter,
  isDash,
  joinPath,
  load,
  prefixOf,
  type Role,
  textOf,
  type Value,
  VISIBLE_NAME,
} from "../core/index.ts";

export const isUrl = (value: Value): boolean => /^[a-z][a-z\d+]*:\/\//i.test(prefixOf(value));

/** A manifest or config that may also be a URL. */
export const loadUnlessUrl: Role = (value, call) => {
  if (!isUrl(value)) load(value, call);
};

/** A file named inside a word, where the tool and not the shell expands `~`. */
export function sendNamed(path: Value, call: Call): void {
  const name = prefixOf(path);
  call.read(name.startsWith("~/") ? call.home(name.slice(2)) : path, { use: "send" });
}

/** Where a copy of `source` lands: inside `target` if that is a folder. */
export function landingPath(source: Value, target: Value, call: Call): Value {
  const intoFolder = call.isDirectory(target) || textOf(target)?.endsWith("/");
  if (!intoFolder) return target;
  // The last name of a remote path is known even when its bucket or container is not.
  const name = source.kind === "unknown" ? /\/([^/]+)$/.exec(source.suffix.slice(-256))?.[1] : undefined;
  return joinPath(target, name ?? basename(source));
}

export interface Transfer {
  readonly recursive?: boolean;
  /** The sources are removed. */
  readonly move?: boolean;
  /** What the source lacks is removed from the target. */
  readonly prune?: boolean;
  /** The files below a folder that are sent. Without it, that cannot be told. */
  readonly filter?: Filter;
}

function sendObjects(sources: readonly Value[], { recursive, move, filter }: Transfer, call: Call): void {
  call.act("change-remote");
  for (const source of sources.filter((path) => !isUrl(path) && !isDash(path))) {
    call.read(source, { use: "send", recursive, seeks: filter });
    if (move) call.delete(source, { recursive });
  }
}

function receiveObject(source: Value, target: Value, { recursive, move }: Transfer, call: Call): void {
  if (isUrl(source)) call.act(move ? "change-remote" : "fetch");
  else if (!isDash(source)) call.read(source, { recursive });
  if (move && !isUrl(source)) call.delete(source, { recursive });
  if (isDash(target)) return;
  if (recursive) call.write(target, { recursive, mode: "edit" });
  else call.write(landingPath(source, target, call));
}

/** A copy between this machine and object storage, in either direction. The last operand is the target. */
export function transferObjects(operands: readonly Value[], transfer: Transfer, call: Call): void {
  const target = operands.at(-1);
  const sources = operands.slice(0, -1);
  if (!target) return;
  if (isUrl(target) || (target.kind === "unknown" && target.prefix === "" && !sources.some(isUrl))) {
    sendObjects(sources, transfer, call);
    return;
  }
  for (const source of sources) receiveObject(source, target, transfer, call);
  if (transfer.prune) call.delete(joinPath(target, VISIBLE_NAME), { recursive: true });
}
