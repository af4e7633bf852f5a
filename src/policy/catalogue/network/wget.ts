import {
  type Arguments,
  type Call,
  edit,
  type Family,
  flag,
  helper,
  joinPath,
  known,
  load,
  program,
  type Role,
  text,
  textOf,
  UNKNOWN,
  type Value,
  write,
} from "../core/index.ts";
import { methodChanges, remoteName, request, SERVER_NAME, saveDownload, sendFile, showRequest } from "./transfer.ts";

const INERT = `-4 -6 -b -c -E -F -h -H -k -K -L -N -q -S -v -V -A= -B= -D= -I= -l= -n= -Q= -R= -t= -T= -U= -w= -X=
  --no-* --adjust-extension --ask-password --auth-no-challenge --background --backup-converted --content-on-error
  --continue --convert-file-only --convert-links --delete-after --follow-ftp --force-html --https-only
  --ignore-case --ignore-length --inet4-only --inet6-only --keep-session-cookies --passive-ftp --preserve-permissions
  --protocol-directories --quiet --random-wait --relative --retr-symlinks --retry-connrefused --retry-on-host-error
  --save-headers --server-response --show-progress --span-hosts --strict-comments --timestamping --unlink --verbose
  --accept= --accept-regex= --backups= --base= --bind-address= --ca-certificate= --ca-directory= --certificate=
  --certificate-type= --ciphers= --compression= --connect-timeout= --cut-dirs= --default-page= --dns-timeout= --domains=
  --exclude-directories= --exclude-domains= --follow-tags= --ftp-password= --ftp-user=
  --http-user= --ignore-tags= --include-directories= --level= --limit-rate= --local-encoding= --max-redirect=
  --prefer-family= --private-key= --private-key-type= --progress= --proxy-password= --proxy-user= --quota=
  --read-timeout= --referer= --regex-type= --reject= --reject-regex= --remote-encoding= --report-speed=
  --restrict-file-names= --retry-on-http-error= --secure-protocol= --start-pos= --timeout= --tries= --user=
  --user-agent= --wait= --waitretry= --crl-file= --pinnedpubkey= --xattr --ftps-* --warc-cdx --warc-header=
  --warc-max-size= --help --version`;

/** `-e` takes any `.wgetrc` setting, including those that name files. */
const setting: Role = (command, call) => {
  if (!/^\s*(?:robots|use_?proxy|https?_?proxy|no_?proxy|check_?certificate)\s*=/i.test(textOf(command) ?? "")) {
    call.act("unreadable", "wget is given a setting that could name a file to write or send");
  }
};

function saveBodies(urls: readonly Value[], args: Arguments, call: Call): void {
  const directory = args.value("--directory-prefix") ?? known(".");
  const output = args.value("--output-document");
  if (output) {
    saveDownload(output, call);
    return;
  }
  const serverNames = args.has("--recursive", "--content-disposition");
  for (const url of urls) {
    saveDownload(joinPath(directory, serverNames ? SERVER_NAME : remoteName(url, "index.html")), call);
  }
}

export const wget: Family = {
  "wget wget2": () =>
    program({
      inert: INERT,
      options: {
        "-O --output-document=": text,
        "-P --directory-prefix=": text,
        "-o --output-file --save-cookies --rejected-log --warc-file --hsts-file=": write,
        "-a --append-output=": edit,
        // Lines that are not URLs are printed in error messages, and looked up as host names.
        "-i --input-file=": sendFile,
        "--load-cookies=": load,
        "-e --execute --config=": setting,
        "--use-askpass=": helper,
        "--post-data --body-data=": text,
        "--post-file --body-file=": sendFile,
        "--method=": text,
        "--spider": flag,
        "-d --debug": flag,
        "--header --password --http-password=": text,
        "-r --recursive -m --mirror -p --page-requisites -x --force-directories": flag,
        "--content-disposition --trust-server-names": flag,
      },
      refine(args, call) {
        const urls = args.has("--input-file") ? [...args.operands, UNKNOWN] : args.operands;
        const changes = args.has("--post-data", "--post-file") || args.values("--method").some(methodChanges);
        for (const url of urls) request(url, call, changes);
        if (args.has("-d")) showRequest([...urls, ...args.values("--header", "--post-data")], "-d", call);
        if (!args.has("--spider")) saveBodies(urls, args, call);
      },
    }),
};
