// The modifiers that act while dice are rolled.
import type { Dice, Expression, Modifier, Validator } from "../../../../grammar/notation/tree.js";
import { errorAt, textOf } from "../../../../grammar/input/source.js";
import { counted } from "../../../../common/wording.js";
import type { DiceSource, ExplosionPlan, Plan } from "../plan.js";
import { quoted, type Context } from "./context.js";
import { allOf, checkValidator, single } from "./rules.js";

export function checkReroll(
  modifiers: readonly Modifier[],
  context: Context,
): DiceSource["reroll"] {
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

export function checkExplosion(
  dice: Dice,
  modifiers: readonly Modifier[],
  checkLimit: (limit: Expression) => Plan,
  context: Context,
): ExplosionPlan | null {
  const explode = single(allOf(modifiers, "explode"));
  if (!explode) return null;
  const { compounds, penetrates, trigger, span } = explode;
  if (trigger) noteStrictness(checkValidator(trigger), context);
  if (trigger?.kind === "compare" && trigger.bare && textOf(span).startsWith("!")) {
    const before = quoted({ ...dice.span, end: trigger.span.start });
    const test = quoted(trigger.span);
    context.notes.add(
      `${test} straight after ! says which faces explode. To test the total, write {${before}}${test}.`,
    );
  }
  let limit: Plan | null = null;
  if (explode.limit === "once") limit = { kind: "constant", value: 1, span };
  else if (explode.limit) limit = checkLimit(explode.limit);
  if (limit?.kind === "constant" && limit.value < 1) {
    throw errorAt(span, "syntax", "Allow at least one explosion, as in !(1), or take the ! out.");
  }
  return { compounds, penetrates, trigger, limit };
}

/** `d20 adv` is `2d20kh1`. */
export function withAdvantage(
  dice: Dice,
  modifiers: readonly Modifier[],
): [Dice, readonly Modifier[]] {
  const advantage = single(allOf(modifiers, "advantage"));
  if (!advantage) return [dice, modifiers];
  const { end, span } = advantage;
  single(allOf(modifiers, "advantage", "select"));
  const { count } = dice;
  if (count && (count.kind !== "number" || count.value !== 1)) {
    const [keep, rolled] = [end === "highest" ? "kh1" : "kl1", quoted(dice.span)];
    throw errorAt(
      span,
      "syntax",
      `"${quoted(span)}" goes with a single die, as in d20 ${end === "highest" ? "adv" : "dis"}. ` +
        `Write ${rolled}${keep} for the ${end} of these dice, or {${rolled}, ${rolled}}${keep} to roll them all twice.`,
    );
  }
  return [
    { ...dice, count: { kind: "number", value: 2, span: dice.span } },
    [...modifiers, { kind: "select", keeps: true, end, count: 1, span }],
  ];
}

/** Roll20 reads `>` and `<` as including the number. */
export function noteStrictness(validator: Validator, { notes }: Context): void {
  if (validator.kind !== "compare" || !validator.bare) return;
  const { relation, value } = validator;
  if (relation !== ">" && relation !== "<") return;
  notes.add(
    `${relation}${value} leaves out ${value} itself, unlike in Roll20. To include it, write ${relation}=${value}.`,
  );
}

/** Points out what is valid, but seldom meant. */
export function noteSurprises(
  dice: Dice,
  modifiers: readonly Modifier[],
  { notes }: Context,
): void {
  const { count, faces, span } = dice;
  if (faces.kind === "number" && faces.value === 66) {
    notes.add("d66 is read as a die with 66 sides. For tens and units, write d6*10+d6.");
  }
  if (faces.kind === "brackets" && faces.inner.first.primary.kind === "list") {
    notes.add(
      `In ${quoted(span)}, the list's total is the number of sides. For a die with listed faces, write d{1,1,2,3}.`,
    );
  }
  if (
    /[-+*] ?\d+ [dw]\d$/i.test(
      span.source.code.slice(Math.max(0, span.start - 2), (count?.span.end ?? 0) + 3),
    )
  ) {
    notes.add(
      `${quoted(span)} is read as one set of dice. If two things were meant, put + or vs between them.`,
    );
  }
  const rolled = count ? (count.kind === "number" ? count.value : Infinity) : 1;
  const canGrow = allOf(modifiers, "explode", "batch").length > 0;
  const [repeats] = allOf(modifiers, "occurrences");
  if (repeats && repeats.width > rolled && !canGrow) {
    notes.add(
      `The letter o counts repeated faces, and ${quoted(span)} has too few dice. Was it meant as a zero?`,
    );
  }
  const [select, next] = allOf(modifiers, "select");
  if (!select) return;
  const written = quoted(select.span);
  if (/^\sd\d+$/i.test(textOf({ ...select.span, start: select.span.start - 1 }))) {
    notes.add(
      `${written} after dice drops the lowest ${select.count}. To add a die, write + ${written}.`,
    );
  }
  if (
    next &&
    next.keeps !== select.keeps &&
    next.end !== select.end &&
    select.count + next.count === rolled
  ) {
    notes.add(
      `${quoted(next.span)} acts on the dice that ${written} leaves. If both say the same thing, write only one.`,
    );
  }
  if (select.keeps && select.count > rolled && !canGrow) {
    notes.add(
      `${quoted(span)} has only ${counted(rolled, "die", "dice")}, so ${written} keeps everything.`,
    );
  }
}
