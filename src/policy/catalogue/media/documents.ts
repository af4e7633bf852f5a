import {
  codeFile,
  dirname,
  display,
  type Family,
  flag,
  helper,
  known,
  load,
  loose,
  only,
  type Program,
  program,
  type Role,
  read,
  shellWith,
  text,
  textOf,
  under,
  write,
  writeTree,
} from "../core/index.ts";
import { reader } from "../text/input.ts";
import { upkeep } from "../toolchain/index.ts";
import { convertEach, lastIsOutput, namedAfter, readFileOrUrl, withExtension } from "./shapes.ts";

const PDF_ENGINES = /^(?:(?:pdf|xe|lua)latex|latexmk|tectonic|wkhtmltopdf|weasyprint|typst|context|prince|pdfroff)$/;

const pdfEngine: Role = (engine, call) => {
  if (!PDF_ENGINES.test(textOf(engine) ?? "")) helper(engine, call);
};

/** A bare name is an installed filter, such as pandoc-crossref. */
const pandocFilter: Role = (filter, call) =>
  /^[\w-]*(?:pandoc|filter)[\w-]*$/.test(textOf(filter) ?? "") ? call.act("run") : call.runFile(filter);

const pandoc = (): Program => ({
  inert: `-f= -r= --from= --read= -t= -w= --to= --write= -s --standalone -M= --metadata= -V= --variable= --toc=?
      --table-of-contents --toc-depth= -N --number-sections --number-offset= --wrap= --columns= --dpi= --eol= -p
      --preserve-tabs --tab-stop= --highlight-style= --syntax-highlighting= --no-highlight --self-contained
      --embed-resources=? -c= --css= --mathjax=? --katex=? --mathml --webtex=? -C --citeproc --natbib --biblatex --listings
      -i --incremental --slide-level= --section-divs --shift-heading-level-by= --top-level-division= --track-changes=
      --markdown-headings= --atx-headers --reference-links --reference-location= --strip-comments --ascii --file-scope
      --resource-path= --data-dir= --id-prefix= -T= --title-prefix= --split-level= --epub-chapter-level= --sandbox
      --default-image-extension= --verbose --quiet --trace --fail-if-warnings --list-* -D= --print-default-template=
      --print-default-data-file= --print-highlight-style= --lof --lot -v -h`,
  options: {
    "-o --output --log=": write,
    "--extract-media=": writeTree,
    [`--template --reference-doc -H --include-in-header -B --include-before-body -A --include-after-body --bibliography
        --csl --metadata-file --syntax-definition --epub-cover-image --epub-metadata --epub-embed-font=`]:
      readFileOrUrl,
    // A defaults file can name filters and outputs.
    "-L --lua-filter -d --defaults=": codeFile,
    "-F --filter=": pandocFilter,
    "--pdf-engine=": pdfEngine,
    "--pdf-engine-opt=": (_value, call) => call.act("run"),
  },
  operands: [readFileOrUrl],
});

const TEX_OPTIONS = `-interaction= -halt-on-error -file-line-error -synctex= -no-shell-escape -shell-restricted -draftmode
  -recorder -no-pdf -output-format= -fmt= -8bit -quiet -v -version`;

const tex = (): Program =>
  program({
    singleDash: true,
    inert: TEX_OPTIONS,
    options: { "-output-directory -aux-directory=": text, "-jobname=": text, "-shell-escape -enable-write18": flag },
    refine(args, call) {
      const [source] = args.operands;
      if (!source) return;
      // A first word that starts with a backslash is TeX code, not a file.
      const isCode = textOf(source)?.startsWith("\\") === true;
      if (!args.has("-shell-escape")) {
        if (!isCode) load(source, call);
      } else if (isCode) call.act("unreadable", "TeX code with shell escape can run any command");
      else call.runFile(source);
      const folder = args.value("-output-directory") ?? ".";
      const job = args.value("-jobname");
      if (job) write(call.at(folder).absolute(withExtension(job, ".pdf")), call);
      else write(namedAfter(isCode ? "texput" : source, folder, ".pdf"), call);
    },
  });

const latexmk = (): Program => ({
  singleDash: true,
  help: "-v -version -h",
  inert: `${TEX_OPTIONS} -pdf -pdfxe -pdflua -xelatex -lualatex -dvi -ps -pdfps -bibtex -bibtex- -c -C -CA -f -g -gg -cd
      -pv -pvc -pvc- -silent -verbose -norc -shell-escape -view= -use-make -Werror -time`,
  options: {
    "-jobname=": (job, call) => upkeep(withExtension(job, ".pdf"), call),
    "-outdir -output-directory -auxdir -aux-directory=": writeTree,
    "-r=": codeFile,
    "-e=": (code, call) => call.interpret("perl", code),
    "-pdflatex -latex=?": (command, call) => shellWith(command, [under(".", "*.tex")], call),
  },
  always(call) {
    call.act("run");
    writeTree(call.cwd, call);
  },
  operands: [load],
});

