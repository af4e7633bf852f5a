import {
  codeFile,
  display,
  dropPrefix,
  edit,
  type Family,
  flag,
  known,
  load,
  type Program,
  prefixOf,
  program,
  type Role,
  read,
  splitAt,
  text,
  textOf,
  UNKNOWN,
  withValue,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { compiler, printer } from "../toolchain/index.ts";

const forTargets = (start: string): string =>
  wordsOf("x86_64 i386 aarch64 arm riscv32 riscv64 mips mipsel mips64 mips64el ppc ppc64 s390x m68k sparc")
    .map((target) => start + target)
    .join(" ");

/** Gives the role the value of these keys in a list such as `file=disk.img,format=raw`. */
const settings =
  (keys: string, role: Role): Role =>
  (list, call) => {
    if (list.kind === "unknown") role(UNKNOWN, call);
    else
      for (const setting of display(list).split(",")) {
        const [key = "", value] = splitAt(known(setting), "=") ?? [];
        if (value && wordsOf(keys).includes(key)) role(value, call);
      }
  };

const drive: Role = (list, call) =>
  settings("file file.filename filename", /\b(?:snapshot|read-?only)=on|media=cdrom/.test(display(list)) ? load : edit)(
    list,
    call,
  );

/** `file:PATH`, `unix:PATH,server` or the name of a backend. */
const characterDevice: Role = (device, call) => {
  const start = /^(?:file|pipe|unix):|^(?=\/)/.exec(prefixOf(device))?.[0];
  if (start !== undefined)
    write(textOf(device)?.slice(start.length).split(",").map(known)[0] ?? dropPrefix(device, start.length), call);
};

/** Only user-mode networking leaves the host's own network and programs alone. */
const network: Role = (backend, call) => {
  if (!/^(?:user|nic|none)\b/.test(prefixOf(backend)) || /\bsmb=|-cmd:/.test(display(backend)))
    call.act("change-machine");
};

const machineEmulator = (): Program =>
  program({
    singleDash: true,
    help: "-version -help -h",
    inert: `-m= -M= -machine= -cpu= -smp= -accel= -enable-kvm -boot= -name= -append= -nographic -display= -vga= -vnc= -k= -rtc=
      -device= -usb -usbdevice= -audiodev= -no-* -nodefaults -daemonize -s -S -gdb= -d= -icount= -global= -mon= -uuid= -L= -loadvm=`,
    options: {
      "-hda -hdb -hdc -hdd -fda -fdb -sd -pflash -mtdblock=": text,
      "-snapshot": flag,
      "-drive -blockdev=": drive,
      "-cdrom -kernel -initrd -bios -dtb=": load,
      "-serial -parallel -monitor -qmp=": characterDevice,
      "-chardev=": settings("path logfile", write),
      "-virtfs -fsdev=": settings("path", writeTree),
      "-net -netdev -nic=": network,
      "-D -pidfile=": write,
      "-semihosting": "change-machine",
    },
    refine(args, call) {
      for (const disk of [...args.values("-hda"), ...args.operands]) (args.has("-snapshot") ? load : edit)(disk, call);
      call.act("run");
    },
  });

const IMAGE_OPTIONS =
  "-f= -F= -O= -o= -t= -T= -S= -m= -p -q -c -u -U -W --output= --backing-chain --shrink --preallocation=";

function diskImages(): Program {
  const withOperands = (...operands: Role[]) =>
    program({ inert: IMAGE_OPTIONS, options: { "-b -B=": load }, operands });
  const changesWith = (key: string) =>
    program<string>({
      inert: `${IMAGE_OPTIONS} -l`,
      options: withValue(key, text),
      refine(args, call) {
        for (const image of args.operands) (args.given.length > 0 ? edit : load)(image, call);
      },
    });
  return {
    subcommands: {
      "info map measure compare": withOperands(load),
      create: withOperands(write, text),
      "resize amend rebase": withOperands(edit, text),
      check: changesWith("-r"),
      snapshot: changesWith("-a -c -d"),
      convert: program({
        inert: IMAGE_OPTIONS,
        refine({ operands }, call) {
          for (const image of operands.slice(0, -1)) read(image, call);
          for (const image of operands.slice(-1)) write(image, call);
        },
      }),
    },
  };
}

export const emulators: Family = {
  [`${forTargets("qemu-system-")} qemu-kvm`]: machineEmulator,
  [forTargets("qemu-")]: () =>
    program({
      singleDash: true,
      help: "-version -h",
      inert: "-L= -cpu= -g= -d= -s= -strace",
      options: { "-D=": write },
      stopAfter: 1,
      refine: ({ operands }, call) => call.run(operands),
    }),
  "qemu-img": diskImages,
  vvp: () => ({
    inert: "-i -n -N -s -v",
    help: "-V",
    options: { "-l=": write },
    stopAfter: 1,
    operands: [codeFile, text],
  }),
  dtc: () =>
    printer({
      inert: "-I= -O= -q -f -s -@ -i= -p= -S= -R= -b= -H=",
      outputs: `-o= -d=
        --out= --out-dependency=`,
      help: "-v -h",
    }),
  "wat2wasm llvm-as llvm-dis flang flang-new": () =>
    compiler({ inert: "-v -c -g -O* --enable-*", outputs: "-o= --output=" }),
  "wasm2wat wasm-objdump wasm-decompile wasm-validate": () =>
    printer({ inert: "-v -d -x -s -h -f --enable-* --no-*", outputs: "-o= --output=" }),
  "lli wasm-interp": () => ({
    inert: "-O* --run-all-exports --host-print --enable-* -v --verbose --color",
    stopAfter: 1,
    operands: [codeFile, text],
  }),
};
