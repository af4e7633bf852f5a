import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "ld -o a a.o": ["run", "read a.o", "write a"],
  "ranlib a.a": ["edit a.a"],
  "objdump -d a.out": ["read a.out"],
  "ldd a.out": [],
  "strip a.out": ["edit a.out"],
  "strip -o b a.out": ["read a.out", "write b"],
  "objcopy -O binary a.elf a.bin": ["read a.elf", "write a.bin"],
  "patchelf --print-rpath a.out": ["load a.out"],
  "patchelf --set-rpath lib --shrink-rpath a.out": ["edit a.out"],
  "objcopy --dump-section .text=t.bin --add-section .a=a.bin a.out": ["write t.bin", "read a.bin", "edit a.out"],
  "ld.gold --dependency-file ../other/a.d a.o": ["read a.o", "run", "write ../other/a.d"],
  "dwarfdump --file-output=out.txt a.o": ["read a.o", "write out.txt"],
  "as -L -o ../other/a.o a.s": ["read a.s", "run", "write ../other/a.o"],
  "nasm -f elf64 -l a.lst a.asm": ["read a.asm", "run", "write a.lst"],
  "yasm -e -E errors.txt a.asm": ["read a.asm", "run", "write errors.txt"],
  "mold --run reboot": ["change-machine", "run"],
  "ld.lld --reproduce=/etc/r.tar a.o": ["run", "write /etc/r.tar", "read a.o"],
};
