import {
  type Arguments,
  type Call,
  DOWNLOAD,
  display,
  dropPrefix,
  type Family,
  flag,
  isDash,
  joinPath,
  known,
  load,
  NUMBER,
  ParsedArguments,
  type Program,
  prefixOf,
  type Role,
  SILENCE,
  splitAt,
  text,
  textOf,
  textStream,
  UNKNOWN,
  type Value,
  withOrigin,
  write,
} from "../core/index.ts";
import {
  credentialParts,
  hasInput,
  isStandardOutput,
  localPathOf,
  methodChanges,
  remoteName,
  request,
  SERVER_NAME,
  saveDownload,
  sendFile,
  showRequest,
} from "./transfer.ts";

const INERT = `-# -0 -1 -2 -3 -4 -6 -a -B -f -g -i -I -j -k -l -L -M -n -N -p -q -R -s -S -V -Z
  -A= -C= -e= -E= -m= -P= -r= -t= -U= -y= -Y= -z= -h --help --version --manual --no-*
  --anyauth --append --basic --ca-native --cert-status --compressed --compressed-ssh --create-dirs --crlf --digest
  --disable --disable-eprt --disable-epsv --fail --fail-early --fail-with-body --false-start --follow --form-escape
  --ftp-create-dirs --ftp-pasv --ftp-skip-pasv-ip --ftp-ssl --globoff --haproxy-protocol --head --http0.9 --http1.0
  --http1.1 --http2 --http2-prior-knowledge --http3 --http3-only --ignore-content-length --include --insecure --ipv4
  --ipv6 --junk-session-cookies --list-only --location --location-trusted --negotiate --netrc --netrc-optional
  --ntlm --out-null --parallel --parallel-immediate --path-as-is --post301 --post302 --post303 --progress-bar
  --proxy-anyauth --proxy-basic --proxy-digest --proxy-insecure --proxy-negotiate --proxy-ntlm --proxytunnel --raw
  --remote-time --remove-on-error --retry-all-errors --retry-connrefused --show-error --show-headers --silent
  --skip-existing --ssl --ssl-no-revoke --ssl-reqd --ssl-revoke-best-effort --sslv2 --sslv3 --styled-output
  --suppress-connect-headers --tcp-fastopen --tcp-nodelay --tlsv1 --tlsv1.0 --tlsv1.1 --tlsv1.2 --tlsv1.3
  --tr-encoding --trace-ids --trace-time --use-ascii --xattr
  --aws-sigv4= --cacert= --capath= --cert= --cert-type= --ciphers= --connect-timeout= --continue-at=
  --create-file-mode= --crlfile= --curves= --dns-servers= --doh-url= --etag-compare= --expect100-timeout= --ftp-method=
  --ftp-port= --happy-eyeballs-timeout-ms= --hostpubmd5= --hostpubsha256= --interface= --keepalive-time= --key=
  --key-type= --limit-rate= --local-port= --login-options= --mail-auth= --mail-from= --mail-rcpt= --max-filesize=
  --max-redirs= --max-time= --netrc-file= --noproxy= --parallel-max= --pass= --pinnedpubkey= --proto=
  --proto-redir= --proxy-cacert= --proxy-cert= --proxy-key= --proxy-user= --pubkey= --range= --rate= --referer=
  --request-target= --retry= --retry-delay= --retry-max-time= --speed-limit= --speed-time= --telnet-option=
  --time-cond= --tls-max= --tls13-ciphers= --user-agent=
  --disallow-username-in-url --doh-cert-status --doh-insecure --ftp-pret --ftp-ssl-ccc --ftp-ssl-control --mptcp
  --mail-rcpt-allowfails --proxy-ca-native --proxy-http2 --proxy-ssl-allow-beast --proxy-ssl-auto-client-cert
  --proxy-tlsv1 --sasl-ir --socks5-basic --socks5-gssapi --socks5-gssapi-nec --ssl-allow-beast --ssl-auto-client-cert
  --tftp-no-options --delegation= --dns-interface= --dns-ipv4-addr= --dns-ipv6-addr= --ftp-account= --ftp-ssl-ccc-mode=
  --krb= --proto-default= --proxy-capath= --proxy-cert-type= --proxy-ciphers= --proxy-crlfile= --proxy-key-type=
  --proxy-pass= --proxy-pinnedpubkey= --proxy-service-name= --proxy-tls13-ciphers= --proxy-tlsauthtype=
  --proxy-tlspassword= --proxy-tlsuser= --sasl-authzid= --service-name= --socks5-gssapi-service= --tftp-blksize=
  --tlsauthtype= --tlspassword= --tlsuser=`;

const afterAt = (value: Value): Value | undefined =>
  prefixOf(value).startsWith("@") ? dropPrefix(value, 1) : undefined;

/** `@file` and `name@file` name a file; `name=text` does not. */
function encodedFile(value: Value): Value | undefined {
  const [name, path] = splitAt(value, "@") ?? [];
  return name?.includes("=") ? undefined : path;
}

const sends =
  (fileOf: (value: Value) => Value | undefined): Role =>
  (value, call) => {
    const path = fileOf(value);
    if (path) sendFile(path, call);
  };

