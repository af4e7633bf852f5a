import {
  chdir,
  type Family,
  isOneOf,
  load,
  loose,
  type Program,
  prefixOf,
  program,
  type Role,
  shellLine,
  splitAt,
  strict,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import { builder, newFolder, projectCode, runTasks, type TaskTable, testRunner } from "../toolchain/index.ts";

// Putting the project's own build on a board is running it. Erasing one, or writing any image to it, is not.

const platformioTarget: Role = (target, call) => {
  if (target.kind !== "known" || isOneOf(target, "erase erase_upload fuses bootloader")) call.act("change-machine");
};

const platformio = (): Program => ({
  options: { "-d --project-dir=": chdir },
  commands: {
    run: builder({ loads: "-c= --project-conf=", options: { "-t --target=": platformioTarget } }),
    "project metadata": builder({ outputs: "--json-output-path=" }),
    test: testRunner({
      inert: "-e= --environment= -f= --filter= -v",
      outputs: "--json-output-path= --junit-output-path=",
    }),
    check: "verify",
    "boards, device|pkg|lib|platform list, system info, project config, settings get": "inspect",
    "pkg|lib search|show|outdated": "fetch",
    "device monitor, project init, init": "run",
    "pkg|lib install|update|uninstall": loose({ always: "install", unless: { "-g --global": "change-machine" } }),
    "pkg publish|unpublish, remote": "change-remote",
    "upgrade, system prune, settings set": "change-machine",
  },
});

const IDF_TASKS: TaskTable = [[/^(?:erase|efuse-(?:burn|write|read-protect)|encrypted-|secure-)/, "change-machine"]];

const esptool = (): Program => ({
  inert: "-c= -p= -b= -t --chip= --port= --baud= --before= --after= --no-stub --trace --connect-attempts=",
  commands: {
    "chip_id|chip-id|flash_id|flash-id|read_mac|read-mac|image_info|image-info|get_security_info|get-security-info":
      "inspect",
    "read_flash|read-flash|dump_mem|dump-mem": { inert: "--no-progress", operands: [text, text, write] },
    "merge_bin|merge-bin|elf2image": loose({ options: { "-o --output=": write }, always: "run" }),
    "write*|erase*|load*": "change-machine",
  },
});

/** Without a serial port, the firmware goes over the network to a device that is in service. */
const esphomeUpload = (): Program =>
  loose({
    options: { "--device=": text },
    operands: [projectCode],
    refine(args, call) {
      const devices = args.values("--device");
      const isByCable = devices.length > 0 && devices.every((device) => /^(?:\/dev\/|COM\d+$)/.test(prefixOf(device)));
      call.act(isByCable ? "run" : "change-remote");
    },
  });

/** A property whose name ends in `.pattern` is a command line of the build. */
const arduinoProperty: Role = (property, call) => {
  const [name, value] = splitAt(property, "=") ?? [];
  if (value && name?.endsWith(".pattern")) shellLine(value, call);
};

export const embedded: Family = {
  "pio platformio": platformio,
  "idf.py": () =>
    program({
      inert: "-p= -b= -D= -v --port= --baud= --verbose --no-* --ccache --format=",
      options: { "-C --project-dir=": chdir, "-B --build-dir=": writeTree, "--output-file=": write },
      refine: ({ operands }, call) => runTasks(IDF_TASKS, operands, call),
    }),
  "esptool esptool.py": esptool,
  esphome: () =>
    strict("--no-logs --only-generate", {
      inert: "-v -q --verbose --quiet -s== --substitution==",
      commands: {
        // It prints the config with its secrets hidden.
        config: loose({ operands: [load], always: "verify", unless: { "--show-secrets": "show-secrets" } }),
        "run|upload": esphomeUpload(),
        "compile|logs|clean": loose({ inert: "--device=", operands: [projectCode], always: "run" }),
      },
    }),
  "arduino-cli": () =>
    strict("-a --all -b= --fqbn= --updatable --names --additional-urls=", {
      inert: "-v --verbose --json --format= --no-color",
      commands: {
        "compile|upload|monitor": builder({
          outputFolders: "--output-dir= --build-path= --build-cache-path=",
          options: { "--build-property --build-properties=": arduinoProperty },
        }),
        "board|core|lib list|listall|details, config dump": "inspect",
        "board|core|lib search, core|lib update-index": "fetch",
        "core|lib install|uninstall|upgrade, burn-bootloader": "change-machine",
      },
    }),
  west: () =>
    strict("-v -f= --format= -l --local -n --narrow", {
      commands: {
        "build|flash|twister": builder({
          outputFolders: "-d= --build-dir=",
          options: { "--erase --recover": "change-machine" },
        }),
        "list|boards|topdir|status|diff": "inspect",
        init: loose({ inert: "-m= --mr= --mf=", operands: [newFolder], always: "install" }),
        update: "install",
      },
    }),
};
