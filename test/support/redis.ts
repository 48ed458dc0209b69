import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Redis } from "ioredis";
import { isRedisInstalled } from "../../src/queue/backends/private-redis.js";
import { freePort, until } from "./waiting.js";

const installed = isRedisInstalled();

/** For `describe.skipIf`. Under CI nothing is skipped, so a missing Redis fails the tests. */
export const noRedis = !installed && process.env.CI !== "true";
if (noRedis) console.warn("redis-server is not installed: skipping the tests that need it.");

export const canLimitFiles = spawnSync("prlimit", ["--version"]).status === 0;

/** A real Redis on loopback, which keeps its data and its port over a restart. */
export class TestRedis {
  static async create() {
    if (!installed) throw new Error("redis-server is not installed");
    return new TestRedis(await freePort());
  }

  static async start(...options) {
    const redis = await TestRedis.create();
    await redis.start(...options);
    return redis;
  }

  folder = fs.mkdtempSync(path.join(os.tmpdir(), "dice-odds-test-"));
  port;
  url;
  child;

  constructor(port) {
    this.port = port;
    this.url = `redis://127.0.0.1:${port}`;
  }

  async start(...options) {
    const place = ["--bind", "127.0.0.1", "--port", String(this.port), "--dir", this.folder];
    const storage = ["--appendonly", "yes", "--save", ""];
    // With that signal ignored, a write past the limit of `setDiskFull` fails as on a full disk.
    const shell = ["-c", `trap "" XFSZ; exec redis-server "$@"`, "sh"];
    this.child = spawn("sh", [...shell, ...place, ...storage, ...options]);
    let output = "";
    this.child.stdout.on("data", (text) => (output += text));
    await until(() => output.includes("Ready to accept"), "Redis to start");
  }

  async kill(signal = "SIGKILL") {
    if (!this.child || this.child.exitCode !== null || this.child.signalCode !== null) return;
    this.child.kill(signal);
    await once(this.child, "close");
  }

  /** Makes every write to its files fail, or work again. No real disk is filled. */
  setDiskFull(isFull) {
    execFileSync("prlimit", [`--pid=${this.child.pid}`, `--fsize=${isFull ? 0 : "unlimited"}:`]);
  }

  /** One command, such as `call("CONFIG", "SET", "maxmemory", 1)`. */
  call(...command) {
    return this.inspect((client) => client.call(...command));
  }

  /** A number from INFO. */
  async info(field) {
    return Number(new RegExp(`^${field}:(\\d+)`, "m").exec(await this.call("INFO"))[1]);
  }

  async inspect(look) {
    const client = new Redis(this.url, { enableReadyCheck: false });
    try {
      return await look(client);
    } finally {
      client.disconnect();
    }
  }

  async remove() {
    await this.kill();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}
