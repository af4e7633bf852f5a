import {
  chdir,
  type Family,
  isOneOf,
  load,
  loose,
  type Program,
  program,
  type Role,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import { builder, projectCode, runTasks, type TaskTable, testRunner } from "../toolchain/index.ts";

// Putting the project's own build on a board is running it. Erasing one, or writing any image to it, is not.

const platformioTarget: Role = (target, call) => {
  if (target.kind !== "known" || isOneOf(target, "erase erase_upload fuses bootloader")) call.act("change-machine");
};

const platformio = (): Program => ({
  options: { "-d --project-dir=": chdir },
  commands: {
    run: builder({ options: { "-t --target=": platformioTarget } }),
    test: testRunner({
      inert: "-e= --environment= -f= --filter= -v",
      outputs: "--json-output-path= --junit-output-path=",
    }),
    check: "verify",
    "boards, device|pkg|lib|platform list, system info, project config|metadata, settings get": "inspect",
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

export const embedded: Family = {
  "pio platformio": platformio,
  "idf.py": () =>
    program({
      inert: "-p= -b= -D= -v --port= --baud= --verbose --no-* --ccache",
      options: { "-C --project-dir=": chdir, "-B --build-dir=": writeTree },
      refine: ({ operands }, call) => runTasks(IDF_TASKS, operands, call),
    }),
  "esptool esptool.py": esptool,
  esphome: () => ({
    inert: "-v -q --verbose --quiet -s== --substitution==",
    commands: {
      // It prints the config with its secrets hidden.
      config: loose({ operands: [load], always: "verify", unless: { "--show-secrets": "show-secrets" } }),
      "compile|logs|clean|run|upload": loose({ inert: "--device=", operands: [projectCode], always: "run" }),
    },
  }),
  "arduino-cli": () => ({
    inert: "-v --verbose --json --format= --no-color",
    commands: {
      "compile|upload|monitor": builder({ outputFolders: "--output-dir= --build-path=" }),
      "board|core|lib list|listall|details, config dump": "inspect",
      "board|core|lib search, core|lib update-index": "fetch",
      "core|lib install|uninstall|upgrade, burn-bootloader": "change-machine",
    },
  }),
  west: () => ({
    commands: {
      "build|flash|twister": builder({
        outputFolders: "-d= --build-dir=",
        options: { "--erase --recover": "change-machine" },
      }),
      "list|boards|topdir|status|diff": "inspect",
      "init|update": "install",
    },
  }),
};
