import {
  type Call,
  chdir,
  type Family,
  flag,
  isOneOf,
  known,
  loose,
  type Program,
  program,
  removeTree,
  shellCode,
  shellLine,
  strict,
  text,
  textOf,
  unlessEmpty,
  url,
  type Value,
  withValue,
  write,
  writeTree,
} from "../core/index.ts";
import { formatter, projectCode, runTask, upkeep } from "../toolchain/index.ts";
import { eslint } from "./linters.ts";
import { jest } from "./test-runners.ts";
import { bundler, checker, framework, HELP, suiteRunner } from "./tools.ts";

/** A compiler that prints its result unless it is given somewhere to write. */
const transpiler = (files: string, folders: string) =>
  bundler({ ...withValue(files, write), ...withValue(folders, writeTree) });

export const bundlers: Family = {
  "vite vitepress": () =>
    framework({}, { ...bundler({ "--outDir=": writeTree }), inert: "--base= -m= --mode=", operands: [projectCode] }),
  "webpack webpack-cli webpack-dev-server rspack rsbuild": () =>
    program<string>({
      ...bundler({ "-o --output-path --dist-path=": writeTree, "--json=?": unlessEmpty(write) }),
      refine(args, call) {
        // The file may also be the next word.
        if (args.has("--json")) for (const file of args.operands) upkeep(file, call);
      },
    }),
  esbuild: () => transpiler("--outfile --metafile=", "--outdir="),
  "rollup rolldown": () =>
    bundler({
      "-o --file=": write,
      "-d --dir=": writeTree,
      "-c --config": flag,
      "--watch.onStart --watch.onBundleStart --watch.onBundleEnd --watch.onEnd --watch.onError=": shellCode,
    }),
  "tsup tsup-node tsdown unbuild microbundle": () =>
    bundler({ "-d --out-dir --outDir=": writeTree, "--onSuccess --on-success=": shellLine }),
  parcel: () => bundler({ "-d --dist-dir --cache-dir=": writeTree }),
  "babel swc": () =>
    program<string>({
      ...bundler({ "-o --out-file=": write, "-d --out-dir=": writeTree, "--delete-dir-on-start": flag }),
      refine(args, call) {
        if (args.has("--delete-dir-on-start")) for (const folder of args.values("-d")) removeTree(folder, call);
      },
    }),
  "postcss tailwindcss lightningcss terser uglifyjs browserify svgo": () =>
    transpiler("-o --output --outfile --output-file --name-cache=", "-d --dir --output-dir="),
  sass: () => ({ ...bundler(), options: {}, inert: "-I= -s= --load-path= --style=", operands: [text, writeTree] }),
  lessc: () => ({ ...bundler({ "--source-map=?": unlessEmpty(write) }), operands: [text, write] }),
  "ncc openapi-typescript typedoc jsdoc graphql-codegen": () =>
    bundler({ "-o --out --output -d --destination=": writeTree, "--stats-out=": write }),
  "node-gyp electron tsc-alias": () => bundler({ "--outDir --dir --devdir=": writeTree }),
  "gulp grunt": () =>
    loose({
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
      {
        lint: eslint(),
        info: "inspect",
        telemetry: program({ subcommands: { status: "inspect" }, otherSubcommand: "change-machine" }),
      },
      bundler({ "-o --outdir=": writeTree }),
    ),
  "nuxt nuxi": () =>
    framework({ "typecheck test": checker({ runs: "--watch" }), info: "inspect", "upgrade module": "install" }),
  astro: () =>
    framework(
      {
        check: checker({ runs: "--watch" }),
        "info docs": "inspect",
        add: "install",
        db: loose({ help: HELP, subcommands: { verify: "fetch" }, otherSubcommand: "change-remote" }),
      },
      bundler({ "--outDir=": writeTree }),
    ),
  "svelte-kit remix react-router gatsby nest eleventy ember quasar": () =>
    framework(
      { "info routes": "inspect" },
      bundler({ "--output --output-path --directory --testem-debug=": writeTree }),
    ),
  "react-scripts craco": () => strict("--stats --profile --verbose", framework({ test: jest() })),
  "vue-cli-service": () =>
    framework(
      { "test:unit": jest(), lint: formatter({ checks: "--no-fix", operand: text }), inspect: "inspect" },
      bundler({ "--dest=": writeTree }),
    ),
  docusaurus: () => framework({ deploy: "change-remote" }, bundler({ "--out-dir=": writeTree })),

  ng: () =>
    framework(
      {
        "test t lint e2e e": angularCheck(),
        "version v": "inspect",
        deploy: "change-remote",
        "add update": "install",
        "config analytics": bundler({ "-g --global": "change-machine" }),
        run: { parse: ([target], call) => target && runTask(target, [], call) },
      },
      bundler({ "--output-path --directory=": writeTree }),
    ),

  expo: () =>
    framework(
      {
        lint: eslint(),
        install: "install",
        "config whoami": "inspect",
        [`publish publish:set publish:rollback upload:ios upload:android push:android:upload push:android:clear
          webhooks:add webhooks:remove webhooks:update`]: "change-remote",
        "login logout": "change-machine",
      },
      bundler({ "--output-dir=": writeTree }),
    ),

  "react-native": () =>
    strict(
      `--port= --host= --reset-cache --platform= --entry-file= --dev= --minify= --mode= --variant= --simulator=
        --device=? --deviceId= --udid= --scheme= --no-packager --verbose`,
      framework({ "info config": "inspect" }, transpiler("--bundle-output --sourcemap-output=", "--assets-dest=")),
    ),
  "storybook start-storybook build-storybook": () =>
    strict(
      `-p= --port= --host= --ci --quiet --no-* --smoke-test --debug --docs --test --disable-telemetry --config-dir=
        --loglevel= -y --yes --type=`,
      framework({ info: "inspect", "add upgrade init": "install" }, bundler({ "-o --output-dir=": writeTree })),
    ),
  tauri: () => framework({ info: "inspect", "add remove": "install" }),

  // Capacitor and Capistrano share this name. The first word of a Capistrano command is a stage to deploy to.
  cap: () =>
    loose({
      help: HELP,
      subcommands: { "add sync copy update open run build init": "run", "ls doctor": "inspect" },
      otherSubcommand: "change-remote",
    }),

  hardhat: () => {
    const network = {
      "--network=": (name: Value, call: Call) => {
        if (!isOneOf(name, "hardhat localhost")) call.act("change-remote");
      },
    };
    return strict(
      "--force --quiet --verbose --no-compile --show-stack-traces --hostname= --port= --fork= --parameters= --reset",
      framework({ test: suiteRunner({ inert: "--bail --parallel --grep=", options: network }) }, bundler(network)),
    );
  },

  "electron-builder": () =>
    bundler({
      "-p --publish=": (policy, call) => {
        if (textOf(policy) !== "never") call.act("change-remote");
      },
    }),

  "electron-forge": () =>
    strict(
      "-a= -p= --arch= --platform= --targets= --skip-package --template=",
      framework({ publish: loose({ help: "-h", always: "change-remote", unless: { "--dry-run": "run" } }) }),
    ),
};

/** The first operand is the folder that it fills. */
const scaffolder = (): Program =>
  loose({
    inert: "-t= -e= --template= --example= --import-alias= --package-manager= --preset=",
    options: { "--overwrite": flag },
    operands: [writeTree, text],
    always: "install",
    refine(args, call) {
      // It empties the folder first.
      if (args.has("--overwrite")) removeTree(args.operands[0] ?? known("."), call);
    },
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
    framework({ "view search list diff info": "fetch" }, bundler({ "-c --cwd -p --path -o --output=": writeTree })),
  "yo plop hygen": () => bundler(),
};

export const servers: Family = {
  "serve http-server live-server browser-sync json-server sirv": () =>
    loose({
      inert: "-p= -l= -a= --port= --listen= --host=",
      // Whoever can reach the port can read the folder.
      operands: [(folder, call) => call.read(folder, { recursive: true, use: call.isLocal(folder) ? "load" : "show" })],
      always: "run",
    }),
  "wait-on": () => ({
    inert: `-t= -i= -d= -r -v -l --timeout= --interval= --delay= --httpTimeout= --tcpTimeout= --reverse --verbose --log`,
    always: "fetch",
  }),
};
