import { counted } from "../log/index.ts";

const QUIET_MS = 1000;
const CLEAR_LINE = "\r\x1b[K";

/** Says how far a long replay has come, on standard error: in place on a terminal, else a line now and then. */
export class Progress {
  private due = Date.now() + QUIET_MS;
  private isShown = false;

  constructor(private readonly totalBytes: number) {}

  update(commands: number, bytes: number): void {
    if (Date.now() < this.due) return;
    const { isTTY } = process.stderr;
    const share = bytes <= this.totalBytes ? ` (${Math.floor((100 * bytes) / this.totalBytes)}% read)` : "";
    const text = `Judged ${counted(commands, "call")}${share}`;
    process.stderr.write(isTTY ? CLEAR_LINE + text : `${text}\n`);
    this.isShown = isTTY;
    this.due = Date.now() + (isTTY ? 100 : 5000);
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE);
    this.isShown = false;
  }
}
