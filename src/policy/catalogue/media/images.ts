import {
  type Call,
  concat,
  dirname,
  dropPrefix,
  edit,
  type Family,
  flag,
  type Program,
  prefixOf,
  program,
  type Role,
  read,
  readTree,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { convertEach, lastIsOutput, withExtension } from "./shapes.ts";

/** An output that may be a file or a folder. */
const writeFileOrFolder: Role = (value, call) => (call.isDirectory(value) ? writeTree : write)(value, call);

/** Rewrites its operands in place, unless the result goes to an `output` option or nowhere. */
const optimiser = (inert: string, output: string, nowhere: string): Program =>
  program({
    inert,
    options: { [output]: writeFileOrFolder, [nowhere]: flag },
    refine(args, call) {
      for (const file of args.operands) {
        if (args.given.length > 0) read(file, call);
        else (call.isDirectory(file) ? writeTree : edit)(file, call);
      }
    },
  });

const EXIFTOOL_VALUE_OPTIONS =
  /^--?(?:d|dateformat|c|p|x|ext\+?|extension|charset|lang|api|sep|i|fileorder\d?|userparam|echo\d?)$/;

/** `-TAG` shows a tag. `-TAG=value` and `-TAG<source` write one, and the tags FileName and Directory move the file. */
function exiftool(argv: readonly Value[], call: Call): void {
  const files: Value[] = [];
  let writes = false;
  let copies = false;
  for (let index = 0; index < argv.length; index++) {
    const word = argv[index] as Value;
    const option = prefixOf(word).toLowerCase();
    const destination = /^-(?:filename|directory|hardlink|symlink)([=<])/.exec(option);
    if (!option.startsWith("-") || option === "-") files.push(word);
    else if (EXIFTOOL_VALUE_OPTIONS.test(option)) index++;
    else if (/^-(?:@|config|if\d?|stay_open)$/.test(option)) {
      // These take more arguments or Perl code. A plain comparison of tags is neither.
      const value = textOf(argv[++index]) ?? "(";
      if (!option.startsWith("-if") || /[`(;{]|\b(?:system|exec|unlink|qx|open|eval|do|require)\b/.test(value)) {
        call.act("unreadable", `exiftool ${option} gives it code or arguments that are not read`);
      }
    } else if (/^-(?:o|out|w[+!]{0,2}|textout|tagout)$/.test(option)) {
      copies ||= option.startsWith("-o");
      const target = argv[++index];
      if (target && (copies || /[%/]/.test(prefixOf(target)))) write(target, call);
      else writes = true;
    } else if (/^-(?:tagsfromfile|geotag)$/.test(option)) {
      writes = true;
      const source = argv[++index];
      if (source) read(source, call);
    } else if (/[=<>]|^-(?:delete|restore)_original/.test(option)) writes = true;
    if (destination?.[1] === "=") write(dropPrefix(word, destination[0].length), call);
    else if (destination) writeDatedNames(argv, call);
  }
  for (const file of files) {
    const isFolder = call.isDirectory(file);
    if (writes && !copies) (isFolder ? writeTree : edit)(file, call);
    else (isFolder ? readTree : read)(file, call);
  }
}

/** A name taken from a date tag follows the `-d` format, which may hold folders. */
function writeDatedNames(argv: readonly Value[], call: Call): void {
  const format = argv.find((_word, index) => /^-(?:d|dateformat)$/i.test(textOf(argv[index - 1]) ?? ""));
  if (format && textOf(format)?.includes("/") !== false) writeTree(dirname(format), call);
}

const graphviz = (): Program =>
  program({
    inert: "-T= -K= -G* -N* -E* -A* -s=? -n=? -q=? -v -V -x -y -?",
    options: { "-o=": write, "-O": flag, "-c": (_value, call) => call.act("change-machine") },
    operands: [read],
    refine(args, call) {
      if (args.has("-O")) for (const graph of args.operands) write(concat(graph, ".out"), call);
    },
  });

export const images: Family = {
  exiftool: () => exiftool,
  "pngcheck jpeginfo tiffinfo webpinfo vipsheader zbarimg": () => program({ unlisted: "inert", operands: [read] }),
  optipng: () =>
    optimiser(
      "-o= -strip= -i= -f= -quiet -silent -v -clobber -preserve -force -fix -keep -backup -nx -nb -nc -np",
      "-out -dir=",
      "-simulate",
    ),
  oxipng: () =>
    optimiser(
      "-o= --opt= --strip= -s -a --alpha -i= -r --recursive -p --preserve -q --quiet -v -Z -z --zopfli -t= --fix --force",
      "--out --dir=",
      "-P --pretend --dry-run --stdout",
    ),
  jpegoptim: () =>
    optimiser(
      "-m= --max= -S= --size= -s --strip-* --all-progressive --all-normal -o --overwrite -p --preserve -q --quiet -t -v -f",
      "-d --dest=",
      "-n --noaction --stdout",
    ),
  pngquant: () =>
    program({
      inert:
        "-f --force -Q= --quality= -s= --speed= --skip-if-larger --strip --nofs --floyd=? --posterize= -v --verbose",
      options: { "-o --output=": text, "--ext=": text },
      refine(args, call) {
        const files = args.operands.filter((word) => !/^\d+$/.test(textOf(word) ?? ""));
        convertEach(files, args.value("-o"), textOf(args.value("--ext")) ?? "-fs8.png", call);
      },
    }),
  gifsicle: () =>
    program({
      unlisted: "inert",
      inert: "-O=? -k= --colors= -d= --delay= --resize= --resize-fit= --resize-width= --scale= --crop= -l=?",
      options: { "-o --output=": write, "-b --batch -e --explode": flag },
      refine(args, call) {
        for (const file of args.operands) (args.has("-b") ? edit : read)(file, call);
      },
    }),
  "cwebp dwebp gif2webp img2webp": () =>
    program({
      singleDash: true,
      unlisted: "inert",
      inert: "-q= -m= -z= -alpha_q= -preset= -resize== -size= -metadata= -near_lossless= -loop= -sns= -f= -pass=",
      options: { "-o=": write },
      operands: [read],
    }),
  "jpegtran cjpeg djpeg": () =>
    program({
      singleDash: true,
      inert:
        "-copy= -optimize -progressive -rotate= -flip= -crop= -quality= -grayscale -perfect -trim -scale= -baseline",
      options: { "-outfile=": write },
      operands: [read],
    }),
  "avifenc avifdec cjxl djxl heif-convert zopflipng": () =>
    program({
      inert: "-q= --quality= -s= --speed= -j= --jobs= -d= --distance= -e= --effort= --min= --max= -l --lossless -m -y",
      refine: lastIsOutput,
    }),
  "rsvg-convert cairosvg": () =>
    program({
      inert: `-w= --width= -h= --height= -f= --format= -z= --zoom= -d= -p= --dpi= --dpi-x= --dpi-y= -b=
        --background-color= -a --keep-aspect-ratio -s= --scale= -W= -H= --output-width= --output-height= -v`,
      options: { "-o --output=": write },
      operands: [read],
    }),
  inkscape: () =>
    program({
      inert: `-w= --export-width= -h= --export-height= -d= --export-dpi= -b= --export-background= -y= -i= --export-id= -D
        -C -T -l -z --without-gui --export-area-* --export-text-to-path --export-plain-svg --export-background-opacity=
        --query-* -V`,
      options: { "-o --export-filename -e --export-png --export-pdf=": text, "--export-type=": text },
      refine(args, call) {
        const type = args.value("--export-type");
        if (type || args.has("-o")) convertEach(args.operands, args.value("-o"), `.${textOf(type) ?? "png"}`, call);
        else for (const file of args.operands) read(file, call);
      },
    }),
  sips: () =>
    program({
      inert: "-g= --getProperty= -1 --oneLine -h",
      options: {
        "-s --setProperty -z --resampleHeightWidth -c --cropToHeightWidth -p --padToHeightWidth==": text,
        "-Z --resampleHeightWidthMax --resampleWidth --resampleHeight -r --rotate -f --flip -d --padColor=": text,
        "-o --out=": writeFileOrFolder,
      },
      refine(args, call) {
        for (const file of args.operands) (args.has("-s", "-Z") && !args.has("-o") ? edit : read)(file, call);
      },
    }),
  qrencode: () =>
    program({
      inert: "-t= --type= -s= --size= -m= --margin= -l= --level= -d= -8 -V",
      options: { "-o --output=": write, "-r --read-from=": read },
    }),
  "dot neato fdp sfdp circo twopi": graphviz,
  mmdc: () =>
    program({
      inert: "-t= --theme= -b= --backgroundColor= -w= --width= -H= --height= -s= --scale= -e= -f --pdfFit -q --quiet",
      options: {
        "-i --input=": text,
        "-o --output=": text,
        "-c --configFile -C --cssFile -p --puppeteerConfigFile=": read,
      },
      refine: (args, call) => convertEach(args.values("-i"), args.value("-o"), ".svg", call),
    }),
  plantuml: () =>
    program({
      singleDash: true,
      inert: "-t* -D* -charset= -v -verbose -quiet -nometadata -failfast -failfast2 -version",
      options: { "-o -output=": text, "-checkonly -syntax -p -pipe": flag },
      operands: [read],
      refine(args, call) {
        const folder = args.value("-o");
        if (args.has("-checkonly")) return;
        for (const source of args.operands) {
          if (folder) writeTree(call.at(dirname(source)).absolute(folder), call);
          else write(withExtension(source, ".png"), call);
        }
      },
    }),
  potrace: () =>
    program({
      inert: "-t= --turdsize= -a= --alphamax= -k= --blacklevel= -i --invert -C= --color= --flat --tight -W= -H= -r=",
      options: { "-o --output=": text, "-s --svg": flag },
      refine: (args, call) => convertEach(args.operands, args.value("-o"), args.has("-s") ? ".svg" : ".eps", call),
    }),
};
