import {
  basename,
  type Call,
  concat,
  dropPrefix,
  generated,
  isDash,
  joinPath,
  mapPath,
  NUMBER,
  prefixOf,
  type Role,
  read,
  type Text,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { isUrl } from "../remote/index.ts";

export const readFileOrUrl: Role = (value, call) => {
  if (!isUrl(value)) read(value, call);
  else if (prefixOf(value).startsWith("file://")) read(dropPrefix(value, "file://".length), call);
  else call.request(value);
};

/** The path with another extension, which includes its dot. */
export const withExtension = (path: Text, extension: string): Value =>
  mapPath(path, (name) => name.replace(/(?<=[^/])\.[a-z\d]{1,10}$/i, "") + extension);

/** The file that a tool names after its input, in a folder of its own. */
export const namedAfter = (input: Text, folder: Text, extension: string): Value =>
  joinPath(folder, withExtension(basename(input), extension));

/** The files that a tool makes from a root name, by adding a page number and the extension of its format. */
export const writePages: Role = (root, call) => {
  if (!isDash(root)) call.write(concat(root, generated("*([0-9-]).+([a-z0-9])")));
};

/** A name that may hold `%d`, which stands for the number of a page or frame. */
export const writeNumbered: Role = (name, call) => {
  const parts = textOf(name)?.split(/%\d{0,2}d/);
  const pieces = parts?.flatMap((part, index) => (index === 0 ? [part] : [NUMBER, part]));
  write(pieces ? concat(...pieces) : name, call);
};

/** `INPUT... OUTPUT` */
export function lastIsOutput({ operands }: { readonly operands: readonly Value[] }, call: Call): void {
  for (const [index, file] of operands.entries()) {
    (index > 0 && index === operands.length - 1 ? write : readFileOrUrl)(file, call);
  }
}

/** Reads each input. The result goes to `output`, or else beside the input with another extension. */
export function convertEach(inputs: readonly Value[], output: Value | undefined, extension: string, call: Call): void {
  for (const input of inputs) {
    read(input, call);
    if (!output && !isDash(input)) write(withExtension(input, extension), call);
  }
  if (output) write(output, call);
}
