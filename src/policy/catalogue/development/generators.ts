import { type Family, write } from "../core/index.ts";
import { builder, compiler, testRunner } from "../toolchain/index.ts";

export const generators: Family = {
  "oapi-codegen moq gqlgen controller-gen": () => builder({ singleDash: true, outputs: "-o= -out=" }),
  "openapi-generator openapi-generator-cli": () => ({
    commands: { generate: builder({ outputFolders: "-o= --output=" }), "validate|list|config-help": "inspect" },
  }),
  "datamodel-codegen": () => builder({ outputFolders: "--output=" }),
  "bindgen cbindgen wasm-opt": () => compiler({ outputs: "-o= --output=" }),
  "wasm-bindgen": () => compiler({ outputFolders: "--out-dir=" }),
  "tree-sitter": () => ({
    subcommands: {
      "generate build init": builder({ outputFolders: "-o= --output=" }),
      test: testRunner({ runs: "-u --update" }),
      "parse query highlight tags": compiler(),
    },
  }),
  wails: () => ({ commands: { "dev|build|generate": builder({ singleDash: true }), doctor: "inspect" } }),
  "tapioca yard rdoc": () => builder({ outputFolders: "-o= --outdir= --output-dir= --op=" }),
  "msgfmt xgettext": () => compiler({ outputFolders: "-p= --output-dir=", outputs: "-o= --output= --output-file=" }),
  quarto: () => ({
    commands: {
      "render|preview": compiler({ outputs: "-o= --output=", outputFolders: "--output-dir=" }),
      check: "inspect",
      publish: "change-remote",
    },
  }),
  d2: () => ({
    inert: "-t= -l= -s -w --theme= --dark-theme= --layout= --sketch --pad= --scale= --watch",
    refine({ operands: [source, target] }, call) {
      call.act("run");
      if (source) call.read(source, { use: "load" });
      if (target) write(target, call);
    },
  }),
};
