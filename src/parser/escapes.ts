/** The control characters that bash, PowerShell, Python and JavaScript all write with an escaped letter. */
export const CONTROLS: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
