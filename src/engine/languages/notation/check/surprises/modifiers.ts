// Rerolls, explosions and marks that other rollers spell alike and mean differently.
import {
  errorAt,
  replaced,
  spanOver,
  textOf,
  type Span,
} from "../../../../../grammar/input/source.js";
import type { Dice, Explode, Modifier, Validator } from "../../../../../grammar/notation/tree.js";
import { validatorCost } from "../../plan/costs.js";
import { matcher } from "../../plan/matcher.js";
import type { DiceSource } from "../../plan/plan.js";
import { quoted } from "../../quoting.js";
import { someFace, type Faces } from "../../roll/prepared-die.js";
import { note, type CheckContext } from "../context.js";
import { allOf } from "../links.js";
import { facesOf } from "./punctuation.js";

/** Roll20 reads `>` and `<` as including the number. */
export function noteStrictness(validator: Validator, context: CheckContext): void {
  if (validator.kind !== "compare" || !validator.bare) return;
  const { relation, span } = validator;
  if (relation !== ">" && relation !== "<") return;
  const value = context.sweep?.hasRangeIn(span) ? quoted(span).slice(1).trim() : validator.value;
  note(
    context,
    `${relation}${value} leaves out ${value} itself, unlike in Roll20. To include it, write ${relation}=${value}.`,
    replaced({ ...span, end: span.start + 1 }, `${relation}=`),
  );
}

export function noteOddModifiers(
  dice: Dice,
  { faces }: DiceSource,
  modifiers: readonly Modifier[],
  context: CheckContext,
): void {
  const die = faces.kind === "faces" ? faces.die : faces.kind === "constant" ? faces.value : null;
  const triggered = allOf(modifiers, "reroll", "explode");
  if (triggered.length === 0) return;
  const idle = triggered.filter((modifier) => die !== null && neverFires(modifier, die, context));
  for (const { span } of idle) {
    const faceless = `No face of ${quoted(dice.span)} meets ${quoted(span)}`;
    note(context, `${faceless}, so it changes nothing. It looks at each die, never at the total.`);
  }
  const active = triggered.filter((modifier) => !idle.includes(modifier));
  const [explode] = allOf(active, "explode");
  if (explode) noteExplosion(dice, explode, modifiers, context);
  noteEndlessReroll(active, context);
  if (typeof die !== "number") return;
  for (const modifier of active) {
    const isOnly = allOf(active, modifier.kind).length === 1;
    if (isOnly) noteSingleFace(modifier, die, context);
  }
}

function neverFires(modifier: Modifier, die: Faces, { budget }: CheckContext): boolean {
  const validator = facesOf(modifier);
  if (typeof die === "number") budget.checkFaces(die);
  return validator !== null && !someFace(die, matcher(validator), validatorCost(validator), budget);
}

function noteExplosion(
  dice: Dice,
  { span, trigger, compounds, limit }: Explode,
  modifiers: readonly Modifier[],
  context: CheckContext,
): void {
  const written = textOf(span);
  if (trigger?.kind === "compare" && trigger.bare && written.startsWith("!")) {
    const dieAndBang = { ...dice.span, end: trigger.span.start };
    const total = `{${quoted(dieAndBang)}}${quoted(trigger.span)}`;
    const isLast = !limit && modifiers.every((other) => other.span.end <= span.end);
    note(
      context,
      `${quoted(trigger.span)} straight after ! says which faces explode. To test the total, write ${total}.`,
      isLast ? replaced(dieAndBang, `{${textOf(dieAndBang)}}`) : undefined,
    );
  }
  const { code } = span.source;
  if (written === "!" && /^ ! *\p{L}{2}/u.test(code.slice(span.start - 1, span.end + 6))) {
    const isWord = !modifiers.some((other) => other.span.start > span.start);
    const remark = "The ! makes these dice explode. To start a remark, write #.";
    if (isWord) note(context, remark, replaced(span, "#"));
  }
  const isSum = allOf(modifiers, "count", "occurrences", "groups").length === 0;
  if (!compounds && isSum && allOf(modifiers, "select").length > 0) {
    note(
      context,
      "Each explosion adds a die of its own, which is kept or dropped like any other. To add it to the die that exploded, write !!.",
      replaced(span, written.replace(/^xo(.*)/i, "!$1(1)").replace(/^[!xe]/i, "!!")),
    );
  }
}

