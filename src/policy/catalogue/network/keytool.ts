import { type Family, flag, load, program, text } from "../core/index.ts";

export const keytool: Family = {
  keytool: () =>
    program({
      singleDash: true,
      help: "-help -h -?",
      inert: `-v -rfc -noprompt -trustcacerts -alias= -destalias= -srcalias= -keyalg= -keysize= -groupname= -sigalg= -dname= -startdate= -ext=
        -validity= -keypass= -storepass= -new= -storetype= -srcstoretype= -deststoretype= -srcstorepass= -deststorepass= -srckeypass= -destkeypass=`,
      options: {
        "-genkeypair -genkey -genseckey -importcert -import -importpass -importkeystore -delete -changealias -keypasswd -storepasswd":
          flag,
        "-exportcert -export -certreq -gencert": flag,
        "-list -printcert -printcertreq -printcrl -showinfo": flag,
        "-keystore -destkeystore=": text,
        "-cacerts": flag,
        "-file -outfile=": text,
        "-srckeystore -infile -jarfile=": load,
        "-sslserver=": (server, call) => call.request(server),
      },
      refine(args, call) {
        const [store, file] = [args.value("-keystore"), args.value("-file")];
        if (file && args.has("-exportcert")) call.write(file);
        else if (file) load(file, call);
        if (!args.has("-genkeypair")) {
          if (store) load(store, call);
        } else if (args.has("-cacerts")) call.act("change-machine", "the certificates that Java trusts");
        else call.write(store ?? call.home(".keystore"), { mode: "edit" });
      },
    }),
};
