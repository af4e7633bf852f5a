// The format is in gitformat-pack(5).
import { check, MAX_OBJECT_BYTES, once, type Reader } from "../reader.ts";
import { Cursor, firstNotBefore } from "./cursor.ts";

export interface GitObject {
  readonly type: string;
  readonly bytes: Buffer;
}

const TYPES = [undefined, "commit", "tree", "blob", "tag"];
const [OFFSET_DELTA, ID_DELTA] = [6, 7];
const INDEX_SIGNATURE = "ff744f6300000002";
const IDS_START = 8 + 256 * 4;
/** Git makes no longer chain, so a longer one is a loop. */
const MAX_DELTAS = 4095;

function applyDelta(reader: Reader, base: Buffer, delta: Buffer): Buffer {
  const cursor = new Cursor(delta);
  const [baseSize, size] = [cursor.size(), cursor.size()];
  check(baseSize === base.length && size <= MAX_OBJECT_BYTES, "a delta has the wrong size");
  reader.spend(size / 1024 + delta.length / 16);
  const result = Buffer.allocUnsafe(size);
  let written = 0;
  while (!cursor.isDone) {
    const code = cursor.byte();
    const part = (bit: number, scale: number) => (code & bit ? cursor.byte() * scale : 0);
    let piece: Buffer;
    if (code < 128) piece = cursor.take(code);
    else {
      const start = part(1, 1) + part(2, 2 ** 8) + part(4, 2 ** 16) + part(8, 2 ** 24);
      piece = new Cursor(base, start).take(part(16, 1) + part(32, 2 ** 8) + part(64, 2 ** 16) || 2 ** 16);
    }
    check(code !== 0 && piece.copy(result, written) === piece.length, "a delta is damaged");
    written += piece.length;
  }
  check(written === size, "a delta is damaged");
  return result;
}

/** One pack and its index, of which only the needed parts are read. */
export class Pack {
  constructor(
    private readonly reader: Reader,
    /** Without `.pack` or `.idx`. */
    private readonly stem: string,
    private readonly idBytes: number,
  ) {}

  private indexPart(start: number, length: number): Buffer {
    return new Cursor(this.reader.range(`${this.stem}.idx`, start, length)).take(length);
  }

  private readonly counts = once(() => {
    const header = this.indexPart(0, IDS_START);
    check(header.toString("hex", 0, 8) === INDEX_SIGNATURE, "a pack's index has an unknown version");
    return header.subarray(8);
  });

  private countUpTo(firstByte: number): number {
    return firstByte < 0 ? 0 : this.counts().readUInt32BE(4 * firstByte);
  }

  /** The first two objects whose ids start with these digits, which is enough to tell whether they name just one. */
  find(digits: string): { readonly id: string; readonly position: number }[] {
    const firstByte = Number.parseInt(digits.slice(0, 2), 16);
    const [start, end] = [this.countUpTo(firstByte - 1), this.countUpTo(firstByte)];
    if (end <= start) return [];
    const ids = this.indexPart(IDS_START + start * this.idBytes, (end - start) * this.idBytes);
    const idAt = (position: number) =>
      ids.toString("hex", (position - start) * this.idBytes, (position - start + 1) * this.idBytes);
    const first = firstNotBefore(start, end, (position) => idAt(position) < digits);
    return [first, first + 1]
      .map((position) => ({ id: idAt(position), position }))
      .filter(({ id }) => id.startsWith(digits));
  }

  private offsetOf(id: string): number | undefined {
    const [found] = this.find(id);
    if (!found) return undefined;
    const count = this.countUpTo(255);
    const offsets = IDS_START + count * (this.idBytes + 4);
    const offset = this.indexPart(offsets + 4 * found.position, 4).readUInt32BE();
    if (offset < 2 ** 31) return offset;
    return Number(this.indexPart(offsets + 4 * count + 8 * (offset - 2 ** 31), 8).readBigUInt64BE());
  }

  private storedAt(offset: number): { type: number; bytes: Buffer; base: number | undefined } {
    const path = `${this.stem}.pack`;
    const header = new Cursor(this.reader.range(path, offset, 64));
    const first = header.byte();
    const [type, size] = [(first >> 4) & 7, (first & 15) + (first < 128 ? 0 : 16 * header.size())];
    check(size <= MAX_OBJECT_BYTES, "an object is too large");
    let base: number | undefined;
    if (type === OFFSET_DELTA) base = offset - header.offset();
    else if (type === ID_DELTA) base = this.offsetOf(header.take(this.idBytes).toString("hex"));
    // The compressed length is not stored, but deflating makes nothing much longer.
    const bytes = this.reader.inflate(this.reader.range(path, offset + header.at, Math.ceil(size * 1.2) + 128));
    check(bytes.length === size && (base ?? 1) > 0, "a pack is damaged");
    return { type, bytes, base };
  }

  read(id: string): GitObject | undefined {
    const offset = this.offsetOf(id);
    if (offset === undefined) return undefined;
    const deltas: Buffer[] = [];
    let stored = this.storedAt(offset);
    while (stored.base !== undefined) {
      check(deltas.push(stored.bytes) <= MAX_DELTAS, "deltas form a loop");
      stored = this.storedAt(stored.base);
    }
    const type = TYPES[stored.type];
    check(type, "a pack is damaged");
    return { type, bytes: deltas.reduceRight((base, delta) => applyDelta(this.reader, base, delta), stored.bytes) };
  }
}
