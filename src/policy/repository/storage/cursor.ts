import { check } from "../reader.ts";

/** Reads git's binary formats from left to right. */
export class Cursor {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    check(byte !== undefined, "a file ends early");
    return byte;
  }

  /** An unsigned number, high byte first. */
  number(length: number): number {
    this.at += length;
    return this.bytes.readUIntBE(this.at - length, length);
  }

  take(length: number): Buffer {
    this.at += length;
    check(this.at <= this.bytes.length, "a file ends early");
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** The text before the next `end`, which is skipped. */
  textUntil(end: number): string {
    const start = this.at;
    this.at = this.bytes.indexOf(end, start) + 1;
    check(this.at > 0, "a file ends early");
    return this.bytes.toString("utf8", start, this.at - 1);
  }

  /** The "size encoding" of gitformat-pack(5). */
  size(): number {
    for (let size = 0, scale = 1; scale < 2 ** 49; scale *= 128) {
      const byte = this.byte();
      size += (byte & 127) * scale;
      if (byte < 128) return size;
    }
    check(false, "a number is too large");
  }

  /** Its "offset encoding", which the index and reftables use too. */
  offset(): number {
    for (let offset = -1; offset < 2 ** 45; ) {
      const byte = this.byte();
      offset = (offset + 1) * 128 + (byte & 127);
      if (byte < 128) return offset;
    }
    check(false, "a number is too large");
  }
}

/** The first number from `start` up to `end` that is not before the target. */
export function firstNotBefore(start: number, end: number, isBefore: (position: number) => boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