/** Foundry's `r` rerolls once. Nobody means that by `rr`. */
function noteEndlessReroll(modifiers: readonly Modifier[], context: CheckContext): void {
  const rerolls = allOf(modifiers, "reroll").filter(({ span }) =>
    /^r ?[\d<>=]/i.test(textOf(span)),
  );
  if (rerolls.length === 0) return;
  const all = spanOver(rerolls[0]!.span, rerolls.at(-1)!.span);
  const once = textOf(all).replaceAll(/r(?= ?[\d<>=])/gi, "ro");
  note(
    context,
    `${quoted(all)} rerolls as often as it takes. To reroll once, as Foundry does, write ${once}.`,
    replaced(all, once),
  );
}

/** `!8` is often meant as 8 and up, `ro2` as 2 and down, and `ro1-2` as both faces. */
function noteSingleFace(modifier: Modifier, sides: number, context: CheckContext): void {
  const face = facesOf(modifier);
  if (face?.kind !== "compare" || !/^\d+$/.test(textOf(face.span))) return;
  const { value, span } = face;
  const spelled = (condition: string): string =>
    quoted({ ...modifier.span, end: span.start }) + condition;
  const range = dashAfter(span, value, sides);
  if (range) {
    const faces = `[${value}..${range.high}]`;
    note(
      context,
      `-${range.high} after ${quoted(modifier.span)} is a subtraction. For a range of faces, write ${spelled(faces)}.`,
      replaced(range.span, faces),
    );
  } else if (value > 1 && value < sides) {
    const [sign, side] = modifier.kind === "explode" ? [">=", "more"] : ["<=", "less"];
    note(
      context,
      `${quoted(modifier.span)} acts on exactly ${value}. For ${value} or ${side}, write ${spelled(sign + value)}.`,
      replaced(span, sign + value),
    );
  }
}

/** The span with the `-20` that follows it, if that could end a range of faces from `low`. */
function dashAfter(
  span: Span,
  low: number,
  sides: number,
): { span: Span; high: number } | undefined {
  const [dash] = /^-\d+(?![\ddw])/i.exec(span.source.code.slice(span.end, span.end + 9)) ?? [];
  const high = -Number(dash);
  if (!dash || !(high > low && high <= sides)) return undefined;
  return { span: { ...span, end: span.end + dash.length }, high };
}

/** `highest` is the top face, where it is known. A bare `cs` counts that in Foundry. */
export function noteMark(
  { threshold, success, span }: Extract<Modifier, { kind: "mark" }>,
  highest: number | undefined,
  context: CheckContext,
): void {
  const written = quoted(span).slice(2).trim();
  const low = Number(/^>?=? ?(\d+)$/.exec(written)?.[1]);
  const range = highest === undefined ? undefined : dashAfter(span, low, highest);
  if (range && range.high === highest) {
    const count = `c[${low}..${highest}]`;
    throw errorAt(range.span, "syntax", `This is a subtraction of ${highest}, and no range.`, {
      advice: `To count the dice in that range, write ${count}.`,
      mends: [replaced(range.span, count)],
    });
  }
  const faces = threshold ? written.replace(/^\[|\]$/g, "") : success ? highest : 1;
  const count = `c[${faces ?? 6}]`;
  note(
    context,
    `${quoted(span)} only marks critical ${success ? "successes" : "failures"}, and changes ` +
      `nothing. Foundry counts dice with it; to count them here, write ${count}.`,
    faces === undefined ? undefined : replaced(span, count),
  );
}
