import {
  bareProgram,
  type Call,
  codeFile,
  type Family,
  load,
  loose,
  type OptionRoles,
  type Program,
  prefixOf,
  program,
  type Role,
  read,
  send,
  shellLine,
  text,
  textOf,
  url,
  type Value,
  withValue,
  write,
  writeTree,
} from "../core/index.ts";
import { localPathOf } from "../network/transfer.ts";
import { projectCode, rewrites, upkeep } from "../toolchain/index.ts";

/** A browser also opens a path, and pages of its own. */
const page: Role = (value, call) => {
  const path = /^[./]/.test(prefixOf(value)) ? value : localPathOf(value);
  if (path) read(path, call);
  else if (!/^(?:about|chrome|data):/.test(prefixOf(value))) url(value, call);
};

const opens = (inert?: string): Program => loose({ inert, operands: [page, text], always: "run" });
const saves = (...operands: readonly Role[]): Program => loose({ operands, always: "run" });

/** `screenshot [selector] [path]`: a lone selector is told from a path by its shape. */
function screenshot({ operands }: { readonly operands: readonly Value[] }, call: Call): void {
  const last = operands.at(-1);
  if (last && (operands.length > 1 || !/^(?:[#@]|\.[\w-]+$)/.test(prefixOf(last)))) write(last, call);
}

const agentBrowser = (): Program => ({
  inert: `-v -q -p= --verbose --quiet --debug --json --headed --annotate --session= --session-name= --headers= --enable= --args=
    --user-agent= --proxy= --proxy-bypass= --ignore-https-errors --allow-file-access --provider= --device= --engine= --cdp=
    --screenshot-quality= --screenshot-format= --color-scheme= --content-boundaries --max-output= --allowed-domains=
    --confirm-actions= --no-auto-dialog --model=`,
  options: {
    "--executable-path=": bareProgram,
    "--extension --init-script=": codeFile,
    "--state --config --action-policy=": load,
    "--screenshot-dir --download-path=": writeTree,
    "--profile=": upkeep,
    // It drives the browser in which the user is logged in.
    "--auto-connect": "change-machine",
  },
  commands: {
    "snapshot|get|is|console|errors|session|profiles|skills|wait, network requests, auth|state|tab list": "inspect",
    "open|goto|navigate|vitals, tab new": opens(),
    screenshot: loose({ always: "run", refine: screenshot }),
    "pdf, trace|profiler start|stop, network har start|stop, state save": saves(write),
    "record start|restart": saves(write, page),
    download: saves(text, write),
    upload: saves(text, send),
    "state load": saves(load),
    diff: loose({ options: { "-o --output=": write, "-b --baseline=": read }, always: "run" }),
    cookies: loose({ options: { "--curl=": load }, always: "run" }),
    install: loose({ always: "install", unless: { "-d --with-deps": "change-machine" } }),
    upgrade: "change-machine",
    [`click|dblclick|type|fill|press|key*|hover|focus|check|uncheck|select|drag|scroll*|eval|connect|close|quit|exit|back,
      forward|reload|find|mouse|set|network|storage|tab|window|frame|dialog|record|highlight|inspect|stream|react|pushstate,
      swipe|tap|device|doctor|dashboard`]: "run",
  },
});

const playwrightCli = (): Program => ({
  inert: "-s= --session= --json --raw",
  commands: {
    "run-code": loose({ options: { "--filename=": codeFile }, always: "run" }),
    "open|goto|tab-new": {
      ...opens("--browser= --device= --idle-timeout="),
      options: { "--config=": load, "--profile=": upkeep },
    },
    upload: saves(send),
    drop: loose({ options: { "--path=": send }, always: "run" }),
    "state-save|video-start": saves(write),
    "state-load": saves(load),
    install: loose({ always: "install", unless: { "--skills": rewrites(".claude/skills") } }),
    "install-browser": loose({ always: "install", unless: { "--with-deps": "change-machine" } }),
    attach: "change-machine",
    "list|tab-list|route-list": "inspect",
  },
  // The rest work on the open page.
  otherSubcommand: loose({ options: { "--filename=": write }, always: "run" }),
});

const chromeDevtools = (): Program => ({
  inert: "--sessionId=",
  commands: {
    "status|list_*": "inspect",
    start: loose({
      options: {
        "-e --executablePath=": bareProgram,
        "--userDataDir=": upkeep,
        "--logFile=": write,
        "--autoConnect": "change-machine",
      },
      always: "run",
    }),
    new_page: opens(),
    upload_file: saves(text, text, send),
    take_heapsnapshot: saves(text, write),
    install_extension: saves(codeFile),
    "install_pwa|uninstall_pwa": "change-machine",
  },
  otherSubcommand: loose({
    options: {
      "--url=": page,
      "--filePath --requestFilePath --responseFilePath=": write,
      "--outputDirPath=": writeTree,
    },
    always: "run",
  }),
});

const savesTo =
  (usual: string): Role =>
  (path, call) =>
    call.write(textOf(path) === "" ? usual : path);

const chrome = (): Program =>
  program({
    singleDash: true,
    inert: `-headless=? -disable-* -enable-* -no-* -hide-scrollbars -window-size=? -virtual-time-budget=? -timeout=? -dump-dom
      -remote-debugging-port=? -force-device-scale-factor=? -run-all-compositor-stages-before-draw -incognito -use-gl=?
      -use-angle=? -user-agent=? -lang=? -default-background-color=? -allow-file-access-from-files -ignore-certificate-errors`,
    options: {
      "-screenshot=?": savesTo("screenshot.png"),
      "-print-to-pdf=?": savesTo("output.pdf"),
      "-user-data-dir=?": writeTree,
      "-load-extension=?": codeFile,
    },
    operands: [page],
    always: "run",
  });

/** The options of `lhci collect` that run something. `autorun` has them under a prefix. */
const collecting = (prefix: string): OptionRoles => ({
  ...withValue(`--${prefix}startServerCommand --${prefix}start-server-command`, shellLine),
  ...withValue(`--${prefix}chromePath --${prefix}chrome-path`, bareProgram),
  ...withValue(`--${prefix}puppeteerScript --${prefix}puppeteer-script --config`, projectCode),
});

export const browsers: Family = {
  "agent-browser": agentBrowser,
  "playwright-cli": playwrightCli,
  "chrome-devtools": chromeDevtools,
  "google-chrome google-chrome-stable chrome chromium chromium-browser chrome-headless-shell": chrome,
  lighthouse: () =>
    loose({
      inert:
        "--output= --preset= --chrome-flags= --port= --form-factor= --only-categories= --only-audits= --skip-audits= --locale=",
      options: {
        "--output-path --lantern-data-output-path=": (path, call) => textOf(path) === "stdout" || write(path, call),
        "-G=* --gather-mode=*": writeTree,
        "--config-path --cli-flags-path=": projectCode,
      },
      operands: [page, text],
      always: "run",
    }),
  lhci: () => ({
    commands: {
      collect: loose({ options: collecting(""), always: "run" }),
      "assert|healthcheck|open": "run",
      upload: loose({
        options: { "--target=": text, "--outputDir=": writeTree },
        refine: (args, call) => call.act(textOf(args.value("--target")) === "filesystem" ? "run" : "change-remote"),
      }),
      // Without a target, the project's config says whether it uploads.
      autorun: loose({
        options: {
          ...collecting("collect."),
          "--upload.target=": (target, call) => textOf(target) === "filesystem" || call.act("change-remote"),
          "--upload.serverBaseUrl=": "change-remote",
          "--upload.outputDir=": writeTree,
        },
        always: "run",
      }),
    },
  }),
};
