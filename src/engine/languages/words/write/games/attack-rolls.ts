// What is asked about attack rolls: hits, misses or criticals, and how many of them.
import type {
  Clause,
  Condition,
  Counted,
  OutcomeName,
} from "../../../../../grammar/words/frame.js";
import { ALL, asCount, AT_LEAST_ONE, boundsOf, isSame, opposite } from "../conditions.js";
import { takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import type { Repeats } from "../repeats.js";

export type AttackResult = "hits" | "misses" | "crits";

const RESULTS = new Map<Counted | OutcomeName, AttackResult>([
  ["crits", "crits"],
  ["crit", "crits"],
  ["misses", "misses"],
  ["miss", "misses"],
  ["failures", "misses"],
  ["fail", "misses"],
  ["hits", "hits"],
  ["hit", "hits"],
  ["successes", "hits"],
  ["pass", "hits"],
]);

export interface AskedResult {
  readonly result: AttackResult;
  /** Absent for the chance of one attack, and for the number among several. */
  readonly wanted?: Condition;
}

/** `size` is the number of attacks in all. Undefined if nothing is asked about them. */
export function takeResult(
  reader: FrameReader,
  repeats: Repeats | undefined,
  size: number,
): AskedResult | undefined {
  const count = reader.take("count", ({ of }) => of === "dice" || RESULTS.has(of));
  const isCounted = count !== undefined || Boolean(repeats?.wanted);
  // A bare "hit" only says that this is an attack.
  const outcomes = reader.takeAll("outcome", ({ name, isAsked }) => {
    const result = RESULTS.get(name);
    return result !== undefined && (result !== "hits" || isAsked || isCounted || reader.has("not"));
  });
  const result = resultAmong(reader, count, outcomes) ?? (isCounted ? "hits" : undefined);
  if (!result) return undefined;

  const inCount = count?.value.condition;
  if (repeats?.wanted && inCount && inCount.kind !== "all") {
    throw reader.refusal(
      "That counts the attacks in two ways.",
      "Say it like this: “at least 2 hits in 3 attacks”.",
      count,
    );
  }
  const isNegated = takeNegation(reader);
  const asksCount = count !== undefined || reader.asks("count");
  const implied = isNegated ? AT_LEAST_ONE : impliedCount(reader, result, repeats, outcomes);
  const stated = repeats?.wanted ?? inCount ?? (asksCount ? undefined : implied);
  const wanted = stated && asCount(stated, size);
  const isOfOneAttack = size === 1 && wanted && isSame(wanted, AT_LEAST_ONE);
  if (!wanted || isOfOneAttack) {
    if (!isNegated) return { result };
    if (result !== "crits") return { result: result === "hits" ? "misses" : "hits" };
  }
  if (!wanted)
    throw reader.refusal(
      "I cannot count the attacks that are not critical.",
      "Ask for the criticals.",
    );
  if (!repeats && boundsOf(wanted).some((bound) => bound > size)) {
    throw reader.missing("How many attacks are there?", "3 attacks");
  }
  return { result, wanted: isNegated ? opposite(wanted) : wanted };
}

function resultAmong(
  reader: FrameReader,
  count: Clause<"count"> | undefined,
  outcomes: readonly Clause<"outcome">[],
): AttackResult | undefined {
  const names = [...(count ? [count.value.of] : []), ...outcomes.map(({ value }) => value.name)];
  const results = new Set(names.flatMap((name) => RESULTS.get(name) ?? []));
  // A critical is a hit, so "hit with a crit" asks one thing. "Hit but not crit" asks two.
  const asksHit = outcomes.some(({ value }) => value.isAsked && value.name === "hit");
  if (results.size > 1 && !asksHit && !(results.has("crits") && reader.has("not")))
    results.delete("hits");
  if (results.size <= 1) return [...results][0];
  throw reader.refusal(
    "That asks more than one thing.",
    "Ask about hits, misses or criticals, one at a time.",
  );
}

/** "The chance to hit twice" is of both attacks, and "to crit with 3 attacks" of any. */
function impliedCount(
  reader: FrameReader,
  result: AttackResult,
  repeats: Repeats | undefined,
  outcomes: readonly Clause[],
): Condition | undefined {
  if (!reader.asks("chance")) return undefined;
  const times = repeats?.clause.slot === "times" ? repeats.clause : undefined;
  if (times && outcomes.some((outcome) => reader.isBefore(outcome, times))) return ALL;
  return result === "crits" || repeats?.isWithin ? AT_LEAST_ONE : undefined;
}
