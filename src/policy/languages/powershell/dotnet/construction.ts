import { byName } from "../../../catalogue/core/index.ts";
import {
  BOOLEAN,
  type Data,
  derived,
  mapItems,
  NOTHING,
  newTable,
  objectData,
  oneOfTexts,
  onlyItem,
  originOf,
  pathItem,
  SOME_NUMBER,
  single,
  someOf,
  tainted,
  textsOf,
  typeName,
  valuesOf,
} from "../data.ts";
import { filePath } from "../paths.ts";
import type { Shell } from "../shell.ts";
import { callMethod, unknownMethod, unnamedMethod } from "./call.ts";
import { opens, opensToRead, opensToWrite } from "./files.ts";
import type { Method, Methods } from "./method.ts";
import { COMPUTES } from "./statics.ts";

const connects: Method = ({ args, call }) => {
  for (const host of valuesOf(args[0])) call.request(host);
  return objectData("tcpclient");
};

const STREAMS: Methods = {
  tcpclient: connects,
  streamwriter: opensToWrite,
  streamreader: opensToRead,
  filestream: opens,
};

/** What `New-Object` and `::new` make. */
export function construct(written: string | undefined, args: readonly Data[], shell: Shell): Data {
  if (written === undefined) return callMethod("New-Object", unnamedMethod, args, shell);
  const type = typeName(written);
  const [first = NOTHING] = args;
  if (/^(?:file|directory)info$/.test(type))
    return mapItems(first, ({ value }) => single(pathItem(shell.files.absolute(filePath(value, shell)))));
  if (/^(?:arraylist|list|hashset|queue|stack)$/.test(type))
    return { ...someOf(first), items: [...first.items], isArray: true };
  if (/^(?:hashtable|dictionary|psobject|pscustomobject)$/.test(type))
    return single(newTable(args.map((data) => [undefined, data])));
  if (COMPUTES.test(type)) return tainted(objectData(type), originOf(...args));
  const isWrapped = onlyItem(first)?.kind === "object";
  const open = byName(STREAMS, type);
  return open && isWrapped ? first : callMethod(`[${written}]::new`, open ?? unknownMethod, args, shell);
}

export function cast(written: string, data: Data, shell: Shell): Data {
  const type = typeName(written);
  if (type === "void") return NOTHING;
  if (type === "string") return { ...oneOfTexts(textsOf(data)), source: data.source };
  if (/^(?:bool(?:ean)?)$/.test(type)) return BOOLEAN;
  if (/^(?:u?int\d*|u?long|double|float|decimal)$/.test(type)) return tainted(SOME_NUMBER, originOf(data));
  if (/^(?:(?:string|object)\[\]|array(?:list)?|list)$/.test(type)) return { ...data, isArray: true };
  if (/^(?:(?:ps|pscustom)?object|hashtable|ordered|scriptblock|switch(?:parameter)?|ref|uri)$/.test(type)) return data;
  // These casts call a constructor.
  if (/^(?:fileinfo|directoryinfo|streamwriter|streamreader)$/.test(type)) return construct(written, [data], shell);
  return derived(data);
}
