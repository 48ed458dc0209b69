import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Logger } from "pino";
import { SettingsError } from "../../common/settings.js";
import { takeLock } from "./folder-lock.js";

const RESTART_DELAY_MS = 500;

/**
 * Redis outlives a parent that is killed, so a shell runs it and watches standard input, which
 * the kernel closes when the parent dies. The first argument is a folder to remove after that.
 */
const SUPERVISOR = `
  sockets=$1; shift
  mkdir -p -m 700 "$sockets"
  exec 3<&0
  "$@" & redis=$!
  { read -r _ <&3; rm -rf "$sockets"; kill "$redis"; } >/dev/null 2>&1 & watcher=$!
  wait "$redis"
  kill "$watcher" 2>/dev/null`;

export interface PrivateRedis {
  readonly socket: string;
  stop(): Promise<void>;
}

export function isRedisInstalled(): boolean {
  return spawnSync("sh", ["-c", "command -v redis-server"]).status === 0;
}

/** Runs a Redis that only this user can reach. Null if another process has one in that folder. */
export async function startPrivateRedis(folder: string, log: Logger): Promise<PrivateRedis | null> {
  // A socket's path holds about 100 bytes, which the data folder's alone may exceed.
  const sockets = fs.mkdtempSync(path.join(os.tmpdir(), "dice-odds-"));
  const unlock = await takeLock(path.join(folder, "redis.lock"), path.join(sockets, "lock"));
  if (!unlock) {
    fs.rmSync(sockets, { recursive: true });
    return null;
  }

  const server = new RedisProcess(folder, sockets, log);
  const stop = async (): Promise<void> => {
    await server.stop();
    unlock();
    fs.rmSync(sockets, { recursive: true, force: true });
  };
  try {
    await server.start();
  } catch (error) {
    await stop();
    throw error;
  }
  return { socket: server.socket, stop };
}

class RedisProcess {
  readonly socket: string;
  private readonly arguments: string[];
  private readonly log: Logger;
  private child: ChildProcessWithoutNullStreams | null = null;
  private closed: Promise<void> = Promise.resolve();
  private lastWords = "";
  private restart: NodeJS.Timeout | undefined;
  private wanted = false;

  constructor(folder: string, sockets: string, log: Logger) {
    this.socket = path.join(sockets, "redis");
    this.log = log;
    const options = {
      port: "0",
      unixsocket: this.socket,
      dir: folder,
      appendonly: "yes",
      save: "",
    };
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
    this.arguments = ["-c", SUPERVISOR, "sh", sockets, "redis-server", ...flags];
  }

  async start(): Promise<void> {
    const { stdout } = this.launch();
    // Its socket opens before its data is read, so only its log tells that it is ready.
    const ready = new Promise<boolean>((resolve) => {
      stdout.on("data", (text: string) => /ready to accept/i.test(text) && resolve(true));
    });
    if (!(await Promise.race([ready, this.closed]))) {
      throw new SettingsError(`redis-server did not start in DATA_DIR: ${this.lastWords}`);
    }
    this.wanted = true;
  }

  async stop(): Promise<void> {
    this.wanted = false;
    clearTimeout(this.restart);
    this.child?.stdin.end();
    await this.closed;
  }

  private launch(): ChildProcessWithoutNullStreams {
    // Detached, so that Ctrl-C does not stop Redis before the worker has finished with it.
    const child = spawn("sh", this.arguments, { detached: true, env: { PATH: process.env.PATH } });
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        this.lastWords = text.trim().split("\n").at(-1) ?? "";
      });
    }
    this.child = child;
    this.closed = new Promise((resolve) => {
      child.once("close", () => {
        this.child = null;
        if (this.wanted) this.relaunch();
        resolve();
      });
    });
    return child;
  }

  private relaunch(): void {
    this.log.error({ lastWords: this.lastWords }, "The private Redis stopped. Starting it again");
    this.restart = setTimeout(() => this.launch(), RESTART_DELAY_MS);
  }
}
