import {
  type Arguments,
  type Call,
  concat,
  DOWNLOAD,
  dropPrefix,
  edit,
  type Family,
  flag,
  helper,
  joinPath,
  known,
  load,
  loose,
  type OptionRoles,
  type Program,
  prefixOf,
  program,
  type Role,
  shellCode,
  text,
  textOf,
  UNKNOWN,
  unlessEmpty,
  type Value,
  withValue,
  write,
} from "../core/index.ts";
import {
  hasInput,
  localPathOf,
  methodChanges,
  remoteName,
  request,
  SERVER_NAME,
  saveDownload,
  sendFile,
  sendInput,
  showRequest,
} from "./transfer.ts";

/** The first separator in an HTTPie request item says what it is. */
const ITEM_SEPARATOR = /:=@|==@|=@|:@|==|:=|[=@:]/;

/** Reports the file that an item sends, and says whether the item is part of a body. */
function requestItem(item: Value, call: Call): boolean {
  const match = ITEM_SEPARATOR.exec(prefixOf(item));
  if (!match) return item.kind !== "known";
  if (match[0].endsWith("@")) {
    const path = dropPrefix(item, match.index + match[0].length);
    sendFile(path.kind === "known" ? known(path.text.split(";", 1)[0] ?? "") : path, call);
  }
  return match[0] !== ":" && match[0] !== "==";
}

function httpie(args: Arguments, call: Call): void {
  const hasMethod =
    args.operands.length > 1 &&
    /^[a-z]+$/i.test(textOf(args.operands[0]) ?? "") &&
    textOf(args.operands[0]) !== "localhost";
  const [method, address, ...items] = hasMethod ? args.operands : [undefined, ...args.operands];
  if (!address) return;
  const url = /^:(?!\/\/)/.test(prefixOf(address)) ? concat("localhost", address) : address;
  const piped = hasInput(call) && !args.has("--ignore-stdin");
  const hasBody = items.filter((item) => item && requestItem(item, call)).length > 0 || piped || args.has("--raw");
  if (piped) sendInput(call);
  const printed = args.has("--print") ? textOf(args.value("--print")) : args.has("-v", "--offline") ? "HB" : "";
  if (/[HB]/.test(printed ?? "H"))
    showRequest([url, ...items.flatMap((item) => item ?? []), ...args.values("--auth", "--raw")], "-v", call);
  if (!args.has("--offline")) request(url, call, method ? methodChanges(method) : hasBody);
  const output = args.value("--output") ?? (args.has("--download") ? remoteName(url, "index") : undefined);
  if (output) saveDownload(output, call);
  else call.print(DOWNLOAD);
}

function aria2(args: Arguments, call: Call): void {
  for (const url of args.has("--input-file") ? [...args.operands, UNKNOWN] : args.operands) {
    request(url, call);
    saveDownload(joinPath(args.value("--dir") ?? ".", args.value("--out") ?? remoteName(url, "index.html")), call);
  }
}

/** Load on somebody's server is not a plain read, whatever the method. */
const loadTester = (inert: string, bodyFile: string, options?: OptionRoles): Program => ({
  inert,
  unlisted: "inert",
  options: { ...withValue(bodyFile, sendFile), ...options },
  operands: [(url, call) => request(url, call, true)],
});

/** What a text browser opens: a file if there is one of that name, or else an address. */
const page: Role = (address, call) => {
  const path = localPathOf(address) ?? (call.exists(address) || address.kind === "glob" ? address : undefined);
  if (path && !/^https?:/.test(prefixOf(address))) return call.read(path);
  request(address, call);
  call.print(DOWNLOAD);
};

const bodyOrFile: Role = (body, call) => {
  if (textOf(body) === "@") sendInput(call);
};

/** k6 takes `json=FILE` for its metrics and `file=FILE` for its log. */
const K6_OUTPUTS = {
  "--summary-export --console-output -O --archive-out=": write,
  "-o --out --log-output=": (value: Value, call: Call) => {
    const file = /^(?:json|csv|file)=([^,]+)/.exec(textOf(value) ?? "")?.[1];
    if (file) call.write(file);
  },
};

