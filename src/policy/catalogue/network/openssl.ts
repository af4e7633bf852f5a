import {
  type Action,
  type Arguments,
  type Call,
  codeFile,
  type Family,
  flag,
  isDash,
  load,
  loose,
  type Program,
  read,
  text,
  withValue,
  write,
  writeTree,
} from "../core/index.ts";
import { converse } from "./sockets.ts";

const SHARED_INERT = `-config= -days= -subj= -addext= -extfile= -extensions= -inform= -outform= -keyform= -passin= -passout= -pass= -password=
  -CA= -CAkey= -CAfile= -CApath= -cert= -certfile= -key= -inkey= -signkey= -untrusted= -newkey= -pkeyopt= -algorithm= -name=
  -set_serial= -servername= -checkend= -ext= -k= -K= -iv= -iter= -md= -kfile= -hmac= -sign= -signature=`;

const OPTIONS = {
  "-in=": text,
  "-out=": text,
  "-keyout -writerand -CAserial -sess_out -keylogfile=": write,
  "-noout": flag,
  "-text": flag,
  "-pubout -RSAPublicKey_out": flag,
  "-pubin -nokeys": flag,
  "-engine -provider-path=": codeFile,
};

// Each cipher and digest is an option of its own, and none of them takes a path.
const subcommand = (refine: (args: Arguments, call: Call) => void): Program =>
  loose({ singleDash: true, inert: SHARED_INERT, options: OPTIONS, refine });

function writeOutput(args: Arguments, call: Call): void {
  for (const path of args.values("-out")) write(path, call);
}

/** Prints what is public about its input: a certificate, a request, a digest. */
const describes = (): Program =>
  subcommand((args, call) => {
    for (const path of args.values("-in")) load(path, call);
    writeOutput(args, call);
  });

/** Passes its input on in another form. */
function convert(args: Arguments, call: Call): void {
  const [input, output] = [args.value("-in"), args.value("-out")];
  if (input && output && !isDash(output)) {
    call.copy(input, output);
    return;
  }
  if (input) read(input, call);
  if (output && !isDash(output)) call.save(output, call.stdin);
}

/** A private key stays unseen if only its public half, or nothing, is printed. */
const keyTool = (): Program =>
  subcommand((args, call) => {
    const isPrivate = !args.has("-pubin") && (args.has("-text") || !args.has("-noout", "-pubout"));
    if (isPrivate) {
      convert(args, call);
      return;
    }
    for (const path of args.values("-in")) load(path, call);
    writeOutput(args, call);
  });

const writesWith = (outputs: string, always?: Action): Program =>
  loose({ singleDash: true, options: withValue(outputs, write), always });

export const openssl: Family = {
  openssl: () => ({
    subcommands: {
      "version list help ciphers errstr info prime speed passwd": writesWith("-writerand="),
      "x509 req crl verify pkcs7 crl2pkcs7 ts genrsa genpkey gendsa ecparam dhparam dsaparam rand": describes(),
      "dgst sha1 sha256 sha384 sha512 md5": { ...describes(), inert: `${SHARED_INERT} -verify=` },
      "rsa ec dsa pkey pkcs8 pkcs12": keyTool(),
      ca: { ...subcommand(writeOutput), options: { ...OPTIONS, "-outdir=": writeTree }, always: "run" },
      "s_client s_time": loose({
        singleDash: true,
        inert: `${SHARED_INERT} -verify= -starttls= -alpn= -cipher= -ciphersuites= -proxy=`,
        options: { "-connect -host=": converse, "-sess_out -keylogfile -msgfile -writerand=": write },
        operands: [converse],
      }),
      ocsp: writesWith("-out -reqout -respout=", "fetch"),
      s_server: writesWith("-keylogfile -msgfile -writerand=", "run"),
    },
    // `enc`, `base64`, `smime`, `asn1parse` and every cipher's name.
    otherSubcommand: subcommand(convert),
  }),
};
