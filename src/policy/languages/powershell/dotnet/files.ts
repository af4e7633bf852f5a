import { UNKNOWN_STREAM } from "../../../effects/index.ts";
import { like } from "../cmdlets/cmdlet.ts";
import {
  anyOf,
  BOOLEAN,
  derived,
  derivedList,
  mayBeTrue,
  objectData,
  oneOf,
  onlyText,
  pathItem,
  toStream,
} from "../data.ts";
import { listFolder, type Method, type MethodCall, type Methods, pathsAt } from "./method.ts";

const reads =
  (isText: boolean): Method =>
  (use) => {
    const paths = pathsAt(use, 0);
    for (const path of paths) use.call.read(path);
    return oneOf(paths.map((path) => ({ ...(isText ? derived() : derivedList()), source: { kind: "file", path } })));
  };

const saves =
  (append: boolean): Method =>
  (use) => {
    const [, data] = use.args;
    for (const path of pathsAt(use, 0)) use.call.save(path, data ? toStream(data) : UNKNOWN_STREAM, { append });
  };

export const opensToWrite: Method = (use) => {
  for (const path of pathsAt(use, 0)) use.call.write(path);
  return objectData("stream");
};

export const opensToRead = reads(true);

/** `Open(path, mode, access)` only reads if it is told so. */
export const opens: Method = (use) => {
  const [, mode, access] = use.args;
  if (!/^open$/i.test(onlyText(mode) ?? "") || !/^read$/i.test(onlyText(access) ?? "")) opensToWrite(use);
  return opensToRead(use);
};

function transfer(use: MethodCall, how: { readonly move?: boolean }): void {
  for (const source of pathsAt(use, 0)) for (const target of pathsAt(use, 1)) use.call.copy(source, target, how);
}

/** The methods of `File`, `Directory` and `ZipFile`, and those of a file or folder object, whose path comes first too. */
export const fileMethods = (): Methods => ({
  "readalltext opentext openread": opensToRead,
  "readalllines readlines readallbytes": reads(false),
  "writealltext writealllines writeallbytes": saves(false),
  "appendalltext appendalllines": saves(true),
  "create createtext appendtext openwrite": opensToWrite,
  open: opens,
  "delete deletefile deletedirectory"(use) {
    for (const path of pathsAt(use, 0)) use.call.delete(path, { recursive: mayBeTrue(use.args[1]) });
  },
  replace(use) {
    for (const index of [0, 1, 2]) for (const path of pathsAt(use, index)) use.call.write(path);
  },
  "copy copyto": (use) => transfer(use, {}),
  "move moveto": (use) => transfer(use, { move: true }),
  createdirectory(use) {
    const paths = pathsAt(use, 0);
    for (const path of paths) use.call.makeDirectory(path);
    return anyOf(paths.map(pathItem));
  },
  "setattributes setlastwritetime setlastwritetimeutc setcreationtime setaccesscontrol setunixfilemode encrypt decrypt"(
    use,
  ) {
    for (const path of pathsAt(use, 0)) use.call.write(path, { mode: "permissions" });
  },
  exists: () => BOOLEAN,
  "getattributes getlastwritetime getlastwritetimeutc getcreationtime getparent getaccesscontrol getdirectoryroot":
    () => derived(),
  "getfiles getdirectories getfilesystementries getfilesysteminfos enumeratefiles enumeratedirectories enumeratefilesystementries":
    listFolder,
  createfromdirectory(use) {
    for (const path of pathsAt(use, 0)) use.call.read(path, { recursive: true });
    for (const path of pathsAt(use, 1)) use.call.write(path);
  },
  extracttodirectory(use) {
    for (const archive of pathsAt(use, 0))
      for (const path of pathsAt(use, 1)) like("unzip", ["-o", archive, "-d", path], use.call);
  },
});
