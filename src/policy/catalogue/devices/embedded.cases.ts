import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "pio run -d src -e esp32 -t upload": ["run"],
  "pio run -t erase": ["change-machine", "run"],
  "pio test --json-output-path a.json": ["run", "write a.json"],
  "pio pkg install -g -t tool": ["change-machine"],
  "idf.py -C src -B out build flash": ["edit -r src/out", "run"],
  "idf.py erase-flash": ["change-machine"],
  "esptool --port /dev/ttyUSB0 read_flash 0 0x400000 backup.bin": ["write backup.bin"],
  "esptool.py merge_bin -o all.bin 0 a.bin": ["run", "write all.bin"],
  "esptool write-flash 0 a.bin": ["change-machine"],
  "esphome config node.yaml --show-secrets": ["load node.yaml", "show-secrets"],
  "esphome compile node.yaml": ["run"],
  "arduino-cli compile -b arduino:avr:uno --output-dir out": ["edit -r out", "run"],
  "west flash -d out --erase": ["change-machine", "edit -r out", "run"],
};
