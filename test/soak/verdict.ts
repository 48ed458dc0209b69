// Judges a soak. Anything short of the right answer must be explained by a fault that was injected.
import { ACKNOWLEDGE_MS } from "../stand-ins/stand-in.js";

const MOST_GROWTH = 1.15;
/** A request that was sent just before a fault may not have been queued when it struck. */
const IN_FLIGHT_MS = ACKNOWLEDGE_MS / 3;
/** The SDKs hear that a socket is open a moment after the stand-ins do. */
const RECOVERY_MS = 500;

/** What may come of a post that fails and cannot be tried again. */
const AFTER_SPOILED_POST = ["apology", "no chart"];
const NEVER_EXCUSED = ["lost", "wrong", "duplicated"];
const DURING_SPELLS = ["turned away", "never acknowledged"];

export function outcomeOf({ platform, isAcknowledged, replies, expected }) {
  const [first, ...more] = replies();
  if (more.length > 0) {
    // A post through Slack's `response_url`, which never has a file, cannot be looked for afterwards.
    const isInWindow = platform === "slack" && replies().every(({ hasChart }) => !hasChart);
    return isInWindow ? "duplicated in the window" : "duplicated";
  }
  if (first === undefined) return isAcknowledged() ? "lost" : "never acknowledged";
  if (first.text.includes("cannot take requests")) return "turned away";
  if (first.text.includes("Sorry")) return "apology";
  if (!expected.figures.every((figure) => figure.test(first.text))) return "wrong";
  return expected.hasChart && !first.hasChart ? "no chart" : "answered";
}

/** The requests whose outcome no fault explains, each with that outcome. */
export function unexplained(sent, { spells, spoiledPosts, lostAnswers }) {
  const allowance = { ...spoiledPosts };
  // A fault of a process may also strike between a post and its record.
  let doubles = lostAnswers + spells.length;
  const isExcused = ({ outcome, platform, sentAt }) => {
    if (AFTER_SPOILED_POST.includes(outcome)) return allowance[platform]-- > 0;
    if (outcome === "duplicated in the window") return doubles-- > 0;
    if (!DURING_SPELLS.includes(outcome)) return !NEVER_EXCUSED.includes(outcome);
    return spells.some(
      ({ from, to, excuses }) =>
        excuses.includes(outcome) && sentAt >= from - IN_FLIGHT_MS && sentAt <= to + RECOVERY_MS,
    );
  };
  return sent
    .map((request) => ({ ...request, outcome: outcomeOf(request) }))
    .filter((request) => !isExcused(request));
}

/**
 * Each sample is the megabytes of every process with its sandboxes. The first third of them is
 * warming up, and the last is compared with the second. Null if there are too few.
 */
export function memoryTrend(samples) {
  if (samples.length < 9) return null;
  const third = Math.ceil(samples.length / 3);
  const [before, after] = [samples.slice(third, 2 * third), samples.slice(-third)].map(medians);
  return { before, after, grew: after.some((size, index) => size > before[index] * MOST_GROWTH) };
}

function medians(samples) {
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  return samples[0].map((_, index) => Math.round(median(samples.map((sample) => sample[index]))));
}
