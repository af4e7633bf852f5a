import {
  type Call,
  edit,
  type Family,
  flag,
  isOneOf,
  loose,
  ParsedArguments,
  type Program,
  program,
  read,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { ffmpeg, readMedia } from "./ffmpeg.ts";
import { convertEach, readFileOrUrl, withExtension, writePages } from "./shapes.ts";

const ffprobe = (): Program =>
  loose({
    singleDash: true,
    inert: `-v= -loglevel= -of= -print_format= -output_format= -select_streams= -show_entries= -read_intervals=
      -show_data_hash= -analyzeduration= -probesize= -skip_frame= -timeout= -rtsp_transport= -threads= -safe= -h=`,
    options: { "-i=": text, "-f=": text, "-o=": write },
    refine(args, call) {
      for (const input of [...args.values("-i"), ...args.operands]) {
        readMedia(input, textOf(args.value("-f")), false, call);
      }
    },
  });

const SOX_VALUE_OPTIONS = `-b -c -C -e -r -t -v --bits --channels --compression --encoding --rate --type --volume --buffer
  --combine --comment --add-comment --comment-file --effects-file --endian --input-buffer --play-rate-arg --plot
  --replay-gain --temp --help-effect --help-format`;
const SOX_EFFECTS = `trim pad fade gain norm vol rate channels remix speed tempo pitch reverse reverb echo echos silence synth
  stat stats spectrogram noiseprof noisered highpass lowpass bandpass allpass bandreject bass treble equalizer compand
  mcompand dither repeat sinc chorus flanger phaser overdrive tremolo loudness contrast delay dcshift splice stretch swap
  vad downsample upsample band bend biquad deemph earwax fir hilbert ladspa oops riaa`;

const SOX_FILE_OPTIONS: Program = {
  options: {
    "-o=": write,
    "--comment-file=": read,
    "--temp=": writeTree,
    "--effects-file=": (_file, call) => call.act("unreadable", "sox takes its effects from a file"),
  },
};

/** `sox [options] INPUT... OUTPUT [EFFECT [options]]...`, where `-n` is a file that holds nothing. */
function sox(argv: readonly Value[], call: Call): void {
  const words = argv.map(textOf);
  const firstEffect = words.findIndex((word) => isOneOf(word, SOX_EFFECTS));
  const files: (Value | undefined)[] = [];
  for (let index = 0; index < (firstEffect < 0 ? argv.length : firstEffect); index++) {
    const word = words[index] ?? "";
    if (isOneOf(word, SOX_VALUE_OPTIONS)) index++;
    else if (/^(?:-[ndp]?|--null|--default-device|--sox-pipe)$/.test(word)) files.push(undefined);
    else if (!word.startsWith("-")) files.push(argv[index]);
  }
  const output = words.includes("--i") || words.includes("--info") || files.length < 2 ? undefined : files.pop();
  for (const file of files) {
    const command = textOf(file)?.startsWith("|") ? textOf(file)?.slice(1) : undefined;
    if (command !== undefined) call.shell(command, { detached: true });
    else if (file) readFileOrUrl(file, call);
  }
  if (output && words.includes("newfile")) writePages(withExtension(output, ""), call);
  else if (output) write(output, call);
  const after = (word: string) => argv.filter((_value, index) => words[index - 1] === word);
  const { given } = new ParsedArguments(SOX_FILE_OPTIONS, argv);
  for (const { role, value } of given) role(value, call);
  if (words.includes("spectrogram") && !given.some(({ names }) => names.includes("-o"))) call.write("spectrogram.png");
  for (const profile of after("noiseprof")) write(profile, call);
  if (words.includes("ladspa")) call.act("unknown-option", "sox ladspa");
}

export const audioVideo: Family = {
  "ffmpeg avconv": () => ({ parse: ffmpeg }),
  ffprobe,
  ffplay: () => loose({ singleDash: true, always: "run" }),
  sox: () => ({ ...SOX_FILE_OPTIONS, parse: sox }),
  "soxi ogginfo opusinfo afinfo": () => loose({ operands: [read] }),
  mkvinfo: () => loose({ options: { "-r --redirect-output=": write }, operands: [read] }),
  mediainfo: () => loose({ options: { "--LogFile --logfile=": write }, operands: [readFileOrUrl] }),
  lame: () =>
    program({
      inert: `-b= -B= -V= -q= -m= -h -f -S -r -s= --preset= --abr= --cbr --resample= --decode --quiet --silent --verbose --tt= --ta=
        --tl= --ty= --tn= --tg= --tc=`,
      refine: ({ operands }, call) => convertEach(operands.slice(0, 1), operands[1], ".mp3", call),
    }),
  flac: () =>
    program({
      inert: "-# -f --force -s --silent -V --verify --best --fast -T= --tag=",
      options: {
        "-o --output-name=": text,
        "-d --decode": flag,
        "-t --test -c --stdout": flag,
        "--delete-input-file": flag,
      },
      refine(args, call) {
        if (args.has("-t")) for (const file of args.operands) read(file, call);
        else convertEach(args.operands, args.value("-o"), args.has("-d") ? ".wav" : ".flac", call);
        if (args.has("--delete-input-file")) for (const file of args.operands) call.delete(file);
      },
    }),
  "opusenc opusdec": () => ({
    inert: "--bitrate= --vbr --cvbr --comp= --rate= --quiet --title= --artist=",
    operands: [read, write],
  }),
  mkvmerge: () => ({
    inert: `-i --identify -J -q -v --quiet --verbose -A -D -S -a= -d= -s= --language= --track-name= --title= --default-track= --split=
        --sync= --no-audio --no-video --no-subtitles`,
    options: { "-o --output=": write },
    operands: [read],
  }),
  mkvpropedit: () => loose({ inert: "-e= --edit= -s= --set= -d= --delete= -a= --add=", operands: [edit, text] }),
  HandBrakeCLI: () => loose({ inert: "-Z= -e= -q=", options: { "-i --input=": read, "-o --output=": write } }),
  metaflac: () =>
    program({
      inert:
        "--list --show-* --block-number= --block-type= --with-filename --no-filename --no-utf8-convert --preserve-modtime",
      options: {
        "--set-* --remove* --add-* --sort-padding --merge-padding": flag,
        "--import-tags-from --import-picture-from=": read,
        "--export-tags-to --export-picture-to=": write,
      },
      refine(args, call) {
        const changes = args.has("--remove*", "--import-tags-from");
        for (const file of args.operands) (changes ? edit : read)(file, call);
      },
    }),
  "espeak espeak-ng": () => ({
    inert: "-v= -s= -p= -a= -g= -q -x --ipa=? --stdout --stdin --voices=?",
    options: { "-w --phonout=": write, "-f=": read },
    always: "run",
  }),
};
