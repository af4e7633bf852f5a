import { known, textOf, withOrigin } from "../../../effects/index.ts";
import { stopProcess } from "../cmdlets/processes.ts";
import { request } from "../cmdlets/web.ts";
import {
  BOOLEAN,
  type Data,
  derived,
  derivedList,
  type Item,
  onlyText,
  originOf,
  pairsOf,
  SOME_NUMBER,
  single,
  textData,
  valuesOf,
} from "../data.ts";
import { rewritten, split } from "../operators.ts";
import { formattedDate, type Methods, pathsAt } from "./method.ts";

const TESTS = /^(?:contains(?:key|value)?|startswith|endswith|equals|ismatch|isinrole|hasflag|waitforexit|movenext)$/;
const COUNTS = /^(?:(?:last)?indexof(?:any)?|compareto|gethashcode|getbytecount|next)$/;
const LISTS =
  /^(?:split|matches|tochararray|toarray|getenumerator|selectnodes|getelementsbytagname|getbytes|getvaluenames|getsubkeynames)$/;
/** Methods of strings, dates, collections, XML and open streams, whichever object they are called on. */
const ONLY_COMPUTES =
  /^(?:to[a-z\d]+|trim\w*|substring|pad(?:left|right)|normalize|format|match|gettype|getstring|getvalue|getattribute|setattribute|selectsinglenode|create(?:element|attribute)|appendchild|removechild|loadxml|computehash|add[a-z]+s|subtract|append(?:line|format)?|insert|remove(?:at)?|clear|clone|pop|peek|dequeue|sort|reverse|start|stop|restart|reset|refresh|read(?:toend|line)?|getresult|getawaiter|wait|flush|close|dispose|getnetworkcredential|nextdouble)$/;

function trimmed(text: string, name: string, args: readonly Data[]): string | undefined {
  const characters = args.length === 0 ? [" \t\r\n"] : args.flatMap(valuesOf).map(textOf);
  if (characters.includes(undefined)) return undefined;
  const isTrimmed = (index: number) => characters.join("").includes(text.charAt(index));
  let [start, end] = [0, text.length];
  while (name !== "trimend" && start < end && isTrimmed(start)) start++;
  while (name !== "trimstart" && start < end && isTrimmed(end - 1)) end--;
  return text.slice(start, end);
}

function computedText(text: string, name: string, args: readonly Data[]): string | undefined {
  if (name.startsWith("trim")) return trimmed(text, name, args);
  if (/^to(?:lower|upper)/.test(name)) return name.startsWith("tolower") ? text.toLowerCase() : text.toUpperCase();
  const [from, to] = args.map(onlyText);
  const isPlain = name === "replace" && args.length === 2 && from && to !== undefined;
  return isPlain && text.length * to.length < 1 << 16 ? text.replaceAll(from, () => to) : undefined;
}

/** The result of a method that has no effects. Undefined if it is not known to be one. */
export function computed(item: Item, name: string, args: readonly Data[]): Data | undefined {
  const { value } = item;
  const self = single(item);
  if (TESTS.test(name)) return BOOLEAN;
  if (COUNTS.test(name)) return SOME_NUMBER;
  if (name === "getenumerator" && item.kind === "table") return pairsOf(item);
  if (name === "split" && args.length === 1)
    return split(item, onlyText(args[0])?.length === 1 ? onlyText(args[0]) : undefined);
  if (LISTS.test(name)) return derivedList(self, ...args);
  if (name === "tostring") {
    const isDate = item.kind === "number" || (item.kind === "object" && /^(?:datetime|guid)$/.test(item.type));
    return args[0] && isDate ? formattedDate(args[0]) : textData(value);
  }
  if (item.kind === "object" && item.type === "datetime" && /^(?:add|tou|tol)/.test(name)) return self;
  const text = value.kind === "known" && item.kind === "text" ? computedText(value.text, name, args) : undefined;
  if (text !== undefined) return textData(withOrigin(known(text), originOf(self, ...args)));
  if (name === "replace" && item.kind !== "path") return rewritten(item, args[1]);
  if (/^(?:trim|tolower|toupper)/.test(name) && value.kind === "glob" && args.length === 0) return self;
  const isControlled = /^(?:start|stop|restart)$/.test(name) && !(item.kind === "object" && item.type === "stopwatch");
  return ONLY_COMPUTES.test(name) && !isControlled ? derived(self, ...args) : undefined;
}

/** Methods with effects, by their names alone, since the type of an object is often not known. */
export const instanceMethods = (): Methods => ({
  "downloadstring downloaddata getstringasync getasync getbytearrayasync": (use) =>
    request({ urls: valuesOf(use.args[1]) }, use),
  downloadfile: (use) => request({ urls: valuesOf(use.args[1]), saveAs: pathsAt(use, 2) }, use),
  "uploadstring uploaddata uploadvalues postasync putasync deleteasync": (use) =>
    request({ urls: valuesOf(use.args[1]), methods: ["POST"] }, use),
  uploadfile: (use) =>
    request({ urls: valuesOf(use.args[1]), methods: ["POST"], uploads: pathsAt(use, use.args.length - 1) }, use),
  "kill closemainwindow": (use) => stopProcess(valuesOf(use.args[0]), use),
  "start stop restart terminate uninstall reboot shutdown win32shutdown setvalue deletevalue deletesubkey deletesubkeytree createsubkey setpassword":
    ({ call }) => call.act("change-machine"),
  // The stream was reported when it was opened. What goes into it counts as shown.
  "write writeline": () => {},
  "deletefolder deletefile"(use) {
    for (const path of pathsAt(use, 1)) use.call.delete(path, { recursive: true });
  },
  "connect connectasync": (use) => request({ urls: valuesOf(use.args[1]) }, use),
  load(use) {
    for (const path of pathsAt(use, 1)) use.call.read(path);
  },
  save(use) {
    for (const path of pathsAt(use, 1)) use.call.write(path);
  },
  "run exec shellexecute invokemember invokescript invokewithcontext begininvoke addscript addcommand newscriptblock expandstring getmethod getfield getnewclosure"({
    args,
    call,
  }) {
    if (originOf(...args)?.download) call.act("run-download");
    else call.act("unreadable", `${call.name} runs code that is not read`);
    return derived();
  },
});
