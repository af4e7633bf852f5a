/** The short message for an unexpected error. With `OMX_POLICY_DEBUG=1` it prints the stack too. */
export function reportFault(error: unknown): string {
  const { message, stack = message } = error instanceof Error ? error : new Error(String(error));
  // The message may quote a command, whose control characters must not reach the terminal.
  if (process.env.OMX_POLICY_DEBUG === "1") console.error(`omx-policy debug: ${stack.replace(/(?!\n)\p{C}/gu, "?")}`);
  return message;
}
