/** A config file that cannot be used. The message starts with the file and line. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";

  constructor(
    readonly path: string,
    readonly line: number | undefined,
    cause: string,
  ) {
    super(`${path}${line === undefined ? "" : `:${line}`}: ${cause}`);
  }
}