export const httpClients: Family = {
  "http https xh xhs": () =>
    program({
      inert: `-b -c -f -F -h -j -m -q -S -x --all --body --check-status --chunked --compress --continue --follow --form --headers
        --https --ignore-netrc --json --meta --multipart --quiet --stream -A= -s= --auth-type=
        --cert= --cert-key= --default-scheme= --max-redirects= --pretty= --proxy= --session= --style= --timeout= --verify=`,
      options: {
        "-o --output=": text,
        "-d --download": flag,
        "-I --ignore-stdin": flag,
        "--raw=": text,
        "--offline": flag,
        "-v --verbose": flag,
        "-p --print=": text,
        "-a --auth --bearer=": text,
      },
      refine: httpie,
    }),

  "lynx w3m links elinks": () => ({
    singleDash: true,
    inert:
      "-dump -dump_head -dump_source -source -head -listonly -nolist -nonumbers -stdin -force_html -T= -cols= -width=",
    operands: [page],
  }),

  aria2c: () =>
    program({
      inert: `-c -q -V -Z --continue=? --quiet=? --allow-overwrite=? --auto-file-renaming=? --check-certificate=? -j= -k= -m= -s= -t= -U= -x=
        --checksum= --console-log-level= --file-allocation= --header= --max-concurrent-downloads= --max-connection-per-server=
        --max-download-limit= --max-tries= --min-split-size= --retry-wait= --seed-time= --split= --summary-interval= --timeout= --user-agent=`,
      options: {
        "-d --dir=": text,
        "-o --out=": text,
        "-i --input-file=": sendFile,
        "-l --log --save-session=": write,
        "--on-download-complete --on-download-start --on-download-error --on-download-stop=": helper,
      },
      refine: aria2,
    }),

  "yt-dlp youtube-dl": () =>
    program({
      inert: `-c -i -k -q -v -w -x --no-* --write-* --embed-* --continue --extract-audio --flat-playlist --ignore-errors --quiet
        --restrict-filenames --skip-download --verbose --yes-playlist -f= -I= -N= -r= -S= --audio-format= --audio-quality=
        --convert-subs= --download-sections= --format= --limit-rate= --merge-output-format= --playlist-items= --proxy=
        --recode-video= --remux-video= --sub-format= --sub-lang= --sub-langs=`,
      options: {
        "-o --output=": text,
        "-P --paths=": text,
        "-s --simulate -F --list-formats -j -J --dump-json --dump-single-json -g --get-url -e --get-title --list-subs":
          flag,
        "-O --print=": text,
        "-a --batch-file=": sendFile,
        "--cookies=": load,
        "--cookies-from-browser=": "show-credential",
        "--download-archive=": write,
        "--exec=": shellCode,
        "-U --update": "change-machine",
      },
      operands: [(url, call) => request(url, call)],
      refine(args, call) {
        if (args.operands.length === 0 || args.has("--simulate", "--print")) return;
        const folder = call.at(args.value("--paths") ?? ".");
        saveDownload(args.value("--output") ?? SERVER_NAME, folder);
      },
    }),

  grpcurl: () =>
    program({
      singleDash: true,
      inert: `-plaintext -insecure -v -vv -emit-defaults -H= -rpc-header= -authority= -cacert= -cert= -key= -connect-timeout= -format=
        -import-path= -max-time= -proto= -protoset=`,
      options: { "-d=": bodyOrFile, "-protoset-out=": write },
      refine({ operands: [address, method] }, call) {
        const name = textOf(method)?.split(/[./]/).at(-1) ?? "";
        if (address)
          request(address, call, !/^(?:list|describe|Check|Watch)$|^(?:Get|List|Search|Describe)(?![a-z])/.test(name));
      },
    }),

  ab: () => loadTester("-A= -b= -c= -C= -H= -m= -n= -s= -t= -T= -v= -X=", "-p -u="),
  "hey oha": () => loadTester("-a= -A= -c= -d= -H= -m= -n= -o= -q= -t= -T= -z= --method=", "-D="),
  wrk: () =>
    loadTester("-c= -d= -H= -R= -t= --connections= --duration= --header= --threads= --timeout=", "-s --script="),
  autocannon: () =>
    loadTester(
      "-a= -b= -c= -d= -H= -m= -p= -R= -t= -w= --amount= --body= --connections= --duration= --headers= --method=",
      "-i --input=",
    ),
  siege: () => loadTester("-A= -c= -d= -H= -r= -t= -T=", "-f --file=", { "--log=?": unlessEmpty(edit) }),

  k6: () => ({
    subcommands: {
      "run archive new": loose({ options: K6_OUTPUTS, always: "run" }),
      "inspect version": loose({ options: K6_OUTPUTS }),
      cloud: "change-remote",
    },
  }),
};
