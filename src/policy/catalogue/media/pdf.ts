import {
  applyProgram,
  type Call,
  concat,
  dropPrefix,
  edit,
  type Family,
  flag,
  generated,
  isDash,
  known,
  load,
  loose,
  NUMBER,
  type Program,
  type ProgramSpec,
  prefixOf,
  program,
  type Role,
  read,
  shellLine,
  strict,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import {
  convertEach,
  lastIsOutput,
  namedAfter,
  readFileOrUrl,
  withExtension,
  writeNumbered,
  writePages,
} from "./shapes.ts";

const POPPLER_VALUES = `-f= -l= -r= -rx= -ry= -x= -y= -W= -H= -sz= -scale-to= -scale-to-x= -scale-to-y= -fixed=
  -colspacing= -enc= -eol= -opw= -upw= -jpegopt= -tiffcompression= -aa= -aaVector= -freetype= -thinlinemode= -sep=
  -antialias= -icc= -paper= -paperw= -paperh= -zoom= -fmt= -wbt= -displayprofile=`;

const poppler = <Key extends string = never>(spec: ProgramSpec<Key>): Program =>
  loose<Key>({ singleDash: true, inert: POPPLER_VALUES, ...spec });

/** `INPUT [OUTPUT]`, where the output is named after the input by default. */
const popplerConverter = (extension: string): Program =>
  poppler({
    options: { "-stdout": flag },
    refine(args, call) {
      convertEach(args.operands.slice(0, 1), args.has("-stdout") ? known("-") : args.operands[1], extension, call);
    },
  });

/** Beside the page, it writes frames and images whose names start the same way. */
const pdftohtml = (): Program =>
  poppler({
    options: { "-stdout": flag },
    operands: [read, text],
    refine(args, call) {
      const root = args.operands[1] ?? args.operands[0];
      if (!root || args.has("-stdout")) return;
      call.write(concat(withExtension(root, ""), generated("*.@(html|xml|png|jpg)")));
    },
  });

/** A vector format goes to the output as it is named. For an image format, that is a root name. */
const pdftocairo = (): Program =>
  poppler({
    options: { "-pdf -ps -eps -svg": flag },
    operands: [read, text],
    refine(args, call) {
      const [input, output] = args.operands;
      if (input) (output && args.has("-pdf") ? write : writePages)(output ?? namedAfter(input, ".", ""), call);
    },
  });

/** Without an output, these write into the working directory. */
const convertsHere = (extension: string): Program =>
  loose({
    singleDash: true,
    refine({ operands: [input, output] }, call) {
      if (input) convertEach([input], output ?? namedAfter(input, ".", extension), extension, call);
    },
  });

const QPDF_FILE_OPTIONS: Program = {
  unlisted: "inert",
  options: {
    "--file --update-from-json=?": read,
    "--password-file --copy-encryption=?": load,
    "--linearize-pass1=?": write,
    "--json-stream-prefix=?": (prefix, call) => call.write(concat(prefix, "-", NUMBER)),
  },
};

/** `qpdf INPUT [options] OUTPUT`. Some options open a list that runs up to `--`. */
function qpdf(argv: readonly Value[], call: Call): void {
  const words = argv.map(prefixOf);
  const files: Value[] = [];
  let list: string | undefined;
  for (const [index, word] of argv.entries()) {
    const start = words[index] ?? "";
    if (start === "--") list = undefined;
    else if (/^--(?:pages|encrypt|overlay|underlay|add-attachment|copy-attachments-from|set-page-labels)$/.test(start))
      list = start;
    else if (/^(?:@|--job-json-file)/.test(start)) call.act("unreadable", "qpdf takes its arguments from a file");
    else if (/^--.*=/.test(start)) applyProgram(QPDF_FILE_OPTIONS, [word], call);
    else if (start.startsWith("--")) continue;
    else if (list === undefined) files.push(word);
    else if (!/encrypt|labels/.test(list) && !/^(?:\.|[\drzx,-]+(?::\w+)?)$/.test(textOf(word) ?? "")) read(word, call);
  }
  const [input, ...outputs] = words.includes("--empty") ? [undefined, ...files] : files;
  if (input) (words.includes("--replace-input") ? edit : read)(input, call);
  const splits = words.some((word) => word.startsWith("--split-pages"));
  for (const output of outputs) {
    if (output) (splits ? writePages : write)(splits ? withExtension(output, "") : output, call);
  }
}

/** `pdftk [HANDLE=]INPUT... [OPERATION ARGUMENTS] [output FILE]` */
function pdftk(argv: readonly Value[], call: Call): void {
  const outputAt = argv.findIndex((word) => textOf(word) === "output");
  for (const word of outputAt < 0 ? argv : argv.slice(0, outputAt)) {
    const file = dropPrefix(word, /^[A-Z]+=/.exec(prefixOf(word))?.[0].length ?? 0);
    if (/[./]/.test(textOf(file) ?? ".")) read(file, call);
  }
  const output = outputAt < 0 ? undefined : argv[outputAt + 1];
  if (output) write(output, call);
  if (argv.some((word) => /^(?:burst|unpack_files)$/.test(textOf(word) ?? ""))) writeTree(call.cwd, call);
}

const ghostscriptOutput: Role = (value, call) => {
  const pipe = /^(?:%pipe%|\|)/.exec(prefixOf(value))?.[0];
  if (pipe) shellLine(dropPrefix(value, pipe.length), call);
  else if (!prefixOf(value).startsWith("%std")) writeNumbered(value, call);
};

/** PostScript cannot touch other files unless the sandbox is turned off. */
const ghostscript = (): Program => ({
  inert: "-d* -D* -s* -S* -r* -g* -I* -q -f -c -h -v -P- -#",
  options: {
    "-o=": ghostscriptOutput,
    "-sOutputFile=* -sOUTPUTFILE=* -sstdout=*": ghostscriptOutput,
    "--permit-file-write* --permit-file-all* --permit-file-control* -dNOSAFER -dDELAYSAFER": (call) =>
      call.act("unreadable", "PostScript outside its sandbox can change any file"),
    "--permit-file-read=": read,
  },
  operands: [(file, call) => (/^[^\s()]*\.\w+$/.test(textOf(file) ?? ".x") ? read(file, call) : undefined)],
});

const tesseract = (): Program =>
  program({
    inert: `-l= -c= --psm= -psm= --oem= --dpi= --tessdata-dir= --user-words= --user-patterns= --loglevel= --list-langs
      --print-parameters --help-extra --help-psm --help-oem -v -h`,
    refine({ operands: [image, base] }, call) {
      if (image && textOf(image) !== "stdin") readFileOrUrl(image, call);
      if (base && !isDash(base) && textOf(base) !== "stdout") writePages(base, call);
    },
  });

const mutool = (): Program => ({
  help: "-v",
  subcommands: {
    "info pages trace": "inspect",
    "draw convert merge show create": loose({
      inert: "-F= -r= -w= -h= -p= -O= -c= -R=",
      options: { "-o=": writeNumbered },
      operands: [read, text],
    }),
    "clean poster": loose({
      inert: "-p= -x= -y=",
      refine: ({ operands }, call) => convertEach(operands.slice(0, 1), operands[1] ?? known("out.pdf"), "", call),
    }),
    extract: loose({ operands: [read, text], always: (call) => writeTree(call.cwd, call) }),
    run: { stopAfter: 1, operands: [(script, call) => call.runFile(script), text] },
  },
});

export const pdf: Family = {
  "pdfinfo pdffonts": () => poppler({ operands: [read] }),
  pdftotext: () => popplerConverter(".txt"),
  pdftohtml,
  pdftops: () => popplerConverter(".ps"),
  "pdftoppm pdfimages": () => poppler({ operands: [read, writePages, text] }),
  "pdfseparate pdf2svg": () => poppler({ operands: [read, writeNumbered, text] }),
  pdftocairo,
  pdfunite: () => program({ help: "-v -h", refine: lastIsOutput }),
  pdfdetach: () =>
    program({
      singleDash: true,
      inert: "-list -enc= -opw= -upw= -v -h",
      options: { "-save -savefile=": text, "-saveall": flag, "-o=": text },
      operands: [read],
      refine(args, call) {
        if (args.has("-save", "-saveall")) writeTree(args.value("-o") ?? call.cwd, call);
      },
    }),
  pdfgrep: () => loose({ inert: "-A= -B= -C= -m= --include= --exclude= --page-range=", operands: [text, read] }),
  qpdf: () => ({ ...QPDF_FILE_OPTIONS, parse: qpdf }),
  pdftk: () => ({ parse: pdftk }),
  // git-spice is installed as `gs` too.
  "gs ghostscript": () => ({
    ...ghostscript(),
    parse: (argv, call, usual) =>
      /^[a-z]+$/.test(textOf(argv[0]) ?? "") ? call.run(["git-spice", ...argv]) : usual(argv, call),
  }),
  ps2pdf: () =>
    strict(
      `-dPDFSETTINGS=* -dCompatibilityLevel=* -dEPSCrop -dSAFER -dAutoRotatePages=* -dEmbedAllFonts=* -sPAPERSIZE=*
        -r* -q`,
      convertsHere(".pdf"),
    ),
  pdf2ps: () => strict("-dLanguageLevel=* -dFirstPage=* -dLastPage=* -sPAPERSIZE=* -q", convertsHere(".ps")),
  mutool,
  tesseract,
  ocrmypdf: () =>
    program({
      inert: `-l= --language= -d --deskew -c --clean -r --rotate-pages -f --force-ocr -s --skip-text --redo-ocr -O=
        --optimize= -j= --jobs= --output-type= --pages= --title= --image-dpi= -q --quiet -v --verbose --remove-background`,
      options: { "--sidecar=": write },
      refine: lastIsOutput,
    }),
  img2pdf: () => ({
    inert:
      "-S= --pagesize= -s= --imgsize= -b= --border= -f= --fit= -a --auto-orient -r= --rotation= --title= -v --verbose",
    options: { "-o --output=": write },
    operands: [read],
  }),
  pdfcrop: () =>
    program({
      inert: "--margins= --bbox= --clip --hires --verbose --resolution=",
      refine: ({ operands }, call) => convertEach(operands.slice(0, 1), operands[1], "-crop.pdf", call),
    }),
  "dvipdfmx xdvipdfmx": () =>
    program({
      inert: "-p= -l -q -v -z= -V= -s= -r=",
      options: { "-o=": text },
      refine: (args, call) => convertEach(args.operands, args.value("-o"), ".pdf", call),
    }),
};
