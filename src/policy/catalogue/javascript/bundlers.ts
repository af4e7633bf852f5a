import {
  chdir,
  does,
  type Family,
  flag,
  known,
  only,
  type Program,
  program,
  text,
  textOf,
  url,
  write,
  writeTree,
} from "../core/index.ts";
import { checker } from "./checker.ts";
import { eslint } from "./linters.ts";
import { runTask } from "./scripts.ts";
import { jest } from "./test-runners.ts";
import { builder, builderInto, dryRunnable, framework, mostly } from "./tools.ts";

/** A compiler that prints its result unless it is given somewhere to write. */
const compiler = (files: string, folders: string) => builder({ [files]: write, [folders]: writeTree });

export const bundlers: Family = {
  "vite vitepress": () => builderInto("--outDir="),
  "webpack webpack-cli webpack-dev-server rspack rsbuild": () => builderInto("-o --output-path="),
  esbuild: () => compiler("--outfile --metafile=", "--outdir="),
  "rollup rolldown": () => builder({ "-o --file=": write, "-d --dir=": writeTree, "-c --config": flag }),
  "tsup tsup-node tsdown unbuild microbundle": () => builderInto("-d --out-dir --outDir="),
  parcel: () => builderInto("-d --dist-dir --cache-dir="),
  "babel swc": () => compiler("-o --out-file=", "-d --out-dir="),
  "postcss tailwindcss lightningcss terser uglifyjs browserify svgo": () =>
    compiler("-o --output --outfile --output-file=", "-d --dir --output-dir="),
  "sass lessc": () => ({ ...builder(), inert: "-I= -s= --load-path= --style=", operands: [text, writeTree] }),
  "ncc openapi-typescript typedoc jsdoc graphql-codegen": () => builderInto("-o --out --output -d --destination="),
  "node-gyp electron tsc-alias": () => builder(),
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
  next: () => framework({ lint: eslint(), info: only() }, builderInto("-o --outdir=")),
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
      builderInto("--outDir="),
    ),
  "svelte-kit remix react-router gatsby nest eleventy ember quasar": () =>
    framework({ "info routes": only() }, builderInto("--output --output-path --directory=")),
  "react-scripts craco": () => framework({ test: jest() }),
  "vue-cli-service": () =>
    framework({ "test:unit": jest(), lint: checker({ checks: "--no-fix" }), inspect: only() }, builderInto("--dest=")),
  docusaurus: () => framework({ deploy: only("change-remote") }, builderInto("--out-dir=")),

  ng: () =>
    framework(
      {
        "test t lint e2e e": angularCheck(),
        "version v": only(),
        deploy: only("change-remote"),
        "add update": only("install"),
        run: ([target], call) => target && runTask(target, [], call),
      },
      builderInto("--output-path --directory="),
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
      builderInto("--output-dir="),
    ),

  "react-native": () =>
    framework({ "info config": only() }, compiler("--bundle-output --sourcemap-output=", "--assets-dest=")),
  "storybook start-storybook build-storybook": () =>
    framework({ info: only(), "add upgrade init": only("install") }, builderInto("-o --output-dir=")),

  "electron-builder": () =>
    builder({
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
    framework({ "view search list diff info": only("fetch") }, builder({ "-c --cwd -p --path=": writeTree })),
  "yo plop hygen": () => builder(),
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
