// A wargame's chain of tests on d6: to hit, to wound, and saves.
import { listed } from "../../../../../common/wording.js";
import { textOf } from "../../../../../grammar/input/source.js";
import type { Clause, Condition, StageName } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import {
  asCount,
  AT_LEAST_ONE,
  atLeast,
  bareNumber,
  boundsOf,
  countInWords,
  holds,
  inNotation,
  inWords,
  opposite,
  orMore,
} from "../conditions.js";
import { takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import { rerollModifier } from "../rules.js";
import { isDice, termsText } from "../terms.js";
import { capitalised, notation, testText, type Written } from "../written.js";

const STEPS: readonly StageName[] = ["hit", "wound", "save", "ward"];
const SAVES: readonly StageName[] = ["save", "ward"];
const INVULNERABLE = /inv|\+\+/i;

interface ChainTest {
  readonly clause: Clause;
  readonly step: StageName;
  readonly passes: Condition;
}

export function isChain(reader: FrameReader): boolean {
  if (reader.has("ac") || reader.has("dc") || reader.has("bonus")) return false;
  const tests =
    reader.peek("test", ({ style }) => style === "plus").length +
    reader.peek("stage", ({ step }) => step !== "success").length;
  const isOfD6 = !reader.has(
    "roll",
    ({ terms: [first] }) => !isDice(first!) || first.sides !== "6",
  );
  return (
    reader.has("stage", ({ step }) => step === "wound" || step === "ward") ||
    (isOfD6 && tests > 1) ||
    (isOfD6 &&
      tests > 0 &&
      (reader.has("attacks") || reader.has("stage", ({ step }) => step === "save")))
  );
}

export function writeChain(reader: FrameReader): Written {
  const attacks = takeAttacks(reader);
  const tests = takeTests(reader);
  // A lone save may be asked about for its own sake: "4 dice, 3+ save, all pass".
  const countsSaves = tests.length === 1 && tests[0]!.step === "save" && asksToPass(reader);
  const stops = (step: StageName): boolean => SAVES.includes(step) && !countsSaves;
  const count = tests.reduce((dice, test, index) => {
    const goesOn = stops(test.step) ? opposite(test.passes) : test.passes;
    const reroll = reader.take("reroll", ({ step }, clause) => {
      // A reroll with no name belongs to the test before it, unless it could be of them all.
      const before = reader.before(clause);
      const isBeside =
        before === test.clause &&
        (index < tests.length - 1 ||
          tests.length === 1 ||
          test.clause.span.end + 1 >= clause.span.start);
      return step === null ? isBeside || tests.length === 1 : step === test.step;
    });
    const modifier = reroll ? rerollModifier(reader, reroll, opposite(test.passes)) : "";
    return `${/^\d+$/.test(dice) ? dice : `(${dice})`}d6${modifier}c[${inNotation(goesOn)}]`;
  }, attacks);
  reader.take("count", ({ of, condition }) => of === "damage" && bareNumber(condition) === 1);
  reader.takeAll("topic", (topic) => topic === "each");

  const last = tests.at(-1)!.step;
  const name = stops(last) ? "unsaved wounds" : `${last}s`;
  const phrases = tests.map(
    ({ step, passes }) => `${stops(step) ? `fail a ${step} of` : `${step} on`} ${inWords(passes)}`,
  );
  const what = `${attacks} attacks that ${listed(phrases, "and")}, on d6`;
  const wanted = takeWanted(reader, name);
  if (!wanted)
    return {
      form: notation(count),
      question: `The ${name} from ${what}`,
      title: capitalised(name),
      isChance: false,
    };

  const asked = asCount(wanted, Number(attacks));
  const passes = takeNegation(reader) ? opposite(asked) : asked;
  const event = `${countInWords(passes).replace("none", "no")} ${name}`;
  return {
    form: notation(testText(count, passes)),
    question: `The chance of ${event} from ${what}`,
    title: capitalised(event),
    tested: { roll: count, passes, title: capitalised(name) },
    isChance: true,
  };
}

function asksToPass(reader: FrameReader): boolean {
  return (
    reader.has("count", ({ of }) => of === "successes") ||
    reader.has("outcome", ({ name }) => name === "pass")
  );
}

function isSaveAlone(reader: FrameReader): boolean {
  return (
    !reader.said("test", ({ style }) => style === "plus") &&
    !reader.said("stage", ({ step }) => step !== "save")
  );
}

/** A chain may start part of the way along: "6 wounds, 4+ save". */
function takeEarlierResults(reader: FrameReader): number | undefined {
  const has = (name: StageName): boolean => reader.has("stage", ({ step }) => step === name);
  if (has("hit") || reader.has("test", ({ style }) => style === "plus")) return undefined;
  const [first] = reader.frame;
  if (first?.slot !== "count" || first.value.of !== (has("wound") ? "hits" : "wounds"))
    return undefined;
  reader.use(first);
  return bareNumber(first.value.condition);
}

function takeAttacks(reader: FrameReader): string {
  const attacks = reader.take("attacks");
  if (attacks) {
    reader.take("roll", ({ terms }) => ["d6", `${attacks.value}d6`].includes(termsText(terms)));
    return `${attacks.value}`;
  }
  const roll = reader.take(
    "roll",
    ({ terms, role }) => role !== "damage" && /^\d*d6$/.test(termsText(terms)),
  );
  if (!roll) {
    const number = takeEarlierResults(reader);
    if (number === undefined) throw reader.missing("How many attacks are there?", "10 attacks");
    return `${number}`;
  }
  if (
    roll.value.role === "hit" ||
    /attack|shot/i.test(roll.span.source.code.slice(roll.span.end, roll.span.end + 8))
  ) {
    throw reader.refusal(
      `I cannot tell whether ${quote(roll)} is the attacks or rolls their number.`,
      "Give the number of attacks, or use the warhammer preset: warhammer attacks=2d6.",
      roll,
    );
  }
  return termsText(roll.value.terms).replace(/d6$/, "") || "1";
}

/** Bare tests take the steps that are free, in order. So the last of three is the save. */
function takeTests(reader: FrameReader): ChainTest[] {
  const named = STEPS.flatMap((step) => reader.take("stage", (stage) => stage.step === step) ?? []);
  const free = STEPS.filter(
    (step) => step !== "ward" && !named.some(({ value }) => value.step === step),
  );
  const bare = reader.peek("test", ({ style }) => style === "plus").slice(0, free.length);
  const isTarget = named.length > 0 && reader.asks("chance");
  if (!isTarget) reader.use(...bare);
  const penetration = reader.take("ap")?.value ?? 0;
  const tests = [
    ...named.flatMap((clause) =>
      clause.value.condition
        ? [{ clause, step: clause.value.step, passes: orMore(clause.value.condition) }]
        : [],
    ),
    ...(isTarget
      ? []
      : bare.map((clause, index) => ({
          clause,
          step: free[index]!,
          passes: clause.value.condition,
        }))),
  ].map((test): ChainTest => {
    const [least = 0, more] = boundsOf(test.passes);
    if ((more !== undefined && test.step === "save") || least > (test.step === "save" ? 7 : 6)) {
      throw reader.refusal(
        `${quote(test.clause)} is not a test of a d6.`,
        "Write it like this: 3+ to hit.",
        test.clause,
      );
    }
    if (test.step !== "save" || penetration === 0) return test;
    if (INVULNERABLE.test(textOf(test.clause.span))) {
      reader.assumptions.add("AP does not change an invulnerable save");
      return test;
    }
    reader.assumptions.add(`AP worsens the save by ${penetration}`);
    return { ...test, passes: atLeast(least + penetration) };
  });
  if (tests.length === 0) throw reader.missing("What hits?", "3+ to hit");
  return tests
    .filter(({ step, passes }) => step !== "save" || holds(passes, 6) || tests.length === 1)
    .toSorted((a, b) => STEPS.indexOf(a.step) - STEPS.indexOf(b.step));
}

/** `name` is what the chain counts. */
function takeWanted(reader: FrameReader, name: string): Condition | undefined {
  const ofSaves = reader.frame.find((clause) => {
    const isAsked =
      clause.slot === "count" || (clause.slot === "topic" && reader.before(clause)?.slot === "ask");
    return isAsked && /(?<!failed )\bsave[sd]$/i.test(textOf(clause.span));
  });
  if (ofSaves && name !== "saves")
    throw reader.refusal(
      "I count what gets past the save, and not the saves.",
      "Ask for the unsaved wounds.",
      ofSaves,
    );
  const count = reader.take(
    "count",
    ({ of }) =>
      of === "wounds" ||
      of === "dice" ||
      of === "successes" ||
      (of === "hits" && name === "hits") ||
      (of === "failures" && name === "unsaved wounds" && isSaveAlone(reader)),
  );
  if (count?.value.condition) return count.value.condition;
  // A fourth bare test may be a ward, unless a chance is asked.
  const test = reader.take("test", ({ style }) => style !== "plus" || reader.asks("chance"));
  if (test) return test.value.condition;
  const asksForOne =
    reader.asks("chance") && !count && !reader.asks("mean") && reader.mentions("wounds");
  return asksForOne ? AT_LEAST_ONE : undefined;
}
