import {
  type Family,
  flag,
  isNumeric,
  joinWith,
  known,
  load,
  loose,
  type Program,
  program,
  runAfterName,
  sendTree,
  strict,
  write,
} from "../core/index.ts";
import { landingPath } from "../remote/index.ts";

/** The words are joined, and handed to the device's shell. */
const deviceShell = (): Program =>
  program({
    inert: "-n -t -T -x -e=",
    stopAfter: 1,
    refine({ operands }, call) {
      call.act("run");
      if (operands.length === 0) call.act("change-machine");
      else call.elsewhere("adb shell", "change-machine", (device) => device.shell(joinWith(operands, " ")));
    },
  });

const adb = (): Program => ({
  inert: "-a -d -e -s= -t= -H= -P= -L=",
  subcommands: {
    "devices version help get-state get-serialno get-devpath jdwp mdns features": "inspect",
    "wait-for-device wait-for-usb-device wait-for-local-device": {
      parse: (argv, call) => argv.length > 0 && call.run(["adb", ...argv]),
    },
    "logcat start-server kill-server reconnect connect disconnect forward reverse emu": "run",
    "install install-multiple install-multi-package": loose({ operands: [load], always: "run" }),
    "shell exec-out": deviceShell(),
    pull: program({
      inert: "-a -q -Z -z=",
      refine({ operands }, call) {
        const target = operands.length > 1 ? (operands.at(-1) ?? known(".")) : known(".");
        for (const source of operands.length > 1 ? operands.slice(0, -1) : operands)
          call.write(landingPath(source, target, call), { recursive: true, mode: "edit" });
      },
    }),
    push: program({
      inert: "-n -q -Z -z= --sync",
      refine({ operands }, call) {
        for (const source of operands.slice(0, -1)) sendTree(source, call);
        call.act("run");
      },
    }),
    "bugreport keygen": { operands: [write], always: "run" },
  },
  otherSubcommand: "change-machine",
});

export const android: Family = {
  adb,
  emulator: () =>
    program({
      singleDash: true,
      inert: `-avd= -no-* -gpu= -port= -memory= -cores= -netdelay= -netspeed= -skin= -accel= -camera-back= -camera-front=
        -read-only -verbose -dns-server= -snapshot= -partition-size= -noaudio`,
      options: { "-wipe-data": "change-machine" },
      always: "run",
      unless: { "-list-avds -version -accel-check": flag },
    }),
  avdmanager: () => ({
    inert: "-s -v --silent --verbose",
    commands: { list: "inspect" },
    otherSubcommand: "change-machine",
  }),
  sdkmanager: () => loose({ always: "change-machine", unless: { "--list": "fetch", "--list_installed": flag } }),
  fastboot: () => ({ inert: "-s=", commands: { "devices|getvar": "inspect" }, otherSubcommand: "change-machine" }),
  "aapt aapt2": () => ({ commands: { "dump|d|list|l": "inspect" } }),
  apkanalyzer: () =>
    strict("--file= --class= --method= --config= --name= --type= --package= --defined-only --files=", {
      inert: "-h --human-readable",
      commands: { "apk|files|manifest|dex|resources": "inspect" },
    }),
  apksigner: () => ({ inert: "-v --verbose", commands: { verify: "inspect" } }),
};

/**
 * These run on the device, inside `adb shell`. Only the commands that look or drive an app are listed, and `adb shell`
 * has reported that already. Any other changes the device.
 */
export const androidPrograms: Family = {
  am: () =>
    strict(
      `-a= -c= -d= -n= -t= -f= -p= -e== -w -r -D -S -W --es== --ez== --ei== --el== --ef== --eu== --esa== --user=
        --activity-*`,
      { commands: { "start|start-activity|force-stop|broadcast|instrument|kill|get-current-user": "inspect" } },
    ),
  pm: () =>
    strict("-3 -d -e -f -g -i -s -u -U --user= --show-versioncode", {
      commands: { "list packages|features|permissions|users|instrumentation, path|dump|grant": "inspect" },
    }),
  input: () =>
    strict("-d= --longpress", {
      commands: { "tap|swipe|text|keyevent|keycombination|draganddrop|motionevent|touchscreen": "inspect" },
    }),
  settings: () => strict("--user=", { commands: { "get|list system|secure|global": "inspect" } }),
  wm: () => strict("-d=", { commands: { "size|density $": "inspect" } }),
  monkey: () => ({ inert: "-p= -c= -v", operands: [(count, call) => isNumeric(count) || call.act("unknown-program")] }),
  "dumpsys getprop uiautomator": () => ({ inert: "-a -l -t= -T -Z --checkin --proto --compressed" }),
  logcat: () => ({
    inert: "-c -d -g -s -D -L -b= -e= -m= -t= -T= -v= --pid= --uid= --regex= --format= --buffer= --clear",
  }),
  "screencap screenrecord": () => ({ inert: "-p -d= --size= --bit-rate= --time-limit= --verbose" }),
  "run-as": () => program({ stopAfter: 1, refine: runAfterName }),
};
