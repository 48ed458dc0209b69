import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import "./loopback-only.js";
import { family, survivors } from "./processes.js";
import { until } from "./waiting.js";

const MAIN = path.resolve("dist/cli/main.js");

/** The built `dice-odds serve`, in a folder of its own and with only the settings given. */
export class ServiceProcess {
  /** Starts one and waits until it is ready. */
  static async start(variables, ...args) {
    const service = new ServiceProcess(variables, args);
    await service.ready();
    return service;
  }

  folder = fs.mkdtempSync(path.join(os.tmpdir(), "dice-odds-test-"));
  stdout = "";
  stderr = "";
  child;
  /** Resolves with the exit status, or null after a kill. */
  ended;

  constructor(variables, args = [], files = {}) {
    for (const [name, text] of Object.entries(files)) {
      fs.writeFileSync(path.join(this.folder, name), text);
    }
    const { PATH, HOME, NODE_OPTIONS } = process.env;
    const env = { PATH, HOME, NODE_OPTIONS, LISTEN_HOST: "127.0.0.1", ...variables };
    this.child = spawn(process.execPath, [MAIN, "serve", ...args], { cwd: this.folder, env });
    this.child.stdout.setEncoding("utf8").on("data", (text) => (this.stdout += text));
    this.child.stderr.setEncoding("utf8").on("data", (text) => (this.stderr += text));
    this.ended = once(this.child, "close").then(([status]) => status);
  }

  get pid() {
    return this.child.pid;
  }

  get isRunning() {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  get lines() {
    const whole = this.stderr.split("\n").slice(0, -1);
    return whole.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  }

  /** The resident memory of the process and all that it started. */
  get megabytes() {
    return family(this.pid).reduce((sum, { megabytes }) => sum + megabytes, 0);
  }

  async ready() {
    await until(() => this.stderr.includes('"msg":"Ready"') || !this.isRunning, "the service");
    if (!this.isRunning) throw new Error(`The service did not start:\n${this.stderr}`);
  }

  /** A page of its HTTP server. */
  async get(page) {
    const { port } = this.lines.find((line) => line.port);
    const response = await fetch(`http://127.0.0.1:${port}${page}`);
    return { status: response.status, text: await response.text() };
  }

  /** The sum of the samples whose name and labels begin so, less the prefix `dice_odds_`. */
  async metric(name) {
    const lines = (await this.get("/metrics")).text.split("\n");
    const samples = lines.filter((line) => line.startsWith(`dice_odds_${name}`));
    return samples.reduce((sum, line) => sum + Number(line.split(" ")[1]), 0);
  }

  untilHealthIs(status) {
    return until(async () => (await this.get("/healthz")).status === status, `health ${status}`);
  }

  signal(name) {
    this.child.kill(name);
    return this.ended;
  }

  async remove() {
    const started = this.isRunning ? family(this.pid) : [];
    await this.signal("SIGKILL");
    await until(() => survivors(started).length === 0, "the service's children to end");
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}
