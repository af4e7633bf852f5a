/** Call it wherever an unexpected error is turned into a short message. With `OMX_POLICY_DEBUG=1` it prints the stack. */
export function debugFault(error: unknown): void {
  if (process.env.OMX_POLICY_DEBUG !== "1") return;
  const stack = (error instanceof Error && error.stack) || String(error);
  // The message may quote a command, whose control characters must not reach the terminal.
  console.error(`omx-policy debug: ${stack.replace(/(?!\n)\p{C}/gu, "?")}`);
}
