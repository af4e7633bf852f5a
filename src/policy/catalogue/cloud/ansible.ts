import {
  type Arguments,
  type Call,
  edit,
  type Family,
  flag,
  known,
  loose,
  only,
  strict,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";

const CONNECTION = `-i= --inventory= -l= --limit= -u= --user= -c= --connection= -e= --extra-vars= -f= --forks= -T= --timeout=
  --private-key= --key-file= --become-user= --become-method= --vault-id= --vault-password-file= -M= --module-path=`;

const READING_MODULE = /^(?:ansible\.builtin\.)?(?:ping|setup|gather_facts|stat|find|service_facts|package_facts)$/;
const COMMAND_MODULE = /^(?:ansible\.builtin\.)?(?:command|shell|raw)$/;

function adHoc(args: Arguments<"-m" | "-a" | "-b" | "--list-hosts">, call: Call): void {
  const module = textOf(args.value("-m") ?? known("command")) ?? "";
  const code = args.value("-a");
  if (args.has("--list-hosts")) return;
  if (code && COMMAND_MODULE.test(module) && !args.has("-b")) {
    call.elsewhere(call.name, "change-remote", (inner) => inner.shell(code));
  } else call.act(READING_MODULE.test(module) ? "fetch" : "change-remote");
}

const VAULT_OPTIONS =
  "--vault-id= --vault-password-file= --vault-pass-file= --encrypt-vault-id= --new-vault-password-file=";

export const ansible: Family = {
  ansible: () =>
    loose({
      inert: CONNECTION,
      options: {
        "-m --module-name=": text,
        "-a --args=": text,
        "-b --become": flag,
        "--list-hosts": flag,
        "-t --tree=": writeTree,
      },
      refine: adHoc,
    }),
  "ansible-playbook": () =>
    loose({
      inert: `${CONNECTION} -t= --tags= --skip-tags= --start-at-task=`,
      options: { "--syntax-check": flag, "--list-hosts --list-tasks --list-tags": flag, "-C --check": flag },
      refine(args, call) {
        if (args.has("--syntax-check")) call.act("verify");
        // Check mode still runs the playbook's lookups and plugins.
        else if (!args.has("--list-tasks")) call.act(args.has("--check") ? "run" : "change-remote");
      },
    }),
  "ansible-pull ansible-console": () => only("change-remote"),
  "ansible-inventory": () => loose({ options: { "--output=": write }, always: "fetch" }),
  "ansible-doc ansible-config": () => only(),
  "ansible-lint": () =>
    loose({
      options: {
        "--fix --write --generate-ignore=?": flag,
        "-L --list-rules -T --list-tags": flag,
        "--sarif-file=": write,
      },
      refine(args, call) {
        if (args.has("--fix")) writeTree(known("."), call);
        else if (!args.has("-L")) call.act("verify");
      },
    }),
  "ansible-galaxy": () => ({
    inert: "-v --verbose",
    commands: {
      "list|info|search, role|collection list|info|search|verify": "fetch",
      "install, role|collection install|download": loose({
        options: { "-p --roles-path --collections-path=": writeTree },
        always: "install",
      }),
      "init, role|collection init|build": loose({
        options: { "--init-path --output-path=": writeTree },
        always: "run",
      }),
      "remove, role remove": "change-machine",
    },
    otherSubcommand: "change-remote",
  }),
  "ansible-vault": () => ({
    inert: `${VAULT_OPTIONS} -v --verbose`,
    commands: {
      "view|decrypt|edit": "show-secrets",
      "encrypt|create|rekey": loose({ options: { "--output=": write }, operands: [edit] }),
      encrypt_string: loose({ options: { "--output=": write } }),
    },
    otherSubcommand: "unknown-program",
  }),
  molecule: () =>
    strict("-s= -f= --scenario-name= --format= --driver-name=", {
      inert: "--debug",
      commands: { "list|matrix|drivers": "inspect", "syntax|lint": "verify", init: "run" },
      otherSubcommand: "change-machine",
    }),
};
