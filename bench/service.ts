// The built service with both bots, two sandboxes and a private Redis if one is installed, driven
// through the Discord stand-in on loopback. The stand-ins run here, on the same cores.
import { setTimeout as sleep } from "node:timers/promises";
import { DiscordStandIn, type Scene } from "../test/stand-ins/discord/index.js";
import { SlackStandIn } from "../test/stand-ins/slack/index.js";
import { endless, hoarding } from "../test/support/costly-scripts.js";
import { ServiceProcess } from "../test/support/service-process.js";
import { figure, printTable } from "./measure.js";

const ROLLS = ["4d6kh3", "2d6", "2d20kh1", "8d6", "3d6!", "d20", "4dF", "10d10"];
const FLOOD_MS = 15_000;
const LOOPING = { users: 5, everyMs: 3000 };
/** How often somebody else asks during a flood. */
const OTHERS_MS = 100;

/** Each makes a question that no cache holds, from a count that never repeats. */
const inNotation = (count: number): string => `${ROLLS[count % ROLLS.length]}+${count}`;
const inWords = (count: number): string =>
  [
    `chance that 3d6+${count} is at least ${count + 12}`,
    `d20 plus ${count} with advantage against dc ${count + 11}`,
    `+7 to hit, AC 16, 1d8+${count} damage, 2 attacks`,
    `roll 4d6, drop the lowest and add ${count}`,
  ][count % 4] ?? "";

interface Latency {
  readonly p50: number;
  readonly p95: number;
}

interface ServiceFigures {
  /** The service, its sandboxes and its Redis, before the first request. */
  readonly idleMegabytes: number;
  /** From `/dice` to the posted chart, one request at a time, none cached. */
  readonly notationMs: Latency;
  readonly wordsMs: Latency;
  /** With eight requests always under way, none cached. */
  readonly chartsPerSecond: number;
  /** The time to answer 500 requests that arrive at once, over the time for 50. */
  readonly tenfoldQueueCost: number;
  /** Others' p95 while one user sends scripts that spend the whole budget, ten a second. */
  readonly floodP95Ms: number;
  /** Others' p95 while five users each send an endless loop every three seconds. */
  readonly loopingP95Ms: number;
}

export async function wholeService(): Promise<void> {
  const figures = await measure();
  const latency = ({ p50, p95 }: Latency): string => `p50 ${figure(p50)} ms, p95 ${figure(p95)} ms`;
  printTable(
    "The service",
    ["Measure", "Figure"],
    [
      ["`/dice` to the posted chart, in notation", latency(figures.notationMs)],
      ["The same, in words", latency(figures.wordsMs)],
      ["Charts a second", figure(figures.chartsPerSecond)],
      ["Idle, resident", `${figure(figures.idleMegabytes)} MB`],
      ["Ten times the queued requests", `${figure(figures.tenfoldQueueCost)}× the time`],
      ["Others' p95 during one user's flood", `${figure(figures.floodP95Ms)} ms`],
      ["Others' p95 under five looping users", `${figure(figures.loopingP95Ms)} ms`],
    ],
  );
}

async function measure(): Promise<ServiceFigures> {
  const [discord, slack] = await Promise.all([DiscordStandIn.start(), SlackStandIn.start()]);
  // The rate limit would end the flood in two seconds. Without it, the flood never lets up.
  const variables = { ...discord.env, ...slack.env, USER_REQUESTS_PER_MINUTE: "1000" };
  const service = new ServiceProcess(variables);
  try {
    await service.ready();
    await sleep(2000);
    const idleMegabytes = service.megabytes;
    const ask = asker(discord, inNotation);
    return {
      idleMegabytes,
      notationMs: await latencyOf(ask),
      wordsMs: await latencyOf(asker(discord, inWords)),
      chartsPerSecond: 400 / (await seconds(() => repeat(ask, 400, 8))),
      tenfoldQueueCost:
        (await seconds(() => repeat(ask, 500, 500))) / (await seconds(() => repeat(ask, 50, 50))),
      floodP95Ms: await othersP95(ask, () => flood(discord)),
      loopingP95Ms: await othersP95(ask, () => loop(discord)),
    };
  } finally {
    await service.remove();
    await Promise.all([discord.close(), slack.close()]);
  }
}

/** Asks something new as a new user, and resolves with the milliseconds until its chart is up. */
type Ask = () => Promise<number>;

function asker(discord: DiscordStandIn, question: (count: number) => string): Ask {
  const scene: Scene = { channel: discord.channel() };
  let count = 0;
  return async () => {
    const script = question(++count);
    const start = performance.now();
    const answer = await discord.answerTo(discord.slash({ script }, scene), 120_000);
    if (answer.files.length === 0) throw new Error(`No chart for ${script}: ${answer.content}`);
    return performance.now() - start;
  };
}

async function repeat(ask: Ask, count: number, atOnce: number): Promise<number[]> {
  const times: number[] = [];
  let left = count;
  const lane = async (): Promise<void> => {
    while (left-- > 0) times.push(await ask());
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  return times;
}

async function latencyOf(ask: Ask): Promise<Latency> {
  await repeat(ask, 40, 2);
  const times = await repeat(ask, 200, 1);
  return { p50: percentile(times, 0.5), p95: percentile(times, 0.95) };
}

/** Other users ask at a steady rate, whether or not they are answered, while `nuisance` runs. */
async function othersP95(ask: Ask, nuisance: () => Promise<void>): Promise<number> {
  const others: Promise<number>[] = [];
  await Promise.all([nuisance(), every(OTHERS_MS, () => others.push(ask()))]);
  return percentile(await Promise.all(others), 0.95);
}

function flood(discord: DiscordStandIn): Promise<void> {
  const scene: Scene = { user: discord.user(), channel: discord.channel() };
  return every(100, (turn) =>
    discord.slash({ script: (turn % 2 ? endless : hoarding)(`n${turn}`) }, scene),
  );
}

function loop(discord: DiscordStandIn): Promise<void> {
  const users = Array.from({ length: LOOPING.users }, () => discord.user());
  return every(LOOPING.everyMs, (turn) => {
    for (const user of users) discord.slash({ script: endless(`n${turn}_${user.id}`) }, { user });
  });
}

async function every(ms: number, act: (turn: number) => unknown): Promise<void> {
  for (let turn = 0; turn < FLOOD_MS / ms; turn++) {
    act(turn);
    await sleep(ms);
  }
}

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}
