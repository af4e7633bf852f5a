import {
  type Call,
  edit,
  type Family,
  flag,
  isOneOf,
  load,
  loose,
  only,
  type Program,
  program,
  read,
  runOperands,
  strict,
  text,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { changeByVerb, changesUnless, showsOrSets, verbs } from "./shapes.ts";

const systemctl = (): Program =>
  verbs({
    looks: `status show cat is-active is-enabled is-failed is-system-running get-default list-units list-unit-files
      list-timers list-sockets list-jobs list-dependencies list-machines list-automounts list-paths`,
    inert: `-H= --host= -M= --machine= -t= --type= --state= -p= --property= -P= -n= --lines= -o= --output= -s= --signal=
      --root= --image= --job-mode= --kill-whom= --what= --preset-mode= --timestamp= --message=`,
    subcommands: { "show-environment": "show-secrets", "log-level log-target": showsOrSets() },
  });

/** `service NAME VERB` */
function service([name, verb]: readonly Value[], call: Call): void {
  const looks = verb ? isOneOf(verb, "status configtest") : name?.kind !== "unknown";
  if (!looks) changeByVerb(verb, call);
}

const launchctl = (): Program =>
  verbs({
    looks:
      "list print print-disabled print-cache blame version managername manageruid managerpid error getenv procinfo",
    subcommands: {
      limit: showsOrSets(1),
      export: "show-secrets",
      "asuser bsexec": program({
        stopAfter: 1,
        always: "change-machine",
        refine: ({ operands }, call) => runOperands({ operands: operands.slice(1) }, call),
      }),
    },
  });

const apache = (): Program =>
  program({
    inert: "-f= -d= -D= -C= -c= -e=",
    unlisted: "change-machine",
    options: { "-t -S -M -v -V -l -L -h": flag },
    refine(args, call) {
      const [verb] = args.operands;
      if (verb ? !isOneOf(verb, "configtest status fullstatus") : !args.has("-t")) changeByVerb(verb, call);
    },
  });

const caddy = (): Program =>
  verbs({
    looks: "version validate adapt list-modules build-info hash-password completion",
    inert: "-c= --config= -a= --adapter=",
    subcommands: {
      "run file-server reverse-proxy respond": loose({ options: { "--pidfile=": write }, always: "run" }),
      environ: "show-secrets",
      fmt: program({
        inert: "-d --diff",
        options: { "-w --overwrite": flag },
        refine(args, call) {
          for (const file of args.operands) (args.has("-w") ? edit : read)(file, call);
          if (args.has("-w") && args.operands.length === 0) call.write("Caddyfile", { mode: "edit" });
        },
      }),
    },
  });

const at = (): Program =>
  loose({
    inert: "-q= -t=",
    options: { "-l -c -V": flag, "-r -d": "change-machine", "-f=": text },
    refine(args, call) {
      if (args.has("-l", "-r")) return;
      call.act("change-machine");
      const file = args.value("-f");
      if (file) call.shellScript(file, { detached: true });
      else if (call.stdin.kind !== "terminal") call.shell(call.contents(call.stdin), { detached: true });
    },
  });

export const services: Family = {
  systemctl,
  "service rc-service invoke-rc.d": () => ({ parse: service }),
  "systemd-analyze": () =>
    verbs({ looks: "time blame critical-chain plot dot dump verify security calendar timespan cat-config unit-paths" }),
  loginctl: () =>
    verbs({
      looks: "list-sessions list-users list-seats session-status user-status show-session show-user",
      inert: "-p= --property=",
    }),
  "rc-status atq": () => only(),
  "rc-update initctl sv": () => verbs({ looks: "show list status check version" }),
  chkconfig: () => changesUnless("--list"),
  launchctl: () => strict("-w", launchctl()),
  supervisorctl: () =>
    verbs({
      looks: "status avail pid tail maintail version",
      inert: "-c= --configuration= -s= --serverurl= -u= --username= -p= --password=",
    }),
  "nginx openresty": () =>
    program({
      inert: "-q -p= -g= -e=",
      options: { "-t -T -v -V -h -?": flag, "-c=": load, "-s=": "change-machine" },
      refine(args, call) {
        if (!args.has("-t", "-s")) call.act("change-machine");
      },
    }),
  "apachectl apache2ctl httpd apache2": apache,
  caddy,
  haproxy: () => changesUnless("-c -v -vv", "-f= -V -q"),
  sshd: () => changesUnless("-t -T -V", "-f= -C="),
  "logger wall": () => loose({ help: "-h -V", always: "change-machine" }),
  crontab: () =>
    program({
      inert: "-u= -i",
      help: "-h -V",
      options: { "-l -T": flag, "-r -e": "change-machine" },
      refine(args, call) {
        if (args.given.length === 0 || (args.operands.some((file) => textOf(file) === "-") && !args.has("-r"))) {
          call.act("change-machine");
        }
      },
    }),
  "at batch": at,
  "reboot shutdown halt poweroff init telinit kexec rtcwake pm-suspend": () => only("change-machine"),
  "atrm cron crond anacron supervisord update-rc.d start-stop-daemon systemd-tmpfiles": () =>
    loose({ help: "-v", always: "change-machine" }),
  "a2enmod a2dismod a2ensite a2dissite a2enconf a2disconf": () => loose({ help: "-h", always: "change-machine" }),
  logrotate: () => changesUnless("-d --debug", "-v --verbose -f --force -s= --state="),
  "modprobe insmod rmmod depmod kextload kextunload": () =>
    changesUnless("-n --dry-run -c --showconfig -D --show-depends -V", "-v --verbose"),
  "dkms kmutil udevadm": () => verbs({ looks: "status showloaded info monitor" }),
  busctl: () => verbs({ looks: "list status tree introspect get-property monitor", inert: "-H= -M= --address=" }),
};
