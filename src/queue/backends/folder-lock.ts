import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";

/**
 * Takes a lock that cannot outlive this process, however it ends: `link` points at a socket on
 * which we listen, so a link that nobody answers is stale. Returns the function that frees it,
 * or null if another process holds it.
 */
export async function takeLock(link: string, socket: string): Promise<(() => void) | null> {
  const server = net.createServer((caller) => caller.destroy()).unref();
  await once(server.listen(socket), "listening");

  const holder = holderOf(link);
  // Read again, as another process may have replaced a stale link while we were calling it.
  const isStale = holder && !(await isListening(holder)) && holder === holderOf(link);
  if (isStale) fs.rmSync(link, { force: true });
  try {
    fs.symlinkSync(socket, link);
  } catch (error) {
    server.close();
    if (error instanceof Error && "code" in error && error.code === "EEXIST") return null;
    throw error;
  }
  return () => {
    fs.rmSync(link, { force: true });
    server.close();
  };
}

function holderOf(link: string): string | undefined {
  return fs.lstatSync(link, { throwIfNoEntry: false }) && fs.readlinkSync(link);
}

async function isListening(socket: string): Promise<boolean> {
  const connection = net.connect(socket);
  try {
    await once(connection, "connect");
    return true;
  } catch {
    return false;
  } finally {
    connection.destroy();
  }
}
