import {
  type Call,
  dropPrefix,
  isDash,
  isOneOf,
  known,
  prefixOf,
  read,
  shapeOf,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { isUrl } from "../remote/index.ts";
import { writeNumbered } from "./shapes.ts";

/** Every other option takes a value. A switch may also be written with `no` before it. */
const SWITCHES = `y n an vn sn dn re shortest hide_banner stats stdin copyts start_at_zero benchmark benchmark_all report
  accurate_seek autorotate autoscale bitexact xerror ignore_unknown copy_unknown dump hex debug_ts vstats psnr copyinkf
  fix_sub_duration recast_media find_stream_info auto_conversion_filters deinterlace intra sameq version buildconf formats
  muxers demuxers devices codecs decoders encoders bsfs protocols filters pix_fmts sample_fmts layouts dispositions colors
  hwaccels L license ilme qphist force_fps fix_sub_duration_heartbeat display_hflip display_vflip print_graphs`;
const WRITES = `passlogfile vstats_file sdp_file progress dump_attachment hls_segment_filename segment_list master_pl_name
  hls_fmp4_init_filename hls_subtitle_path segment_header_filename init_seg_name media_seg_name single_file_name header
  stats_enc_pre stats_enc_post stats_mux_pre print_graphs_file`;
/** Lists of an encoder's own settings, some of which name a file to write. */
const ENCODER_SETTINGS = "x264-params x264opts x265-params";
const READS = "attach filter_script filter_complex_script hls_key_info_file graph_file fpre";
const FILTERS = "vf af filter filter_complex lavfi";
const CAPTURES = "x11grab avfoundation gdigrab dshow v4l2 video4linux2 alsa pulse kmsgrab fbdev";

const isPipe = (value: Value): boolean => isDash(value) || /^(?:pipe|fd):/.test(prefixOf(value));
const withoutScheme = (value: Value): Value =>
  prefixOf(value).startsWith("file:") ? dropPrefix(value, "file:".length) : value;

const LOGGING_FILTER =
  /\b(?:psnr|ssim|libvmaf|vmafmotion|vidstabdetect|a?metadata|signature|deshake|curves|firequalizer)(?:@\w+)?=/;
/** The first setting of a filter needs no name. */
const FILTER_LOG =
  /\b(?:stats_file|log_path|result|file|filename|f|plot|dumpfile|(?:psnr|ssim|vmafmotion|vidstabdetect)(?!=\w+=))='?([^:'[]+)/g;
const ENCODER_LOG = /(?:^|:)(?:stats|dump[-_]yuv|csv|recon|analysis-save)=([^:]+)/g;

function writeNamed(settings: string, names: RegExp, call: Call): void {
  for (const [, file = ""] of settings.matchAll(names)) write(known(file), call);
}

function filterFiles(graph: Value, call: Call): void {
  for (const filter of (shapeOf(graph) ?? "").split(/[,;]/)) {
    const source = /\b(?:a?movie|textfile|subtitles)='?([^:'[]+)/.exec(filter)?.[1];
    if (source) call.read(source);
    const plugin = /\b(?:ladspa|frei0r(?:_src)?)=(?:\w+=)?'?([^:'[]*\/[^:'[]*)/.exec(filter)?.[1];
    if (plugin) call.runFile(plugin);
    if (LOGGING_FILTER.test(filter)) writeNamed(filter, FILTER_LOG, call);
  }
}

export function readMedia(input: Value, format: string | undefined, sent: boolean, call: Call): void {
  const source = withoutScheme(input);
  if (format === "lavfi") filterFiles(source, call);
  else if (isOneOf(format, CAPTURES)) call.act("unknown-option", `${call.name} recording with ${format}`);
  else if (isUrl(source)) call.request(source);
  else if (!isPipe(source)) {
    const joined = textOf(source)?.startsWith("concat:") ? textOf(source)?.slice("concat:".length) : undefined;
    for (const file of joined?.split("|") ?? [source]) call.read(file, { use: sent ? "send" : "show" });
  }
}

interface End {
  readonly value: Value;
  readonly format: string | undefined;
}

/** The tee muxer takes `[options]first|[options]second`. */
function targetsOf({ value, format }: End): readonly Value[] {
  if (format === "null") return [];
  const list = format === "tee" ? textOf(value) : undefined;
  return list?.split("|").map((target) => known(target.replace(/^\[[^\]]*\]/, ""))) ?? [value];
}

function writeMedia(output: Value, call: Call): void {
  const target = withoutScheme(output);
  if (isUrl(target)) call.request(target, { changes: true });
  else if (!isPipe(target)) writeNumbered(target, call);
}

/** `ffmpeg {[options] -i INPUT}... {[options] OUTPUT}...` */
export function ffmpeg(argv: readonly Value[], call: Call): void {
  const [inputs, outputs]: [End[], End[]] = [[], []];
  let format: string | undefined;
  for (let index = 0; index < argv.length; index++) {
    const word = argv[index] as Value;
    const name = /^--?([^:]+)/.exec(prefixOf(word))?.[1];
    if (name === undefined) {
      outputs.push({ value: word, format });
      format = undefined;
      continue;
    }
    if (name === "report") call.write("ffmpeg.log");
    if (isOneOf(name, SWITCHES) || isOneOf(name.replace(/^no/, ""), SWITCHES)) continue;
    const value = argv[++index];
    if (!value) break;
    if (value.kind === "unknown" && value.splits) {
      call.act("unreadable", "an argument of ffmpeg is known only at run time and could add an output");
    }
    if (name === "i") {
      inputs.push({ value, format });
      format = undefined;
    } else if (name === "f") format = textOf(value);
    else if (isOneOf(name, WRITES)) writeMedia(value, call);
    else if (isOneOf(name, READS) || name.startsWith("/")) read(value, call);
    else if (isOneOf(name, FILTERS)) filterFiles(value, call);
    else if (isOneOf(name, ENCODER_SETTINGS)) writeNamed(shapeOf(value) ?? "", ENCODER_LOG, call);
    // A command ends with an output, so the option before that one was a switch after all.
    else if (index === argv.length - 1 && inputs.length > 0) outputs.push({ value, format });
  }
  const targets = outputs.flatMap(targetsOf);
  const sent = targets.some((target) => isUrl(withoutScheme(target)));
  for (const input of inputs) readMedia(input.value, input.format, sent, call);
  for (const target of targets) writeMedia(target, call);
}
