import { setTimeout as sleep } from "node:timers/promises";
import { survivors } from "../support/processes.js";
import { until } from "../support/waiting.js";
import { Traffic } from "./traffic.js";
import { memoryTrend, unexplained } from "./verdict.js";

const PAUSE_MS = 80;
/** No process is killed after this share of the requests, so that memory can be watched. */
const STORMY_SHARE = 0.6;
const SETTLING_MS = 120_000;

/**
 * Sends at least that many requests, and stops the services. With `isStormy` it breaks processes
 * meanwhile, and goes on until each fault has been inflicted. `failures` is empty if it passed.
 */
export async function soak(chaos, { requests, isStormy }) {
  const { cluster } = chaos;
  const traffic = new Traffic(cluster);
  const megabytes = [];
  let isCalm = false;
  const isOver = () => traffic.sent.length >= requests * STORMY_SHARE;
  const storm = isStormy ? chaos.upsetProcesses(isOver) : Promise.resolve();
  // A failure is thrown below, where the storm is awaited. Unhandled, it would leave processes behind.
  storm.finally(() => (isCalm = true)).catch(() => {});

  for (let number = 1; traffic.sent.length < requests || !isCalm; number++) {
    await sleep(PAUSE_MS);
    // What is sent to bots that are not there is never acknowledged, and would show nothing.
    await Promise.all([cluster.discord.connected(), cluster.slack.connected()]);
    traffic.send(number);
    if (number % 25 === 0) {
      traffic.sent.at(number % 50 === 0 ? -1 : -20).redeliver();
      chaos.count("event delivered again");
      if (isCalm) megabytes.push(chaos.services.map((service) => service.megabytes));
    }
  }
  await storm;
  await settle(chaos);
  traffic.continueDialogues();
  const isDrained = await settle(chaos);
  chaos.noteProcesses();
  await Promise.all(chaos.services.map((service) => service.signal("SIGTERM")));

  const findings = {
    sent: traffic.sent,
    faulty: unexplained(traffic.sent, chaos),
    memory: memoryTrend(megabytes),
    orphans: survivors(chaos.seen),
    violations: [...cluster.discord.violations, ...cluster.slack.violations],
  };
  return { ...findings, failures: failuresIn(findings, isDrained) };
}

/** Waits for the queues to empty. */
function settle({ bots }) {
  const isEmpty = async () => {
    await sleep(1000);
    return (await bots.metric("queued")) === 0;
  };
  return until(isEmpty, "empty queues", SETTLING_MS).catch(() => false);
}

function failuresIn({ faulty, memory, orphans, violations }, isDrained) {
  const failed = {
    ...Object.fromEntries(faulty.map(({ outcome }) => [`unexplained: ${outcome}`, true])),
    "the queues did not empty": !isDrained,
    "memory grew": memory?.grew,
    "processes outlived their parents": orphans.length,
    "the platforms' rules were broken": violations.length,
  };
  return Object.keys(failed).filter((failure) => failed[failure]);
}
