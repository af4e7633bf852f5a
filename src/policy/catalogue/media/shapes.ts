import {
  basename,
  type Call,
  dropPrefix,
  isDash,
  joinPath,
  mapPath,
  prefixOf,
  type Role,
  read,
  type Text,
  type Value,
  wordsOf,
  write,
} from "../core/index.ts";
import { isUrl } from "../remote/index.ts";

export const isAmong = (list: string, word: string | undefined): boolean => wordsOf(list).includes(word ?? "");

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
