// How often a roll or an attack is made, and how many of those must succeed.
import type { Clause, Condition, Counted } from "../../../../grammar/words/frame.js";
import { quote } from "../quote.js";
import { ALL, bareNumber } from "./conditions.js";
import type { FrameReader } from "./reader.js";

export interface Repeats {
  readonly clause: Clause;
  readonly number: number;
  /** How many must succeed, if the words say. */
  readonly wanted: Condition | null;
  /** Written as `in 4 tries`. */
  readonly isWithin: boolean;
}

/** `countable` are the counts that can stand for the repeats, as in "three 6s in a row". */
export function takeRepeats(
  reader: FrameReader,
  countable: readonly Counted[],
): Repeats | undefined {
  const repeats = takeNumber(reader);
  const inARow = reader.take("inARow");
  if (!inARow) return repeats;
  const [count] = reader.peek(
    "count",
    ({ of, condition }) => countable.includes(of) && bareNumber(condition) !== undefined,
  );
  const length = bareNumber(count?.value.condition);
  if (!repeats && count) {
    reader.use(count);
    return { clause: count, number: length!, wanted: ALL, isWithin: false };
  }
  if (repeats) {
    // Five heads in a row among ten flips is a streak, which no preset works out.
    const stated = repeats.clause.slot === "times" ? undefined : length;
    const run =
      repeats.wanted && repeats.wanted.kind !== "all"
        ? bareNumber(repeats.wanted)
        : (stated ?? repeats.number);
    if (run === repeats.number) return { ...repeats, wanted: ALL };
  }
  throw reader.refusal(
    `I cannot work out ${quote(inARow)} here.`,
    "A run must be all the rolls, as in “7 on 2d6 twice in a row”.",
    inARow,
  );
}

/** The 3 of "pass 2 out of 3", as repeats. */
export function takeOutOf(reader: FrameReader): Repeats | undefined {
  const clause = reader.take("outOf");
  return clause && { clause, number: clause.value, wanted: null, isWithin: false };
}

function takeNumber(reader: FrameReader): Repeats | undefined {
  const tries = reader.take("tries");
  const attacks = tries ? undefined : reader.take("attacks");
  if (tries ?? attacks) {
    const { number, isWithin } = tries?.value ?? { number: attacks!.value, isWithin: false };
    reader.take("outOf", (among) => among === number);
    // "Attack twice, 2 attacks" says one thing in two ways, and "hit twice" another.
    return {
      clause: (tries ?? attacks)!,
      number,
      wanted: reader.take("times")?.value ?? null,
      isWithin,
    };
  }
  // Of "10 times" and "3 times", the greater is the repeats.
  const [clause] = reader
    .peek("times", (condition) => bareNumber(condition) !== undefined)
    .toSorted((a, b) => bareNumber(b.value)! - bareNumber(a.value)!);
  if (!clause) return undefined;
  reader.use(clause);
  const wanted = reader.take("times")?.value ?? null;
  return { clause, number: bareNumber(clause.value)!, wanted, isWithin: false };
}

/** For a question that has no successes to count. */
export function refuseCount(reader: FrameReader, repeats: Repeats | undefined): undefined {
  if (!repeats?.wanted) return;
  const clause = reader.frame.findLast(({ slot }) => slot === "times" || slot === "inARow");
  throw reader.refusal(
    `I cannot tell what must happen ${quote(clause ?? repeats.clause)}.`,
    "Say it like this: “at least 15, twice in 3 tries”.",
    clause,
  );
}
