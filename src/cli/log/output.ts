import { printJson } from "../terminal.ts";

const ROWS_PER_WAIT = 100;

/** Prints any number of rows, as text or as JSON Lines. */
export class Output {
  rows = 0;
  private readonly reader = new AbortController();
  /** Aborts when the reader has left, as `head` does. */
  readonly closed = this.reader.signal;

  constructor(private readonly json = false) {
    process.stdout.once("error", () => this.reader.abort());
  }

  async print<Row>(row: Row, asText: (row: Row) => string): Promise<void> {
    if (this.json) printJson(row);
    else process.stdout.write(asText(row));
    // Waits for a slow reader, so that rows do not pile up in memory.
    if (++this.rows % ROWS_PER_WAIT === 0) await new Promise((resolve) => process.stdout.write("", resolve));
  }
}
