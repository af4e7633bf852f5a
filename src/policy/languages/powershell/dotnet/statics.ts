import { basename, concat, joinPath, known, mapPath, NUMBER, type Value } from "../../../effects/index.ts";
import { temporaryFile } from "../cmdlets/items.ts";
import { joinedPath, parentPath } from "../cmdlets/locations.ts";
import { launch } from "../cmdlets/processes.ts";
import {
  type Data,
  derived,
  derivedList,
  joined,
  mapItems,
  NOTHING,
  objectData,
  oneOfTexts,
  onlyText,
  originOf,
  someOf,
  textData,
  valuesOf,
} from "../data.ts";
import { environmentVariable, setEnvironmentVariable, tempFolder } from "../environment.ts";
import { newJob } from "../jobs.ts";
import { format, join } from "../operators.ts";
import { slashed } from "../paths.ts";
import { compile } from "../scripts.ts";
import { reveal } from "../secrets.ts";
import { replaceEverywhere } from "../variables.ts";
import { type Method, type MethodCall, type Methods, pathsAt } from "./method.ts";

/** Types whose methods, and whose construction, only compute. */
export const COMPUTES =
  /^(?:math|string|char|bool(?:ean)?|s?byte|u?int\d*|u?long|short|double|float|single|decimal|bigint(?:eger)?|enum|convert|bitconverter|regex|wildcardpattern|datetime(?:offset)?|timespan|timezoneinfo|guid|random|uri|uribuilder|(?:semantic)?version|semver|\w*encoding|stringbuilder|(?:ps|pscustom)?object|hashtable|ordered(?:dictionary)?|arraylist|list|dictionary|hashset|queue|stack|tuple|enumerable|stopwatch|cultureinfo|ipaddress|webutility|httputility|md5|sha\d+\w*|randomnumbergenerator|memorystream|pscredential|securestring|\w*exception|runtimeinformation|windowsidentity|windowsprincipal|driveinfo|gc|xml(?:document)?|jsondocument|path|webclient|httpclient)(?:\[\])?$/;

const FOLDERS: Readonly<Record<string, string>> = {
  userprofile: "",
  desktop: "Desktop",
  mydocuments: "Documents",
  personal: "Documents",
  applicationdata: "AppData/Roaming",
  localapplicationdata: "AppData/Local",
  startup: "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
};

function specialFolder({ args, shell }: MethodCall): Data {
  const name = onlyText(args[0])?.toLowerCase() ?? "";
  return Object.hasOwn(FOLDERS, name) ? textData(joinPath(shell.home, FOLDERS[name] ?? "")) : derived();
}

const ofPath =
  (change: (path: Value) => Value): Method =>
  ({ args: [path = NOTHING] }) =>
    mapItems(path, ({ value }) => textData(change(slashed(value))));

const setVariable: Method = ({ args: [names, value = NOTHING, target], call, shell }) => {
  if (target && !/^(?:process|0)$/i.test(onlyText(target) ?? ""))
    call.act("change-machine", "a lasting environment variable");
  else for (const name of valuesOf(names)) setEnvironmentVariable(name, value, shell);
};

/** Keys list `type::method` in lower case. These hand secrets on by themselves. */
export const passingMethods = (): Methods => ({
  "environment::setenvironmentvariable": setVariable,
  "scriptblock::create": ({ args, shell }) => compile(args[0] ?? NOTHING, shell),
  "array::reverse array::sort": ({ args: [list = NOTHING], shell }) =>
    replaceEverywhere(list, { ...someOf(list), isArray: true }, shell),
  "console::write console::writeline": ({ args, shell }) => reveal(originOf(...args), shell),
});

export const staticMethods = (): Methods => ({
  "path::combine": ({ args }) => joinedPath(args, { restarts: true }),
  "path::join": ({ args }) => joinedPath(args),
  "path::getfullpath": (use) => (use.args.length === 1 ? oneOfTexts(pathsAt(use, 0)) : derived()),
  "path::getfilename": ofPath(basename),
  "path::getfilenamewithoutextension": ofPath((path) =>
    path.kind === "glob"
      ? { ...path, pattern: "*" }
      : path.kind === "known"
        ? known(path.text.replace(/^.*\/|\.[^./]*$/g, ""))
        : path,
  ),
  "path::changeextension"({ args: [path = NOTHING, extension] }) {
    const ending = /^\.?(\w+)$/.exec(onlyText(extension) ?? "")?.[1];
    const change = (text: string) => text.replace(/(?:\.[^./]*)?$/, `.${ending}`);
    return ending ? mapItems(path, ({ value }) => textData(mapPath(slashed(value), change))) : derived(path);
  },
  "parser::parsefile"(use) {
    for (const path of pathsAt(use, 0)) use.call.read(path);
    return derived();
  },
  "path::getdirectoryname": ofPath(parentPath),
  "path::gettemppath": ({ shell }) => textData(concat(tempFolder(shell), "/")),
  "path::gettempfilename": (use) => textData(temporaryFile(use)),
  "path::getrandomfilename": () => textData(NUMBER),
  "guid::newguid": () => objectData("guid", NUMBER),
  "string::join": ({ args: [separator, ...parts] }) => join(joined(parts), separator),
  "string::format": ({ args: [template = NOTHING, ...values] }) => format(template, joined(values)),
  "array::indexof array::createinstance thread::sleep console::readline console::readkey console::clear console::beep":
    () => derived(),
  "environment::getenvironmentvariable"({ args: [name, target], call, shell }) {
    const text = onlyText(name);
    if (text === undefined) call.act("show-secrets");
    return text === undefined || target ? derived() : textData(environmentVariable(text, shell));
  },
  "environment::getenvironmentvariables"({ call }) {
    call.act("show-secrets");
    return derivedList();
  },
  "environment::getfolderpath": specialFolder,
  "environment::expandenvironmentvariables environment::getlogicaldrives": () => derived(),
  "directory::getcurrentdirectory": ({ shell }) => textData(shell.processDirectory),
  "directory::setcurrentdirectory": ({ call }) => call.act("unreadable", ".NET's working directory is changed"),
  "process::start"(use) {
    for (const file of valuesOf(use.args[0])) reveal(originOf(launch(file, use.args[1] ?? NOTHING, use)), use.shell);
    return newJob();
  },
  "process::getprocesses process::getprocessesbyname process::getprocessbyid process::getcurrentprocess": () =>
    someOf(objectData("process")),
  "dns::gethostname": () => derived(),
  "dns::gethostentry dns::gethostaddresses"({ args, call }) {
    for (const host of valuesOf(args[0])) call.request(host);
    return derivedList();
  },
  "registry::getvalue": () => derived(),
  "registry::setvalue": ({ call }) => call.act("change-machine"),
  "protecteddata::unprotect": ({ call }) => call.act("show-credential"),
  "assembly::load assembly::loadfrom assembly::loadfile activator::createinstance powershell::create"({ args, call }) {
    if (originOf(...args)?.download) call.act("run-download");
    else call.act("unreadable", `${call.name} loads code that is not read`);
    return derived();
  },
});
