import {
  type Call,
  causes,
  chdir,
  does,
  type Family,
  flag,
  isOneOf,
  known,
  only,
  type Program,
  program,
  text,
  textOf,
  url,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { formatter, listsOr, projectCode, runTask } from "../toolchain/index.ts";
import { eslint } from "./linters.ts";
import { jest } from "./test-runners.ts";
import { bundler, bundlerInto, checker, dryRunnable, framework, mostly, suiteRunner } from "./tools.ts";

/** A compiler that prints its result unless it is given somewhere to write. */
const transpiler = (files: string, folders: string) => bundler({ [files]: write, [folders]: writeTree });

export const bundlers: Family = {
  "vite vitepress": () =>
    framework({}, { ...bundlerInto("--outDir="), inert: "--base= -m= --mode=", operands: [projectCode] }),
  "webpack webpack-cli webpack-dev-server rspack rsbuild": () => bundlerInto("-o --output-path="),
  esbuild: () => transpiler("--outfile --metafile=", "--outdir="),
  "rollup rolldown": () => bundler({ "-o --file=": write, "-d --dir=": writeTree, "-c --config": flag }),
  "tsup tsup-node tsdown unbuild microbundle": () => bundlerInto("-d --out-dir --outDir="),
  parcel: () => bundlerInto("-d --dist-dir --cache-dir="),
  "babel swc": () => transpiler("-o --out-file=", "-d --out-dir="),
  "postcss tailwindcss lightningcss terser uglifyjs browserify svgo": () =>
    transpiler("-o --output --outfile --output-file=", "-d --dir --output-dir="),
  "sass lessc": () => ({ ...bundler(), inert: "-I= -s= --load-path= --style=", operands: [text, writeTree] }),
  "ncc openapi-typescript typedoc jsdoc graphql-codegen": () => bundlerInto("-o --out --output -d --destination="),
  "node-gyp electron tsc-alias": () => bundler(),
  "gulp grunt": () =>
    program({
      unlisted: "inert",
      options: { "--cwd --base=": chdir, "-T --tasks --tasks-simple": flag },
      refine(args, call) {
        if (args.has("--tasks")) return;
        for (const task of args.operands.length > 0 ? args.operands : [known("default")]) runTask(task, [], call);
      },
    }),
};

const angularCheck = (): Program =>
  checker({
    inert:
      "--no-* --code-coverage --coverage --progress=? --browsers= --configuration= -c= --format= --include= --project= --reporters=",
    fixes: "--fix",
    runs: "--watch",
  });

export const frameworks: Family = {
  next: () =>
    framework(
      { lint: eslint(), info: only(), telemetry: listsOr("status", "change-machine") },
      bundlerInto("-o --outdir="),
    ),
  "nuxt nuxi": () =>
    framework({ "typecheck test": checker({ runs: "--watch" }), info: only(), "upgrade module": only("install") }),
  astro: () =>
    framework(
      {
        check: checker({ runs: "--watch" }),
        "info docs": only(),
        add: only("install"),
        db: mostly("change-remote", { verify: only("fetch") }),
      },
      bundlerInto("--outDir="),
    ),
  "svelte-kit remix react-router gatsby nest eleventy ember quasar": () =>
    framework({ "info routes": only() }, bundlerInto("--output --output-path --directory=")),
  "react-scripts craco": () => framework({ test: jest() }),
  "vue-cli-service": () =>
    framework(
      { "test:unit": jest(), lint: formatter({ checks: "--no-fix", operand: text }), inspect: only() },
      bundlerInto("--dest="),
    ),
  docusaurus: () => framework({ deploy: only("change-remote") }, bundlerInto("--out-dir=")),

  ng: () =>
    framework(
      {
        "test t lint e2e e": angularCheck(),
        "version v": only(),
        deploy: only("change-remote"),
        "add update": only("install"),
        "config analytics": bundler({ "-g --global": causes("change-machine") }),
        run: ([target], call) => target && runTask(target, [], call),
      },
      bundlerInto("--output-path --directory="),
    ),

  expo: () =>
    framework(
      {
        lint: eslint(),
        install: only("install"),
        "config whoami": only(),
        "publish upload:ios upload:android": only("change-remote"),
        "login logout": only("change-machine"),
      },
      bundlerInto("--output-dir="),
    ),

  "react-native": () =>
    framework({ "info config": only() }, transpiler("--bundle-output --sourcemap-output=", "--assets-dest=")),
  "storybook start-storybook build-storybook": () =>
    framework({ info: only(), "add upgrade init": only("install") }, bundlerInto("-o --output-dir=")),

  tauri: () => framework({ info: only(), "add remove": only("install") }),

  // Capacitor and Capistrano share this name. The first word of a Capistrano command is a stage to deploy to.
  cap: () => mostly("change-remote", { "add sync copy update open run build init": only("run"), "ls doctor": only() }),

  hardhat: () => {
    const network = {
      "--network=": (name: Value, call: Call) => {
        if (!isOneOf(name, "hardhat localhost")) call.act("change-remote");
      },
    };
    return framework({ test: suiteRunner({ inert: "--bail --parallel --grep=", options: network }) }, bundler(network));
  },

  "electron-builder": () =>
    bundler({
      "-p --publish=": (policy, call) => {
        if (textOf(policy) !== "never") call.act("change-remote");
      },
    }),

  "electron-forge": () => framework({ publish: dryRunnable("change-remote") }),
};

/** The first operand is the folder that it fills. */
const scaffolder = (): Program =>
  program({
    inert: "-t= -e= --template= --example= --import-alias= --package-manager= --preset=",
    unlisted: "inert",
    operands: [writeTree, text],
    always: does("install"),
  });

export const scaffolders: Family = {
  "create-vite create-next-app create-react-app create-vue create-astro create-svelte create-expo-app create-remix create-turbo create-t3-app":
    scaffolder,
  "degit tiged giget": () =>
    program({
      inert: "-f -v --force --verbose --mode=",
      operands: [url, writeTree],
      refine: (args, call) => args.operands.length === 1 && writeTree(known("."), call),
    }),
  "shadcn shadcn-ui": () =>
    framework({ "view search list diff info": only("fetch") }, bundler({ "-c --cwd -p --path=": writeTree })),
  "yo plop hygen": () => bundler(),
};

export const servers: Family = {
  "serve http-server live-server browser-sync json-server sirv": () =>
    program({
      unlisted: "inert",
      inert: "-p= -l= -a= --port= --listen= --host=",
      // Whoever can reach the port can read the folder.
      operands: [(folder, call) => call.read(folder, { recursive: true, use: call.isLocal(folder) ? "load" : "show" })],
      always: does("run"),
    }),
  "wait-on": () => only("fetch"),
};
