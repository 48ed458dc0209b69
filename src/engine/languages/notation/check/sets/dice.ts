// The modifiers that act while dice are rolled.
import { errorAt, replaced, spanOver, type Span } from "../../../../../grammar/input/source.js";
import type { Dice, Expression, Modifier } from "../../../../../grammar/notation/tree.js";
import type { DiceSource, ExplosionPlan, Plan } from "../../plan/plan.js";
import { quoted } from "../../quoting.js";
import { type CheckContext } from "../context.js";
import { allOf } from "../links.js";
import { noteStrictness } from "../surprises/modifiers.js";
import { checkValidator, single } from "./rules.js";

const ROLLING = new Set<Modifier["kind"]>(["reroll", "unique", "explode", "batch", "advantage"]);

export function isRolling({ kind }: Modifier): boolean {
  return ROLLING.has(kind);
}

export function checkSource(
  count: Plan,
  faces: DiceSource["faces"],
  modifiers: readonly Modifier[],
  checkLimit: (limit: Expression) => Plan,
  context: CheckContext,
): DiceSource {
  const isPlain = !modifiers.some(isRolling);
  return {
    kind: "dice",
    count,
    faces,
    reroll: isPlain ? null : checkReroll(modifiers, context),
    unique: isPlain ? null : (single(allOf(modifiers, "unique")) ?? null),
    explosion: isPlain ? null : checkExplosion(modifiers, checkLimit, context),
    batches: !isPlain && single(allOf(modifiers, "batch")) !== undefined,
  };
}

function checkReroll(modifiers: readonly Modifier[], context: CheckContext): DiceSource["reroll"] {
  const [first, ...rest] = allOf(modifiers, "reroll");
  if (!first) return null;
  single([first, ...rest.filter(({ once }) => once !== first.once)]);
  for (const { threshold } of [first, ...rest]) noteStrictness(checkValidator(threshold), context);
  const others = rest.map(({ threshold }) => ({ exclusive: false, part: threshold }));
  return {
    once: first.once,
    validator:
      rest.length === 0
        ? first.threshold
        : { kind: "either", first: first.threshold, rest: others },
  };
}

function checkExplosion(
  modifiers: readonly Modifier[],
  checkLimit: (limit: Expression) => Plan,
  context: CheckContext,
): ExplosionPlan | null {
  const explode = single(allOf(modifiers, "explode"));
  if (!explode) return null;
  const { compounds, penetrates, trigger, span } = explode;
  if (trigger) noteStrictness(checkValidator(trigger), context);
  let limit: Plan | null = null;
  if (explode.limit === "once") limit = { kind: "constant", value: 1, span };
  else if (explode.limit) limit = checkLimit(explode.limit);
  if (limit?.kind === "constant" && limit.value < 1) {
    throw errorAt(span, "syntax", "This allows no explosion.", {
      advice: "Allow at least one, as in !(1), or take the ! out.",
      mends: [replaced(span, "")],
    });
  }
  return { compounds, penetrates, trigger, limit };
}

/** `d20 adv` is `2d20kh1`. */
export function withAdvantage(
  dice: Dice,
  modifiers: readonly Modifier[],
): { dice: Dice; modifiers: readonly Modifier[] } {
  const advantage = single(allOf(modifiers, "advantage"));
  if (!advantage) return { dice, modifiers };
  const { end, span } = advantage;
  single(allOf(modifiers, "advantage", "select"));
  const { count } = dice;
  if (count && (count.kind !== "number" || count.value !== 1)) {
    const [keep, rolled] = [end === "highest" ? "kh1" : "kl1", quoted(dice.span)];
    const [best, twice] = [`${rolled}${keep}`, `{${rolled}, ${rolled}}${keep}`];
    const example = `d20 ${end === "highest" ? "adv" : "dis"}`;
    throw errorAt(span, "syntax", `"${quoted(span)}" goes with a single die, as in ${example}.`, {
      advice: `Write ${best} for the ${end} of these dice, or ${twice} to roll them all twice.`,
      mends: [best, twice].map((roll) => withoutWord(span, dice.span, roll)),
    });
  }
  return {
    dice: { ...dice, count: { kind: "number", value: 2, span: dice.span } },
    modifiers: [...modifiers, { kind: "select", keeps: true, end, count: 1, span }],
  };
}

/** The whole text with `roll` in place of the dice, and without the word that went with them. */
function withoutWord(word: Span, dice: Span, roll: string): string {
  const between = (start: number, end: number): string => word.source.code.slice(start, end);
  return word.start < dice.start
    ? replaced(spanOver(word, dice), between(word.end, dice.start).trimStart() + roll)
    : replaced(spanOver(dice, word), roll + between(dice.end, word.start).replace(/,? ?$/, ""));
}
