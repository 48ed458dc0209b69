import fs from "node:fs/promises";
import path from "node:path";
import lockfile from "proper-lockfile";
import type { Records } from "./records.js";

const EXTENSION = ".json";

/** A lock that a killed process left is taken over after five seconds, so wait longer than that. */
const LOCKING = {
  realpath: false,
  stale: 5000,
  retries: { retries: 200, minTimeout: 5, maxTimeout: 100, randomize: true },
};

/** One file for each record, in a folder that the first write makes. Readers need no lock. */
export function createFolderRecords(folder: string): Records {
  const fileOf = (key: string): string => path.join(folder, encodeURIComponent(key) + EXTENSION);
  return {
    read: (key) => readFile(fileOf(key)),
    async update(key, change) {
      const file = fileOf(key);
      const isNew = await fs.mkdir(folder, { recursive: true, mode: 0o700 });
      if (isNew) await flushFolder(path.dirname(folder));
      const lockLost = new AbortController();
      const onCompromised = (error: Error): void => lockLost.abort(error);
      const unlock = await lockfile.lock(file, { ...LOCKING, onCompromised });
      try {
        const before = await readFile(file);
        const after = change(before);
        lockLost.signal.throwIfAborted();
        if (after !== before) await replaceFile(file, after);
      } finally {
        await unlock();
      }
    },
    async keys() {
      const all = (await fs.readdir(folder).catch(ignoreMissing)) ?? [];
      const names = all.filter((name) => name.endsWith(EXTENSION));
      return names.map((name) => decodeURIComponent(path.basename(name, EXTENSION)));
    },
  };
}

function readFile(file: string): Promise<string | undefined> {
  return fs.readFile(file, "utf8").catch(ignoreMissing);
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
}

/**
 * A rename is atomic, so a reader or a crash meets the old text or the new. The draft's name is
 * fixed so that one left by a crash is deleted with its record, as it holds the same user's text.
 */
async function replaceFile(file: string, text: string | undefined): Promise<void> {
  const draft = `${file}.draft`;
  if (text === undefined) {
    await fs.rm(draft, { force: true });
    await fs.rm(file);
  } else {
    await fs.writeFile(draft, text, { mode: 0o600, flush: true });
    await fs.rename(draft, file);
  }
  await flushFolder(path.dirname(file));
}

/** Until its folder is flushed, a power cut can take back a rename. Windows has no such call. */
async function flushFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await fs.open(folder);
  await handle.sync().finally(() => handle.close());
}