/** `name=@a,b;type=x` uploads files and `name=<a` their text. */
const formField: Role = (field, call) => {
  const content = splitAt(field, "=")?.[1];
  if (!content || !/^[@<]/.test(prefixOf(content))) return;
  const files = dropPrefix(content, 1);
  if (files.kind !== "known") {
    sendFile(files, call);
    return;
  }
  for (const name of (files.text.split(";", 1)[0] ?? "").split(",")) sendFile(known(name.replaceAll('"', "")), call);
};

const upload: Role = (path, call) => {
  const names = /^\{(.*)\}$/.exec(textOf(path) ?? "")?.[1]?.split(",");
  for (const file of names?.map(known) ?? [path]) sendFile(textOf(file) === "." ? known("-") : file, call);
};

const writeOut: Role = (format, call) => {
  const file = afterAt(format);
  if (file && !isDash(file)) call.read(file);
  for (const [, path] of prefixOf(format).matchAll(/%output\{(?:>>)?([^{}]*)\}/g)) call.write(path ?? "");
};

function changesServer(args: Arguments): boolean {
  const sendsFile =
    args.values("--data").some(afterAt) ||
    [...args.values("--data-urlencode"), ...args.values("--url-query")].some(encodedFile);
  if (sendsFile || args.has("--form", "--upload-file", "--quote")) return true;
  const methods = args.values("--request");
  const hasData = args.has("--data", "--data-raw", "--data-urlencode");
  // After `--next`, an earlier `-G` or `-X GET` no longer holds.
  if (hasData && args.has("--next")) return true;
  return methods.length > 0 ? methods.some(methodChanges) : hasData && !args.has("--get");
}

/** Where each URL's body goes: `-o` and `-O` pair up with the URLs in order. */
function destinations(urls: readonly Value[], args: Arguments): Value[] {
  const outputs = args.given.filter(({ names }) => names.includes("-o") || names.includes("-O"));
  const directory = args.value("--output-dir");
  return urls.map((url, index) => {
    const output = outputs[index];
    if (!output && !args.has("--remote-name-all")) return known("-");
    const fromServer = args.has("-J") ? SERVER_NAME : remoteName(url, "curl_response");
    const path = output?.names.includes("-o") ? output.value : fromServer;
    return directory && !isDash(path) ? joinPath(directory, path) : path;
  });
}

/** Where `--resolve HOST:PORT:ADDRESS` may take a request. The URL's own host counts unless an entry surely covers it. */
function resolvedHosts(url: Value, args: Arguments): Value[] {
  const [, scheme, host, port = scheme === "https" ? "443" : "80"] =
    /^(https?):\/\/([\w.-]+)(?::(\d+))?(?:\/|$)/.exec(textOf(url) ?? "") ?? [];
  const entries = args.values("--resolve").map((entry) => /^([^:]+:\d+):(.+)/.exec(textOf(entry) ?? ""));
  const addresses = entries.flatMap((entry): Value[] => entry?.[2]?.split(",").map(known) ?? [UNKNOWN]);
  const isCovered = !args.has("--next") && entries.some((entry) => entry?.[1] === `${host}:${port}`);
  return isCovered ? addresses : [url, ...addresses];
}

function contact(url: Value, args: Arguments, call: Call): void {
  const socket = args.value("--unix-socket");
  // These schemes carry raw commands to services such as Redis.
  const isRaw = /^(?:gopher|dict)s?:/i.test(prefixOf(url)) || (/^telnet:/i.test(prefixOf(url)) && hasInput(call));
  const changes = isRaw || changesServer(args);
  if (changes && socket && !call.isLocal(socket)) call.act("change-machine", "a request to a local service's socket");
  else if (changes && (isRaw || args.has("--proxy"))) call.act("change-remote");
  else if (changes && args.has("--resolve")) for (const host of resolvedHosts(url, args)) request(host, call, true);
  else request(url, call, changes);
  const detours = [...args.values("--proxy"), ...(args.has("--resolve") ? resolvedHosts(url, args) : [])];
  // A rule for hosts must see where the request is led. `--connect-to` has that after the URL's own host and port.
  for (const detour of changes ? [] : detours) {
    const host = textOf(detour)?.replace(/^[^:/]*:\d*:(?=[^/]*:\d*$)/, "");
    if (host && detour !== url) request(known(host), call);
  }
  // A credential goes there too.
  if (args.given.some(({ value }) => value?.origin?.credentials) || url.origin?.credentials) {
    for (const detour of detours)
      call.contact(withOrigin(/(?::[^/]*){3}/.test(display(detour)) ? UNKNOWN : detour, url.origin));
  }
}

/** The lines that `-v` prints for a header. Over HTTP/2 and HTTP/3 it comes twice, and the form depends on the version. */
function linesFor(header: string): string[] {
  const lowered = header.replace(/^[^:]*/, (name) => name.toLowerCase());
  const notes = ["[HTTP/2] [1]", "[HTTP/3] [0]", "h2h3", "h2"].map((start) => `* ${start} [${lowered}]`);
  return [`> ${header}\r`, `> ${lowered}\r`, ...notes];
}

