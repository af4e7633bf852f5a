import {
  bareProgram,
  dirname,
  type Family,
  isOneOf,
  type Program,
  type Role,
  splitAt,
  strict,
  write,
  writeTree,
} from "../core/index.ts";
import { builder, compiler, formatter, testRunner, upkeep, withUsualSubcommand } from "../toolchain/index.ts";

/** `output:crd:artifacts:config=FOLDER` says where a generator writes. */
const outputRule: Role = (rule, call) => {
  const [name, folder] = splitAt(rule, "=") ?? [];
  if (folder && name?.startsWith("output:")) writeTree(folder, call);
};

const jsRuntime: Role = (name, call) => isOneOf(name, "native node bun deno") || bareProgram(name, call);

const d2Render = (): Program => ({
  inert: "-t= -l= -s -w --theme= --dark-theme= --layout= --sketch --pad= --scale= --watch",
  refine({ operands: [source, target] }, call) {
    call.act("run");
    if (source) call.read(source, { use: "load" });
    if (target) write(target, call);
    // The picture then lands beside its source.
    else if (source) upkeep(dirname(source), call);
  },
});

export const generators: Family = {
  "oapi-codegen moq gqlgen": () => builder({ singleDash: true, outputs: "-o= -out=" }),
  "controller-gen": () => builder({ operand: outputRule }),
  "openapi-generator openapi-generator-cli": () =>
    strict("-i= -g= -s --input-spec= --generator-name= --short --recommend", {
      commands: { generate: builder({ outputFolders: "-o= --output=" }), "validate|list|config-help": "inspect" },
    }),
  "datamodel-codegen": () => builder({ outputFolders: "--output=" }),
  "bindgen cbindgen wasm-opt": () => compiler({ outputs: "-o= --output=" }),
  "wasm-bindgen": () => compiler({ inert: "--target= --out-name= --encode-into=", outputFolders: "--out-dir=" }),
  "tree-sitter": () => ({
    subcommands: {
      "generate build init": builder({ outputFolders: "-o= --output=", options: { "--js-runtime=": jsRuntime } }),
      test: testRunner({ runs: "-u --update" }),
      "parse query highlight tags": compiler(),
    },
  }),
  wails: () =>
    strict("", {
      commands: {
        "dev|build|generate": builder({ singleDash: true, options: { "-o=": upkeep, "-compiler=": bareProgram } }),
        doctor: "inspect",
      },
    }),
  yard: () =>
    withUsualSubcommand(
      { subcommands: { config: "change-machine" } },
      builder({ outputFolders: "-o= --output-dir=", loads: "-e= --load=" }),
    ),
  "tapioca rdoc": () => builder({ outputFolders: "-o= --outdir= --output-dir= --op=" }),
  "msgfmt xgettext": () => compiler({ outputFolders: "-p= --output-dir=", outputs: "-o= --output= --output-file=" }),
  quarto: () =>
    strict("", {
      commands: {
        "render|preview": compiler({
          inert: "-t= --to= -P= --execute-param=",
          outputs: "-o= --output=",
          outputFolders: "--output-dir=",
        }),
        check: "inspect",
        publish: "change-remote",
      },
    }),
  d2: () => withUsualSubcommand({ subcommands: { fmt: formatter(), layout: "inspect" } }, d2Render()),
};
