import {
  ANY_NAME,
  basename,
  concat,
  dirname,
  known,
  prefixOf,
  textOf,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import { parentPath } from "../cmdlets/locations.ts";
import {
  anyOf,
  BOOLEAN,
  type Data,
  derived,
  type Item,
  mapItems,
  NOTHING,
  objectData,
  oneOf,
  pathItem,
  SOME_NUMBER,
  single,
  type Table,
  tainted,
  textData,
  textItem,
} from "../data.ts";
import type { Shell } from "../shell.ts";

function namePart(path: Value, part: RegExp, otherwise: Value): Data {
  const name = basename(path);
  if (name.kind === "unknown") return textData(name);
  return textData(withOrigin(name.kind === "known" ? known(part.exec(name.text)?.[0] ?? "") : otherwise, path.origin));
}

function fileProperty(path: Value, name: string): Data | undefined {
  if (/^(?:fullname|pspath|path|providerpath)$/.test(name)) return textData(path);
  if (/^(?:name|pschildname)$/.test(name)) return textData(basename(path));
  if (/^(?:directoryname|psparentpath)$/.test(name)) return textData(parentPath(path));
  if (/^(?:directory|parent)$/.test(name)) return single(pathItem(parentPath(path)));
  if (name === "root") return single(pathItem(known(/^[a-z]:\//i.exec(prefixOf(path))?.[0] ?? "/")));
  if (name === "basename") return namePart(path, /^.*(?=\.)|^.*/s, ANY_NAME);
  if (name === "extension") return namePart(path, /\.[^.]*$/, concat(".", ANY_NAME));
  if (/^(?:lastwrite|creation|lastaccess)time/.test(name)) return objectData("datetime");
  return /^(?:exists|psiscontainer|isreadonly)$/.test(name) ? BOOLEAN : undefined;
}

/** What was said of the whole table, such as that it came from a secret file, holds for each entry. */
function entry(table: Table, name: string): Data {
  const found = table.entries.get(name);
  if (!found && name === "keys" && !table.open) return anyOf([...table.keys].map(textItem));
  const isBuiltIn = /^(?:keys|values|psobject|psbase)$/.test(name);
  if (!found) return table.open || isBuiltIn ? derived(single(table)) : NOTHING;
  const isFileName = table.entries.has("filename") && /^(?:path|filename)$/.test(name);
  if (isFileName) return found;
  const data = table.open ? oneOf([found, derived(single(table))]) : found;
  return table.value.origin?.download ? tainted(data, { download: true }) : data;
}

function staticProperty(type: string, name: string, written: string, shell: Shell): Data {
  if (type === "datetime") return objectData("datetime");
  if (type === "environment" && name === "currentdirectory") return textData(shell.processDirectory);
  if (type === "environment" && name === "newline") return textData("\n");
  if (type === "path" && name.endsWith("directoryseparatorchar")) return textData("/");
  if (type === "string" && name === "empty") return textData("");
  // The members of these enumerations stand for their names.
  return /^(?:environmentvariabletarget|specialfolder|filemode|fileaccess)$/.test(type) ? textData(written) : derived();
}

function itemProperty(item: Item, written: string, shell: Shell): Data {
  const name = written.toLowerCase();
  const { value } = item;
  if (item.kind === "table") return entry(item, name);
  if (item.kind === "type") return staticProperty(item.type, name, written, shell);
  if (item.kind === "path") return fileProperty(value, name) ?? derived(single(item));
  if (item.kind === "object") {
    if (item.type === "profile") return textData(concat(dirname(value), "/profile.ps1"));
    if (item.type === "psvariable" && name === "value") return textData(value);
    if (item.type === "datetime") return name === "date" ? single(item) : SOME_NUMBER;
    const isId = item.type === "process" ? name === "id" : item.type === "connection" && name === "owningprocess";
    if ((isId && (value.origin?.job || value.origin?.processes)) || name === "guid") return textData(value);
    if (item.type === "process") return /^(?:id|exitcode)$/.test(name) ? SOME_NUMBER : derived();
  }
  // A string has no `FullName`, so `"$($text.FullName)\*"` is `\*`.
  return textOf(value) !== undefined && item.kind === "text" && /^(?:fullname|path)$/.test(name)
    ? NOTHING
    : derived(single(item));
}

/** A property of each object. */
export function property(data: Data, name: string | undefined, shell: Shell): Data {
  if (name === undefined) return derived(data);
  const isOwn = data.items.some((item) => item.kind === "table" && item.entries.has(name.toLowerCase()));
  if (/^(?:count|length)$/i.test(name) && !isOwn) return SOME_NUMBER;
  return mapItems(data, (item) => itemProperty(item, name, shell));
}

export function setProperty(item: Item, name: string | undefined, shell: Shell): void {
  const isAttribute = /^(?:attributes|isreadonly|unixfilemode|(?:lastwrite|creation|lastaccess)time\w*)$/i.test(
    name ?? "attributes",
  );
  if (item.kind === "path" || (item.value.kind === "unknown" && item.kind === "text" && isAttribute && name))
    shell.files.write(item.value, { mode: "permissions" });
  else if (item.kind === "object" && item.type === "psvariable")
    shell.act("unreadable", "a variable is set through its object");
  else if (item.kind === "type" && item.type === "environment" && !/^exitcode$/i.test(name ?? ""))
    shell.act("unreadable", ".NET's working directory is changed");
}
