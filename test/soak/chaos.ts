import { setTimeout as sleep } from "node:timers/promises";
import { family, sandboxesOf } from "../support/processes.js";
import { canLimitFiles } from "../support/redis.js";
import { freePort } from "../support/waiting.js";

const POSTS = /^(PATCH|DELETE|POST message|POST follow-up|files\.|upload|chat\.|response_url)/;
/** Of every 100 posts, one meets each of these. */
const PASSING_FAULTS = ["rate-limit", "server-error", "server-error", "hang", "lost-answer"];
const PAUSE_MS = 2500;

/** What a fault may do to the requests that are sent while it lasts. */
const HARMLESS = [];
const DEAFENS = ["never acknowledged"];
/** Slack's acknowledgement waits for the notice, whose post may meet a fault of its own. */
const TURNS_AWAY = ["turned away", "never acknowledged"];

/** Whether the call is the one that puts a file in front of the user. */
export function sharesFile({ name, files }) {
  return name === "files.completeUploadExternal" || (name !== "upload" && files.length > 0);
}

function faultAt(count, call) {
  // Only for a post with a file: where even an apology is refused, nothing can be said.
  if (count % 50 === 7 && sharesFile(call)) return "permanent";
  return PASSING_FAULTS[(count % 100) / 20];
}

/** Discord's private follow-up has no nonce, so one that may have arrived is not sent again. */
function spoils(fault, name) {
  const leavesDoubt = fault === "hang" || fault === "server-error";
  return fault === "permanent" || (name === "POST follow-up" && leavesDoubt);
}

/** Breaks the parts of a cluster in turn, mends each before the next, and keeps a record. */
export class Chaos {
  /** How often each fault happened. */
  counts = {};
  /** When each fault began and ended, and which outcomes it excuses. */
  spells = [];
  /** The posts on each platform that met a fault after which they are not tried again. */
  spoiledPosts = { discord: 0, slack: 0 };
  /** The posts through Slack's `response_url` that arrived without the bot knowing. */
  lostAnswers = 0;
  /** Every process seen under a bot or a worker, to look for orphans among. */
  seen = [];
  /** The fault that every post on a platform meets for now. */
  outages = {};
  cluster;
  bots;
  workers;

  static async start(cluster, workerCount) {
    const roles = ["bots", ...Array(workerCount).fill("worker")];
    const [bots, ...workers] = await Promise.all(roles.map((role) => cluster.add(role)));
    return Object.assign(new Chaos(), { cluster, bots, workers });
  }

  get services() {
    return [this.bots, ...this.workers];
  }

  /** From now on, some of the posts fail. */
  upsetPlatforms() {
    for (const platform of ["discord", "slack"]) {
      const standIn = this.cluster[platform];
      let posts = 0;
      standIn.faults.choose = (name) => {
        if (!POSTS.test(name)) return undefined;
        const fault = this.outages[platform] ?? faultAt(++posts, standIn.calls.at(-1));
        if (typeof fault === "string") this.count(`post: ${fault}`);
        if (spoils(fault, name)) this.spoiledPosts[platform]++;
        if (fault === "lost-answer" && name === "response_url") this.lostAnswers++;
        return fault;
      };
    }
  }

  /** Goes round the faults until `isOver`, and through all of them at least once. */
  async upsetProcesses(isOver) {
    const faults = this.faults();
    for (let turn = 0; turn < faults.length || !isOver(); turn++) {
      await sleep(PAUSE_MS);
      const [name, excuses, inflict] = faults[turn % faults.length];
      this.noteProcesses();
      this.count(name);
      const from = Date.now();
      await inflict();
      await Promise.all(this.services.map((service) => service.untilHealthIs(200)));
      await Promise.all([this.cluster.discord.connected(), this.cluster.slack.connected()]);
      this.spells.push({ from, to: Date.now(), excuses });
    }
  }

  faults() {
    const { redis, discord, slack } = this.cluster;
    return [
      ["sandbox: SIGKILL", HARMLESS, () => this.signalSandbox("SIGKILL")],
      ["worker: SIGKILL", HARMLESS, () => this.restartWorker("SIGKILL")],
      ["Redis: SIGTERM", TURNS_AWAY, () => this.restartRedis("SIGTERM")],
      ["bots: SIGKILL", DEAFENS, () => this.restartBots("SIGKILL")],
      [
        "Slack: posts hang",
        HARMLESS,
        () => this.withOutage("slack", sleep(4000), () => sleep(4000)),
      ],
      ["Redis: full, with Discord down", TURNS_AWAY, () => this.fillRedis()],
      ["sandbox: SIGTERM", HARMLESS, () => this.signalSandbox("SIGTERM")],
      ["worker: SIGTERM", HARMLESS, () => this.restartWorker("SIGTERM")],
      ["sockets dropped", DEAFENS, () => [discord, slack].forEach((each) => each.dropSockets())],
      ["Redis: SIGKILL", TURNS_AWAY, () => this.restartRedis("SIGKILL")],
      ["bots: SIGTERM", DEAFENS, () => this.restartBots("SIGTERM")],
      ["Redis: a replica for a while", TURNS_AWAY, () => this.demoteRedis()],
      [
        "Redis: down at start-up",
        TURNS_AWAY,
        () => this.restartRedis("SIGTERM", () => this.restartBots("SIGKILL")),
      ],
      ...(canLimitFiles ? [["Redis: disk full", TURNS_AWAY, () => fillDisk(redis)]] : []),
    ];
  }

  count(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  noteProcesses() {
    for (const { pid } of this.services) this.seen.push(...family(pid));
  }

  signalSandbox(signal) {
    process.kill(sandboxesOf(this.workers[0].pid)[0].pid, signal);
  }

  async restartWorker(signal) {
    await this.workers.shift().signal(signal);
    this.workers.push(await this.cluster.add("worker"));
  }

  async restartBots(signal) {
    await this.bots.signal(signal);
    this.bots = await this.cluster.add("bots");
  }

  async restartRedis(signal, meanwhile = () => sleep(1000)) {
    await this.cluster.redis.kill(signal);
    await meanwhile();
    await this.cluster.redis.start();
  }

  async withOutage(platform, fault, meanwhile) {
    this.outages[platform] = fault;
    await meanwhile();
    delete this.outages[platform];
  }

  /** Discord is back before Redis has room, so replies are posted out of a full Redis. */
  async fillRedis() {
    const { redis } = this.cluster;
    await this.withOutage("discord", "server-error", async () => {
      await sleep(1500);
      await redis.call("CONFIG", "SET", "maxmemory", 1);
      await sleep(1000);
    });
    await sleep(1500);
    await redis.call("CONFIG", "SET", "maxmemory", 0);
  }

  /** Nothing listens where its primary should be, so it keeps its data. */
  async demoteRedis() {
    const { redis } = this.cluster;
    await redis.call("REPLICAOF", "127.0.0.1", await freePort());
    await sleep(1500);
    await redis.call("REPLICAOF", "NO", "ONE");
  }
}

async function fillDisk(redis) {
  redis.setDiskFull(true);
  await sleep(1500);
  redis.setDiskFull(false);
  // Redis tries its disk again once a second.
  await sleep(1200);
}
