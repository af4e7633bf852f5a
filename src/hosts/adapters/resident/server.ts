import { renameSync, rmSync, statSync } from "node:fs";
import type { Socket } from "node:net";
import { basename, dirname } from "node:path";
import type { HookAnswer, HookContext } from "../hooks/index.ts";
import { isPrivate } from "./folder.ts";
import { decodeRequest, encodeAnswer } from "./protocol.ts";
import { startWatchdog } from "./watchdog.ts";

const IDLE_SECONDS = 15 * 60;
const WATCH_MS = 1000;
/** By then its client has long decided without it. */
const STUCK_MS = 10_000;

type Answerer = (host: string, event: string, context: HookContext) => Promise<HookAnswer>;

function identityOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.ctimeMs}`;
}

/**
 * Answers hooks until it has been idle, another has taken its socket, or `entry` has been replaced by another version.
 * It keeps nothing between requests that a hook in its own process would not work out the same.
 */
export function serve(socketPath: string, entry: string, answer: Answerer, idleSeconds = IDLE_SECONDS): void {
  if (!isPrivate(dirname(socketPath))) throw new Error(`${dirname(socketPath)} is not private to this user.`);
  process.chdir(dirname(socketPath));
  const [socket, draft] = [basename(socketPath), `./${process.pid}.new`];
  const version = identityOf(entry);
  let own: string | undefined;
  let lastUsed = performance.now();

  const showLife = startWatchdog(STUCK_MS);

  function stopIfDone(): void {
    showLife();
    const isOurs = identityOf(socket) === own;
    if (isOurs && identityOf(entry) === version && performance.now() - lastUsed < idleSeconds * 1000) return;
    if (isOurs) rmSync(socket, { force: true });
    // A hook whose request goes unanswered decides for itself.
    process.exit(0);
  }

  function accept(connection: Socket): void {
    const chunks: Buffer[] = [];
    connection.on("data", (chunk) => chunks.push(chunk));
    connection.on("error", () => connection.destroy());
    connection.on("end", async () => {
      lastUsed = performance.now();
      stopIfDone();
      const request = decodeRequest(Buffer.concat(chunks).toString());
      connection.end(
        request ? encodeAnswer(await answer(request.host, request.event, { ...request, isWatched: true })) : "",
      );
    });
  }

  rmSync(draft, { force: true });
  process
    .getBuiltinModule("node:net")
    .createServer({ allowHalfOpen: true }, accept)
    .listen(draft, () => {
      // Renaming takes over from one that is dead or stuck, with no moment in which there is no socket.
      renameSync(draft, socket);
      own = identityOf(socket);
      setInterval(stopIfDone, WATCH_MS);
    });
}