const typst = (): Program => ({
  inert: "--color= -V -h",
  subcommands: {
    "compile c watch w": program({
      inert: `--root= --input= --font-path= --ignore-system-fonts -f= --format= --ppi= --pages= --pdf-standard= -j=
          --diagnostic-format= --features= --open=? --package-path=`,
      refine: ({ operands }, call) => convertEach(operands.slice(0, 1), operands[1], ".pdf", call),
    }),
    "query fonts info help": "inspect",
    init: program({
      always: "fetch",
      refine: ({ operands }, call) => writeTree(operands[1] ?? call.cwd, call),
    }),
    update: "change-machine",
  },
});

const libreOffice = (): Program =>
  program({
    singleDash: true,
    inert:
      "-headless -invisible -norestore -nologo -nodefault -nolockcheck -nofirststartwizard -writer -calc -impress -infilter= -env:*",
    options: { "-convert-to=": text, "-outdir=": text, "-cat": flag },
    refine(args, call) {
      const format = args.value("-convert-to");
      if (!format && !args.has("-cat")) call.act("run");
      const extension = `.${textOf(format)?.split(":")[0] ?? "out"}`;
      for (const file of args.operands) {
        if (/^(?:macro|vnd\.sun\.star\.script):/.test(textOf(file) ?? ""))
          call.act("unreadable", "a macro is not read");
        else read(file, call);
        if (format) write(namedAfter(file, args.value("-outdir") ?? ".", extension), call);
      }
    },
  });

export const documents: Family = {
  pandoc,
  "pdflatex xelatex lualatex latex tex pdftex xetex luatex": tex,
  latexmk,
  "bibtex biber makeindex makeglossaries": () => ({
    singleDash: true,
    inert: "-terse -min-crossrefs= -q -quiet -s= -debug -validate-datamodel -tool -v",
    options: { "-o -output-file -t=": write, "-output-directory=": writeTree },
    operands: [(job, call) => writeTree(dirname(job), call)],
  }),
  tectonic: () =>
    program({
      inert:
        "-X -k --keep-intermediates --keep-logs --synctex -p --print -c= --chatter= -r= --reruns= -C --untrusted -Z= --color=",
      options: { "-o --outdir=": text },
      always: "run",
      refine(args, call) {
        const source = args.operands.findLast((word) => !/^(?:compile|build|watch)$/.test(textOf(word) ?? ""));
        writeTree(args.value("-o") ?? dirname(source ?? known("Tectonic.toml")), call);
      },
    }),
  "chktex lacheck": () => loose({ inert: "-n= -l= -v=?", options: { "-o --output=": write }, operands: [read] }),
  "kpsewhich texcount detex": () => only(),
  tlmgr: () =>
    loose({
      inert: "--repository=",
      subcommands: { "info list search show version help check": "inspect" },
      otherSubcommand: "change-machine",
    }),
  typst,
  "libreoffice soffice lowriter localc": libreOffice,
  "asciidoctor asciidoctor-pdf": () =>
    program({
      inert:
        "-a= --attribute= -b= --backend= -d= --doctype= -s -e -n -q -v -w -t -S= --safe-mode= --trace --quiet --verbose --failure-level= -V",
      options: {
        "-o --out-file=": text,
        "-D --destination-dir=": text,
        "-r --require=": (_value, call) => call.act("run"),
      },
      refine(args, call) {
        const [folder, output] = [args.value("-D"), args.value("-o")];
        if (!folder) return convertEach(args.operands, output, ".html", call);
        for (const source of args.operands) read(source, call);
        writeTree(output ? call.at(folder).absolute(output) : folder, call);
      },
    }),
  "wkhtmltopdf wkhtmltoimage weasyprint": () =>
    program({
      inert: `-q --quiet -s= --page-size= -O= --orientation= -T= -B= -L= -R= --margin-top= --margin-bottom= --margin-left=
        --margin-right= --dpi= --zoom= --encoding= -e= --title= --width= --height= --quality= --javascript-delay= -g
        --print-media-type --enable-local-file-access --no-outline --disable-* --footer-center= --footer-right=
        --header-center= --stylesheet= -u= --base-url= -m= --media-type= -p --presentational-hints -v -V`,
      refine: lastIsOutput,
    }),
  "ebook-convert": () => ({ inert: "-v --verbose", stopAfter: 2, operands: [read, write, text] }),
  antiword: () => reader("-a= -i= -m= -p= -w= -x="),
  "catdoc odt2txt xls2csv": () =>
    loose({ inert: "-w= -m= -d= -s=", options: { "--output=": write }, operands: [read] }),
  markitdown: () => ({
    inert: "-x= -m= -c= --keep-data-uris -v",
    options: { "-o --output=": write },
    operands: [readFileOrUrl],
  }),
  textutil: () =>
    program({
      singleDash: true,
      inert: "-info -encoding= -inputencoding= -format= -font= -fontsize= -strip -stdin",
      options: { "-convert=": text, "-output=": text, "-stdout": flag },
      refine(args, call) {
        const format = args.value("-convert");
        if (format && !args.has("-stdout"))
          convertEach(args.operands, args.value("-output"), `.${display(format)}`, call);
        else for (const file of args.operands) read(file, call);
      },
    }),
};