/** `-v` prints the request's address and headers. A trace has its body too. */
function showCredentials(urls: readonly Value[], args: Arguments, call: Call): void {
  const headers = args.values("--header");
  const others = [...urls, ...args.values("--user", "--cookie")];
  // A trace in a file is like any other copy of a variable.
  const isOnScreen = (path: Value) => /^(?:[-%]|\/dev\/(?:std(?:out|err)|tty|fd\/[12]))$/.test(textOf(path) ?? "");
  if (args.values("--trace").some(isOnScreen))
    showRequest(
      [...headers, ...others, ...args.values("--data", "--data-raw", "--data-urlencode", "--form")],
      "--trace",
      call,
    );
  if (!args.has("--verbose")) return;
  const isMoved = args.has("--stderr");
  showRequest(isMoved ? [...headers, ...others] : others, "-v", call);
  for (const { part, action } of isMoved ? [] : credentialParts(headers))
    call.showInMessages(action, "`curl -v` prints the credential that it sends", linesFor(display(part)));
}

function transfer(args: Arguments, call: Call): void {
  const urls = [...args.operands, ...args.values("--url")];
  const targets = destinations(urls, args);
  showCredentials(urls, args, call);
  for (const [index, url] of urls.entries()) {
    const [local, target] = [localPathOf(url), targets[index] ?? known("-")];
    if (!local) {
      contact(url, args, call);
      if (!isStandardOutput(target)) saveDownload(target, call);
    } else if (args.has("--upload-file")) call.write(local);
    else if (isStandardOutput(target)) call.read(local);
    else call.copy(local, target);
  }
  // A word that splits or a glob may hold more URLs than were counted.
  for (const spare of args.values("--output").slice(urls.length)) saveDownload(spare, call);
  const format = textOf(args.value("--write-out"));
  if (targets.some(isStandardOutput)) call.print(DOWNLOAD);
  else if (!args.has("--write-out")) call.print(SILENCE);
  else if (/^%\{(?:http_code|response_code|size_download)\}(?:\\n)?$/.test(format ?? ""))
    call.print(textStream(NUMBER));
}

function configArguments(config: string): Value[] {
  return config.split("\n").flatMap((line) => {
    const [, name, rest = ""] = /^([^\s=:#][^\s=:]*)[\s=:]*(.*)/s.exec(line.trim()) ?? [];
    if (name === undefined) return [];
    const option = known(name.startsWith("-") ? name : `--${name}`);
    const quoted = /^"((?:[^"\\]|\\.)*)/.exec(rest)?.[1]?.replace(/\\(.)/g, "$1");
    return rest === "" ? [option] : [option, known(quoted ?? rest.split(/\s/, 1)[0] ?? "")];
  });
}

function curlSpec(): Program {
  return {
    inert: INERT,
    options: {
      "-o --output=": text,
      "-O --remote-name": flag,
      "--remote-name-all": flag,
      "-J --remote-header-name": flag,
      "--output-dir=": text,
      "--trace --trace-ascii=": (path, call) => textOf(path) !== "%" && write(path, call),
      "--stderr=": write,
      "-D --dump-header -c --cookie-jar --libcurl --etag-save --hsts --alt-svc=": write,
      "-w --write-out=": writeOut,
      "-X --request=": text,
      "-v --verbose": flag,
      "-u --user --oauth2-bearer=": text,
      "-G --get": flag,
      "-: --next": flag,
      "-d --data --data-ascii --data-binary --json=": sends(afterAt),
      "--data-raw --form-string=": text,
      "--data-urlencode=": sends(encodedFile),
      "--url-query --variable=": sends(encodedFile),
      "-F --form=": formField,
      "-T --upload-file=": upload,
      "-H --header --proxy-header=": sends(afterAt),
      "-b --cookie=": (cookies, call) => {
        if (cookies.kind === "known" && /^[^=]+$/.test(cookies.text)) load(cookies, call);
      },
      "-Q --quote=": text,
      "--url=": text,
      "--unix-socket --abstract-unix-socket=": text,
      // With these the URL no longer says where the request goes.
      "-x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --proxy1.0 --connect-to=": text,
      "--resolve=": text,
      "-K --config=": text,
    },
    refine: transfer,
  };
}

export const curl: Family = {
  curl: () => {
    const spec = curlSpec();
    return {
      ...spec,
      parse(argv, call, usual) {
        const args = new ParsedArguments(spec, argv);
        const configured = args.values("--config").flatMap((path) => {
          const config = isDash(path) ? textOf(call.contents(call.stdin)) : call.fileText(path);
          const words = configArguments(config ?? "");
          if (config === undefined || new ParsedArguments(spec, words).has("--config")) {
            call.act("unreadable", "curl takes options from a config file that cannot be read");
          }
          return words;
        });
        // Were the only operand an option, curl would have no URL to act on.
        const [sole] = args.operands.length === 1 && !args.has("--url", "--config") ? args.operands : [];
        const named = argv.flatMap((word) =>
          word === sole && word.kind === "unknown" ? [known("--url"), word] : [word],
        );
        usual([...configured, ...named], call);
      },
    };
  },
};
