// What can be asked of one roll, each as notation and in words.
import type { Condition } from "../../../../../grammar/words/frame.js";
import { asComparison, boundsOf, countInWords, holds, inNotation, inWords } from "../conditions.js";
import { COIN, facesOf, keptBy, termsText } from "../terms.js";
import { capitalised, notation, testText, type Written } from "../written.js";
import type { Rolled } from "./roll.js";

/** One roll and what is asked of it. It is always notation, and so can be repeated. */
export interface Trial extends Written {
  readonly text: string;
  /** What is rolled, or what must happen: "15 or more on d20+7". */
  readonly event: string;
}

export function total(roll: Rolled): Trial {
  const [{ text }, event] = [roll, spoken(roll)];
  const question = `The ${roll.pools[0]?.sides === COIN ? "heads" : "total"} of ${event}`;
  return { text, form: notation(text), question, title: event, event, isChance: false };
}

export function totalPasses(roll: Rolled, passes: Condition): Trial {
  const isCompared = asComparison(passes) !== undefined;
  const braced = isCompared && wouldCount(roll, passes) ? `{${roll.text}}` : roll.text;
  const words = roll.text === `d${COIN}` ? sideOfCoin(passes) : inWords(passes);
  return {
    ...chanceOf(testText(braced, passes), words, `on ${spoken(roll)}`),
    ...(!isCompared && { tested: { roll: roll.text, passes } }),
  };
}

/** Whether notation would take a comparison after the roll for a count of its dice. */
function wouldCount({ text, pools: [dice, another] }: Rolled, passes: Condition): boolean {
  if (!dice || another) return text.startsWith("{");
  const [, highest = Infinity] = facesOf(dice) ?? [];
  const isNearFaces = boundsOf(passes).some((bound) => bound <= highest + 1);
  return dice.modifiers.includes("!") || (keptBy(dice) > 1 && isNearFaces);
}

export function diceShowing(roll: Rolled, faces: Condition): Trial {
  const text = roll.pools.map((dice) => `${termsText([dice])}c[${inNotation(faces)}]`).join("+");
  const isCoin = roll.pools[0]!.sides === COIN;
  const shown = facesInWords(roll, faces);
  const event = `of ${spoken(roll)} showing ${shown}`;
  const title = isCoin ? capitalised(shown) : `Dice showing ${shown}`;
  return {
    text,
    form: notation(text),
    question: `The number ${event}`,
    title,
    event,
    isChance: false,
    countsDice: true,
  };
}

export function countPasses(roll: Rolled, faces: Condition, passes: Condition): Trial {
  const { text, title } = diceShowing(roll, faces);
  const [many, shown] = [countInWords(passes), facesInWords(roll, faces)];
  return {
    ...chanceOf(testText(text, passes), `${many} showing ${shown}`, `among ${spoken(roll)}`),
    tested: { roll: text, passes, title },
    countsDice: true,
  };
}

/** That `size` or more dice show one face, or with `hasSet` false that they do not. */
export function diceAlike(roll: Rolled, size: number, hasSet: boolean): Trial {
  const what = `${hasSet ? "at least" : "no"} ${size} alike`;
  return {
    ...chanceOf(`${roll.text}o${size} ${hasSet ? ">= 1" : "= 0"}`, what, `among ${spoken(roll)}`),
    tested: null,
  };
}

function chanceOf(text: string, what: string, where: string): Trial {
  const event = `${what} ${where}`;
  const question = `The chance of ${event}`;
  return { text, form: notation(text), question, title: capitalised(what), event, isChance: true };
}

function facesInWords({ pools }: Rolled, faces: Condition): string {
  return pools[0]!.sides === COIN ? sideOfCoin(faces) : inWords(faces);
}

function sideOfCoin(faces: Condition): string {
  return holds(faces, 1) ? "heads" : "tails";
}

function spoken({ text }: Rolled): string {
  return text.replace(/^(\d*)d\{0,1\}$/, (_, count: string) =>
    count ? `${count} coins` : "a coin",
  );
}
