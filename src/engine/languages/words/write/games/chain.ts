// A wargame's chain of tests on d6: to hit, to wound, and saves.
import { listed } from "../../../../../common/wording.js";
import { textOf } from "../../../../../grammar/input/source.js";
import type { Clause, Condition, Step } from "../../../../../grammar/words/frame.js";
import * as conditions from "../conditions.js";
import { quote, type FrameReader } from "../reader.js";
import { takeNegation } from "../repeats.js";
import { rerollModifier } from "../rules.js";
import { isDice, termsText } from "../terms.js";
import { capitalised, notation, testText, type Written } from "../written.js";

const STEPS: readonly Step[] = ["hit", "wound", "save", "ward"];
const SAVES: readonly Step[] = ["save", "ward"];

interface Link {
  readonly clause: Clause;
  readonly step: Step;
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
  const links = takeLinks(reader);
  const count = links.reduce((dice, link, index) => {
    const goesOn = SAVES.includes(link.step) ? conditions.opposite(link.passes) : link.passes;
    const reroll = reader.take("reroll", ({ step }, clause) => {
      // A reroll with no name belongs to the test before it, unless it could be of them all.
      const before = reader.before(clause);
      const isBeside =
        before === link.clause &&
        (index < links.length - 1 ||
          links.length === 1 ||
          link.clause.span.end + 1 >= clause.span.start);
      return step === null ? isBeside || links.length === 1 : step === link.step;
    });
    const modifier = reroll ? rerollModifier(reader, reroll, conditions.opposite(link.passes)) : "";
    return `${/^\d+$/.test(dice) ? dice : `(${dice})`}d6${modifier}c[${conditions.inNotation(goesOn)}]`;
  }, attacks);
  reader.take(
    "count",
    ({ of, condition }) => of === "damage" && conditions.bareNumber(condition) === 1,
  );
  reader.takeAll("topic", (topic) => topic === "each");

  const last = links.at(-1)!.step;
  const name = last === "hit" ? "hits" : last === "wound" ? "wounds" : "unsaved wounds";
  const tests = links.map(
    ({ step, passes }) =>
      `${SAVES.includes(step) ? `fail a ${step} of` : `${step} on`} ${conditions.inWords(passes)}`,
  );
  const what = `${attacks} attacks that ${listed(tests, "and")}, on d6`;
  const wanted = takeWanted(reader, name === "hits");
  if (!wanted)
    return {
      form: notation(count),
      question: `The ${name} from ${what}`,
      title: capitalised(name),
      isChance: false,
    };

  const asked = conditions.asCount(wanted, Number(attacks));
  const passes = takeNegation(reader) ? conditions.opposite(asked) : asked;
  const event = `${conditions.countInWords(passes).replace("none", "no")} ${name}`;
  return {
    form: notation(testText(count, passes)),
    question: `The chance of ${event} from ${what}`,
    title: capitalised(event),
    tested: { roll: count, passes, title: capitalised(name) },
    isChance: true,
  };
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
  if (!roll) throw reader.missing("How many attacks are there?", "10 attacks");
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

/** Bare tests take the steps that are free, in order. Of three, the last is so the save. */
function takeLinks(reader: FrameReader): Link[] {
  const named = STEPS.flatMap((step) => reader.take("stage", (stage) => stage.step === step) ?? []);
  const free = STEPS.filter(
    (step) => step !== "ward" && !named.some(({ value }) => value.step === step),
  );
  const bare = reader.peek("test", ({ style }) => style === "plus").slice(0, free.length);
  const isTarget = named.length > 0 && reader.asks("chance");
  if (!isTarget) reader.use(...bare);
  const penetration = reader.take("ap")?.value ?? 0;
  const links = [
    ...named.flatMap((clause) =>
      clause.value.condition
        ? [{ clause, step: clause.value.step, passes: conditions.orMore(clause.value.condition) }]
        : [],
    ),
    ...(isTarget
      ? []
      : bare.map((clause, index) => ({
          clause,
          step: free[index]!,
          passes: clause.value.condition,
        }))),
  ].map((link): Link => {
    const [least = 0, more] = conditions.boundsOf(link.passes);
    if ((more !== undefined && link.step === "save") || least > (link.step === "save" ? 7 : 6)) {
      throw reader.refusal(
        `${quote(link.clause)} is not a test of a d6.`,
        "Write it like this: 3+ to hit.",
        link.clause,
      );
    }
    if (link.step !== "save" || penetration === 0) return link;
    reader.assumptions.add(`AP worsens the save by ${penetration}`);
    return { ...link, passes: conditions.between(least + penetration, Infinity) };
  });
  if (links.length === 0) throw reader.missing("What hits?", "3+ to hit");
  return links
    .filter(
      ({ step, passes }) => step !== "save" || conditions.holds(passes, 6) || links.length === 1,
    )
    .toSorted((a, b) => STEPS.indexOf(a.step) - STEPS.indexOf(b.step));
}

function takeWanted(reader: FrameReader, endsWithHits: boolean): Condition | undefined {
  const ofSaves = reader.frame.find((clause) => {
    const isAsked =
      clause.slot === "count" || (clause.slot === "topic" && reader.before(clause)?.slot === "ask");
    return isAsked && /(?<!failed )\bsave[sd]$/i.test(textOf(clause.span));
  });
  if (ofSaves)
    throw reader.refusal(
      "I count what gets past the save, and not the saves.",
      "Ask for the unsaved wounds.",
      ofSaves,
    );
  const count = reader.take(
    "count",
    ({ of }) =>
      of === "wounds" || of === "dice" || of === "successes" || (of === "hits" && endsWithHits),
  );
  if (count?.value.condition) return count.value.condition;
  const test = reader.take("test");
  if (test) return test.value.condition;
  const asksForOne =
    reader.asks("chance") && !count && !reader.asks("mean") && reader.mentions("wounds");
  return asksForOne ? conditions.AT_LEAST_ONE : undefined;
}
