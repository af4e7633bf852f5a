import {
  type Arguments,
  type Call,
  concat,
  type Family,
  flag,
  isDash,
  load,
  loose,
  mapPath,
  program,
  read,
  text,
  type Value,
  write,
} from "../core/index.ts";

/** What was encrypted is taken to be secret. */
function decryptTo(output: Value | undefined, call: Call): void {
  if (output && !isDash(output)) call.write(output);
  else call.act("show-secrets", "decrypted text");
}

/** Whoever chose the key can read the result, so it counts as a copy. */
function encodeTo(input: Value | undefined, output: Value | undefined, call: Call): void {
  if (!output || isDash(output)) {
    if (input) read(input, call);
  } else if (input && !isDash(input)) call.copy(input, output);
  else call.save(output, call.stdin);
}

function useKeyring(args: Arguments, call: Call): void {
  // A keyring in the project or in temp is not the user's.
  const keyring = args.value("--homedir") ?? call.variable("GNUPGHOME");
  const isUsers = !keyring || !call.isLocal(keyring);
  if (args.has("--export-secret-keys") && isUsers) call.act("show-credential", "private GnuPG keys");
  if (args.has("--import")) call.act(isUsers ? "change-machine" : "run", "the GnuPG keyring");
}

function gpg(args: Arguments, call: Call): void {
  const [output, [input]] = [args.value("--output"), args.operands];
  const beside = (extension: string) => output ?? (input && concat(input, args.has("--armor") ? ".asc" : extension));
  useKeyring(args, call);
  if (args.has("--decrypt")) decryptTo(output, call);
  else if (args.has("--encrypt")) encodeTo(input, beside(".gpg"), call);
  else if (args.has("--detach-sign")) encodeTo(undefined, beside(".sig"), call);
  else if (output) write(output, call);
  else if (input && !args.has("--list-keys", "--import", "--export-secret-keys", "--send-keys")) {
    // With no command, a file is decrypted next to itself.
    call.write(mapPath(input, (name) => name.replace(/\.(?:gpg|asc|pgp)$/, "")));
  }
}

export const encryption: Family = {
  "gpg gpg2": () =>
    program({
      inert: `-q -v -n --no-* --with-* --batch --yes --quiet --verbose --always-trust --expert --textmode -r= -u= -R= --recipient=
        --local-user= --default-key= --cipher-algo= --digest-algo= --compress-algo= --keyid-format= --keyring= --keyserver=
        --keyserver-options= --import-options= --export-options= --list-options= --passphrase= --passphrase-fd= --pinentry-mode=
        --status-fd= --command-fd= --trust-model=`,
      options: {
        "-o --output=": text,
        "-a --armor": flag,
        "--homedir=": text,
        "--passphrase-file=": load,
        "-d --decrypt": flag,
        "-e --encrypt -c --symmetric -s --sign --clearsign --clear-sign --dearmor --enarmor": flag,
        "-b --detach-sign": flag,
        "-k -K --list-keys --list-public-keys --list-secret-keys --list-sigs --list-packets --check-sigs --fingerprint --show-keys --verify --export --export-ssh-key --export-ownertrust --card-status":
          flag,
        "--import --import-ownertrust --recv-keys --recv-key --receive-keys --refresh-keys --gen-key --generate-key --full-gen-key --full-generate-key --quick-gen-key --quick-generate-key --quick-add-key --edit-key --sign-key --lsign-key --gen-revoke --passwd --delete-key --delete-keys --delete-secret-key --delete-secret-keys --delete-secret-and-public-key":
          flag,
        "--export-secret-keys --export-secret-key --export-secret-subkeys": flag,
        "--send-keys --send-key": "change-remote",
      },
      refine: gpg,
    }),

  gpgv: () => ({
    inert: "-q -v --quiet --verbose --keyring= --homedir= --status-fd=",
    options: { "-o --output=": write },
  }),

  "age rage": () =>
    program({
      inert: "-a -e -p --armor --encrypt --passphrase -i= -r= -R= --identity= --recipient= --recipients-file=",
      options: { "-d --decrypt": flag, "-o --output=": text },
      refine(args, call) {
        if (args.has("--decrypt")) decryptTo(args.value("--output"), call);
        else encodeTo(args.operands[0], args.value("--output"), call);
      },
    }),

  "age-keygen": () => ({ inert: "-y", options: { "-o --output=": write } }),

  mkcert: () =>
    program({
      singleDash: true,
      inert: "-client -ecdsa -pkcs12 -csr=",
      options: {
        "-install -uninstall": "change-machine",
        "-cert-file -key-file -p12-file=": write,
        "-CAROOT": flag,
      },
      refine(args, call) {
        if (args.operands.length > 0) call.act("run");
      },
    }),

  certbot: () =>
    loose({ always: "change-machine", subcommands: { certificates: "inspect" }, otherSubcommand: "change-machine" }),
};
