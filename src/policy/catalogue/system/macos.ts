import {
  edit,
  type Family,
  flag,
  isDash,
  isOneOf,
  load,
  loose,
  mayStartWith,
  only,
  type Program,
  program,
  read,
  strict,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { changesUnless, changingVerb, verbs } from "./shapes.ts";

const defaults = (): Program => ({
  singleDash: true,
  inert: "-currentHost -host=",
  subcommands: {
    "read read-type domains find help": "inspect",
    export: loose({ operands: [text, write] }),
    // A domain that is a path names a property list.
    "write delete rename import": {
      parse(argv, call) {
        const [domain] = argv;
        if (domain && mayStartWith(domain, "/") && call.isLocal(domain)) edit(domain, call);
        else call.act("change-machine");
      },
    },
  },
  otherSubcommand: changingVerb,
});

const plutil = (): Program =>
  program({
    singleDash: true,
    inert: `-lint -p -s -r -n -help -append -type= -expect= -bool= -integer= -float= -string= -date= -data= -xml= -json=
      -array -dictionary`,
    options: { "-convert -insert -replace -remove -create=": text, "-extract==": text, "-o=": write },
    refine(args, call) {
      const extraction = args.given.find(({ names }) => names.includes("-extract"));
      // Only the raw format goes to standard output by default: the others replace the file.
      const changes = args.has("-convert") || (extraction !== undefined && textOf(extraction.second) !== "raw");
      for (const file of args.operands) (changes && !args.has("-o") ? edit : read)(file, call);
    },
  });

const plistBuddy = (): Program =>
  program({
    inert: "-x -h",
    options: { "-c=": text },
    refine(args, call) {
      const prints = args.has("-c") && args.values("-c").every((command) => /^print\b/i.test(textOf(command) ?? ""));
      for (const file of args.operands) (prints ? read : edit)(file, call);
    },
  });

const codesign = (): Program =>
  program({
    inert: `-d --display -v --verify --verbose=? --deep --strict=? -f --force -o= --options= --timestamp=? -i=
      --identifier= -r=? --requirements=? -R= --keychain= --preserve-metadata= --xml -a= --architecture= --dryrun
      --generate-entitlement-der`,
    options: { "-s --sign=": text, "--remove-signature": flag, "--entitlements=": text },
    refine(args, call) {
      const signs = args.has("-s", "--remove-signature");
      if (signs) for (const bundle of args.operands) writeTree(bundle, call);
      // When displaying, the entitlements are written to this file.
      const entitlements = args.value("--entitlements");
      if (entitlements && !isDash(entitlements) && !isOneOf(entitlements, ":-")) {
        (signs ? read : write)(entitlements, call);
      }
    },
  });

export const macos: Family = {
  defaults: () => strict("-g -globalDomain -app=", defaults()),
  plutil,
  PlistBuddy: plistBuddy,
  codesign,
  spctl: () => changesUnless("-a --assess --status --list", "-v --verbose=? -t= --type= --context= --raw"),
  "csrutil fdesetup": () => strict("-verbose -extended", verbs({ looks: "status list isactive" })),
  pmset: () => changesUnless("-g"),
  scutil: () => changesUnless("--get --dns --proxy --nwi -r"),
  systemsetup: () => changesUnless("-get* -list*"),
  nvram: () =>
    program({
      inert: "-p -x",
      options: { "-c -d -f": "change-machine" },
      refine({ operands }, call) {
        if (operands.some((variable) => textOf(variable)?.includes("=") ?? true)) call.act("change-machine");
      },
    }),
  mdutil: () => changesUnless("-s", "-a -v"),
  dscacheutil: () => changesUnless("-q -statistics -configuration", "-a="),
  "tccutil purge bless": () => only("change-machine"),
  profiles: () =>
    program({
      singleDash: true,
      inert: "-type= -user= -all -verbose",
      refine({ operands: [verb] }, call) {
        if (!isOneOf(verb, "status list show version")) call.act("change-machine");
      },
    }),
  lipo: () => ({
    singleDash: true,
    inert: "-info -detailed_info -archs -create -thin= -extract= -remove= -verify_arch= -arch=",
    options: { "-o -output=": write },
    operands: [load],
  }),
};
