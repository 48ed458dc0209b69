import { Session } from "node:inspector/promises";

/**
 * Gives back the memory that loading and warming up took. V8 shrinks its heap only in the kind of
 * collection that the inspector asks for, not in that of `gc()`. The session opens no port.
 */
export async function releaseMemory(): Promise<void> {
  const session = new Session();
  session.connect();
  // The collection is a task of V8's, which does not by itself keep Node's event loop turning.
  const keepAlive = setInterval(() => {}, 5);
  await session.post("HeapProfiler.collectGarbage");
  clearInterval(keepAlive);
  session.disconnect();
}
