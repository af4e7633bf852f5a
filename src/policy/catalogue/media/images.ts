import {
  concat,
  dirname,
  edit,
  type Family,
  flag,
  generated,
  loose,
  type OptionRoles,
  type Program,
  program,
  type Role,
  read,
  remove,
  shellCode,
  text,
  textOf,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { exiftool } from "./exiftool.ts";
import { convertEach, lastIsOutput, withExtension } from "./shapes.ts";

/** An output that may be a file or a folder. */
const writeFileOrFolder: Role = (value, call) => (call.isDirectory(value) ? writeTree : write)(value, call);

/** Rewrites its operands in place, unless the result goes to one of the `outputs` or nowhere. */
const optimiser = (inert: string, outputs: OptionRoles, nowhere: string, backup?: string): Program =>
  program<string>({
    inert,
    options: { ...outputs, [nowhere]: flag, ...(backup && { [backup]: flag }) },
    refine(args, call) {
      const backups = args.values(wordsOf(backup ?? "")[0] ?? "").length;
      for (const file of args.operands) {
        if (args.given.length > backups) read(file, call);
        else (call.isDirectory(file) ? writeTree : edit)(file, call);
        if (backups > 0) write(concat(file, ".bak"), call);
      }
    },
  });

const graphviz = (): Program =>
  program({
    inert: "-T= -K= -G* -N* -E* -A* -s=? -n=? -q=? -v -V -x -y -?",
    options: { "-o=": write, "-O": flag, "-c": (call) => call.act("change-machine") },
    operands: [read],
    refine(args, call) {
      if (!args.has("-O")) return;
      for (const graph of args.operands.length > 0 ? args.operands : ["noname.gv"]) {
        call.write(concat(graph, generated(".+([a-z0-9.])")));
      }
    },
  });

export const images: Family = {
  exiftool: () => ({ parse: exiftool }),
  jpeginfo: () =>
    loose({
      options: { "-d --delete": flag },
      refine(args, call) {
        for (const file of args.operands) (args.has("-d") ? remove : read)(file, call);
      },
    }),
  "pngcheck tiffinfo webpinfo vipsheader zbarimg": () => loose({ operands: [read] }),
  optipng: () =>
    optimiser(
      "-o= -strip= -i= -f= -quiet -silent -v -clobber -preserve -force -fix -nx -nb -nc -np",
      { "-out=": write, "-dir=": writeTree },
      "-simulate",
      "-backup -keep",
    ),
  oxipng: () =>
    optimiser(
      "-o= --opt= --strip= -s -a --alpha -i= -r --recursive -p --preserve -q --quiet -v -Z -z --zopfli -t= --fix --force",
      { "--out=": write, "--dir=": writeTree },
      "-P --pretend --dry-run --stdout",
    ),
  jpegoptim: () =>
    optimiser(
      "-m= --max= -S= --size= -s --strip-* --all-progressive --all-normal -o --overwrite -p --preserve -q --quiet -t -v --verbose -f",
      { "-d --dest=": writeTree },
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
    loose({
      inert: "-O=? -k= --colors= -d= --delay= --resize= --resize-fit= --resize-width= --scale= --crop= -l=?",
      options: { "-o --output=": write, "-b --batch -e --explode": flag, "--transform-colormap=": shellCode },
      refine(args, call) {
        for (const file of args.operands) (args.has("-b") ? edit : read)(file, call);
      },
    }),
  "cwebp dwebp gif2webp img2webp": () =>
    loose({
      singleDash: true,
      inert: "-q= -m= -z= -alpha_q= -preset= -resize== -size= -metadata= -near_lossless= -loop= -sns= -f= -pass=",
      options: { "-o=": write },
      operands: [read],
    }),
  "jpegtran cjpeg djpeg": () => ({
    singleDash: true,
    inert: "-copy= -optimize -progressive -rotate= -flip= -crop= -quality= -grayscale -perfect -trim -scale= -baseline",
    options: { "-outfile=": write },
    operands: [read],
  }),
  "avifenc avifdec cjxl djxl heif-convert zopflipng": () =>
    program({
      inert:
        "-q= --quality= -s= --speed= -j= --jobs= -d= --distance= -e= --effort= --min= --max= -l --lossless -m -y --quiet --verbose",
      refine: lastIsOutput,
    }),
  "rsvg-convert cairosvg": () => ({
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
  qrencode: () => ({
    inert: "-t= --type= -s= --size= -m= --margin= -l= --level= -d= -8 -V --verbose",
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
