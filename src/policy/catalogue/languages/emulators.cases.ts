import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "qemu-system-x86_64 -m 512 -cdrom a.iso -hda a.img -nographic -nic user,hostfwd=tcp::2222-:22": [
    "load a.iso",
    "edit a.img",
    "run",
  ],
  "qemu-system-i386 -snapshot -hda /opt/a.img -serial file:out.log -pidfile a.pid": [
    "load /opt/a.img",
    "write out.log",
    "write a.pid",
    "run",
  ],
  "qemu-system-aarch64 -drive file=/dev/sda,format=raw -drive file=b.img,readonly=on": [
    "edit /dev/sda",
    "load b.img",
    "run",
  ],
  "qemu-system-x86_64 -virtfs local,path=/etc,mount_tag=a -chardev file,id=a,path=a.log": [
    "edit -r /etc",
    "write a.log",
    "run",
  ],
  "qemu-system-arm -netdev tap,id=a": ["change-machine", "run"],
  "qemu-system-arm -semihosting": ["change-machine", "run"],
  "qemu-arm -L /usr/arm-linux-gnueabi -D trace.log ./a.out": ["write trace.log", "run"],
  "qemu-img info a.qcow2": ["load a.qcow2"],
  "qemu-img create -f qcow2 -b base.img -F raw a.qcow2 1G": ["load base.img", "write a.qcow2"],
  "qemu-img convert -O raw a.qcow2 /dev/sda": ["read a.qcow2", "write /dev/sda"],
  "qemu-img check -r all a.qcow2": ["edit a.qcow2"],
  "qemu-img snapshot -l a.qcow2": ["load a.qcow2"],
  "qemu-img snapshot -d old a.qcow2": ["edit a.qcow2"],
  "vvp -l sim.log sim.vvp -fst": ["write sim.log", "run"],
  "dtc -I dts -O dtb -o a.dtb -d a.d a.dts": ["read a.dts", "write a.dtb", "write a.d"],
  "wat2wasm a.wat -o a.wasm": ["read a.wat", "write a.wasm", "run"],
  "wasm2wat a.wasm": ["read a.wasm"],
  "lli a.ll": ["run"],
  "dtc --out ../other/a.dtb a.dts": ["read a.dts", "write ../other/a.dtb"],
};
