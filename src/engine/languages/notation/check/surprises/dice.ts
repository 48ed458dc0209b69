// Dice and selections that are valid, but seldom meant as they are read.
import { counted } from "../../../../../common/wording.js";
import { replaced, textOf } from "../../../../../grammar/input/source.js";
import type { Dice, Modifier } from "../../../../../grammar/notation/tree.js";
import { quoted } from "../../quoting.js";
import { note, type CheckContext } from "../context.js";
import { allOf } from "../links.js";

const USUAL_DICE = /^\d*d(?!66$)\d+$/i;

/** Looks at the modifiers that choose among the dice, or look for matches in them. */
export function noteOddChoices(
  dice: Dice,
  modifiers: readonly Modifier[],
  context: CheckContext,
): void {
  const { count } = dice;
  const canGrow = allOf(modifiers, "explode", "batch").length > 0;
  const rolled = count ? (count.kind === "number" ? count.value : Infinity) : 1;
  noteOccurrences(dice, modifiers, canGrow ? Infinity : rolled, context);
  noteSelections(dice, modifiers, rolled, canGrow, context);
}

export function noteOddSides({ count, faces, span }: Dice, context: CheckContext): void {
  if (USUAL_DICE.test(textOf(span))) return;
  const written = quoted(span);
  if (/^1?[dw]66$/i.test(written)) {
    const advice = "For tens and units, write d6*10+d6.";
    note(context, `d66 is read as a die with 66 sides. ${advice}`, replaced(span, "(d6*10+d6)"));
  }
  const inner = faces.kind === "brackets" && faces.inner.steps.length === 0 && faces.inner.first;
  if (inner && inner.primary.kind === "list") {
    note(
      context,
      `In ${written}, the list's total is the number of sides. For a die with listed faces, write d{1,1,2,3}.`,
      replaced(faces.span, `{${inner.primary.values.join(",")}}`),
    );
  }
  if (inner && /^\d+$/.test(textOf(inner.span)) && count) {
    const meant = `${quoted(count.span)}d6`;
    note(
      context,
      `${written} is read as dice with ${quoted(inner.span)} sides. If that is an armour divisor, as in GURPS, write ${meant}.`,
      replaced(span, meant),
    );
  }
  const [, listed] = /[dw] ?\(([-\d, ]+,[-\d ]+)\)$/i.exec(written) ?? [];
  if (listed && faces.kind === "number") {
    const die = `{${listed.replaceAll(" ", "")}}`;
    note(
      context,
      `${written} asks about each number of sides. For a die with those faces, write d${die}.`,
      replaced(faces.span, die),
    );
  }
  const around = span.source.code.slice(Math.max(0, span.start - 2), (count?.span.end ?? 0) + 3);
  if (count && /[-+*] ?\d+ [dw]\d$/i.test(around)) {
    note(
      context,
      `${written} is read as one set of dice. If two things were meant, put + or vs between them.`,
      replaced(count.span, `${textOf(count.span)} +`),
    );
  }
}

function noteOccurrences(
  dice: Dice,
  modifiers: readonly Modifier[],
  mostDice: number,
  context: CheckContext,
): void {
  const [repeats] = allOf(modifiers, "occurrences");
  if (!repeats) return;
  const [explode] = allOf(modifiers, "explode");
  const letter = { ...repeats.span, end: repeats.span.start + 1 };
  if (explode?.span.end === letter.start && !explode.trigger && !explode.limit) {
    note(
      context,
      "The letter o counts repeated faces. To explode only once, write !(1).",
      quoted(repeats.span).length === 1 ? replaced(letter, "(1)") : undefined,
    );
  } else if (repeats.width > mostDice) {
    note(
      context,
      `The letter o counts repeated faces, and ${quoted(dice.span)} has too few dice. Was it meant as a zero?`,
      letter.start === dice.span.end ? replaced(letter, "0") : undefined,
    );
  }
}

function noteSelections(
  { span }: Dice,
  modifiers: readonly Modifier[],
  rolled: number,
  canGrow: boolean,
  context: CheckContext,
): void {
  const [select, next] = allOf(modifiers, "select");
  if (!select) return;
  const written = quoted(select.span);
  if (/^\sd\d+$/i.test(textOf({ ...select.span, start: select.span.start - 1 }))) {
    note(
      context,
      `${written} after dice drops the lowest ${select.count}. To add a die, write + ${written}.`,
      replaced(select.span, `+ ${written}`),
    );
  }
  const isOpposite = next && next.keeps !== select.keeps && next.end !== select.end;
  if (isOpposite && select.count + next.count === rolled) {
    note(
      context,
      `${quoted(next.span)} acts on the dice that ${written} leaves. If both say the same thing, write only one.`,
      replaced({ ...next.span, start: select.span.end }, ""),
    );
  }
  if (select.keeps && select.count > rolled && !canGrow) {
    const dice = counted(rolled, "die", "dice");
    note(context, `${quoted(span)} has only ${dice}, so ${written} keeps everything.`);
  }
}
