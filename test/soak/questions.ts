// What the soak asks. The figures follow from the request's number by plain arithmetic, and differ
// between neighbours, so that one reply cannot pass for another's.
import { endless } from "../support/costly-scripts.js";

/** A number as a reply may write it, and not as a part of a longer one. */
function written(value) {
  const [whole, decimals = ""] = value.toLocaleString("en-US").split(".");
  const fraction = decimals ? `\\.${decimals}0*` : "(?:\\.0+)?";
  return `(?<![\\d.,])${whole.replaceAll(",", ",?")}${fraction}(?![.,]?\\d)`;
}

export const mean = (value) => new RegExp(`mean ${written(value)}`, "i");
export const percent = (value) => new RegExp(`${written(value)}%`);

const chart = (text, ...figures) => ({ text, figures, hasChart: true });
const noChart = (text, ...figures) => ({ text, figures, hasChart: false });
const fenced = (code) => `\`\`\`\n${code}\n\`\`\``;

/** A sum of dice, in the form that `write` gives it. */
function total(number, write) {
  const [dice, faces] = [1 + (number % 5), 4 + (number % 17)];
  return chart(write(`${dice}d${faces}+${number}`), mean((dice * (faces + 1)) / 2 + number));
}

/** A d20 reaches `needed` on 21 - `needed` faces, each worth 5%. */
const chanceOf = (needed) => percent(5 * (21 - needed));

function inWords(number) {
  const needed = 2 + (number % 19);
  return chart(`chance that d20 plus ${number} is at least ${number + needed}`, chanceOf(needed));
}

function sweep(number) {
  const [lowest, highest] = [2 + (number % 5), 10 + (number % 11)];
  const text = `d20+${number} >= ${number + lowest}..${number + highest}`;
  return chart(text, chanceOf(lowest), chanceOf(highest));
}

/** Each of the 6 cards is a land with a chance of `lands` in 60. */
function deck(number) {
  const lands = 1 + (number % 59);
  const cards = `deck_of({"land": ${lands}, "spell": ${60 - lands}})`;
  return chart(fenced(`output("Lands", ${cards}.draw(6).count("land"))`), mean(lands / 10));
}

/** Each 1 takes as many rolls, on average, as the die has faces. */
function untilOnes(number) {
  const [ones, faces] = [1 + (number % 5), 2 + (number % 23)];
  const rolling = `repeat_until(0, lambda n, roll: n + (1 if roll == 1 else 0), lambda n: n == ${ones}, rolls=d${faces})`;
  return chart(
    fenced(`output("Rolls", ${rolling}.mean_steps())`),
    new RegExp(`Rolls: ${written(ones * faces)}`),
  );
}

/** Their count has no factor in common with that of the ways to ask, so each meets every way. */
const QUESTIONS = [
  (number) => total(number, (roll) => roll),
  (number) => total(number, (roll) => `output("Total", ${roll})`),
  (number) => noChart(`${1 + (number % 5)}d6 + (`, /\^/),
  // 15869/1296, which is the same each time, so it comes from the cache.
  () => chart("4d6kh3", mean(12.24)),
  inWords,
  sweep,
  deck,
  untilOnes,
  (number) => total(number, (roll) => `output ${roll} named "Total"`),
];

export function questionFor(number) {
  // A few users in a row send an endless loop.
  if (number % 500 >= 100 && number % 500 < 106)
    return noChart(fenced(endless(`n${number}`)), /limit/);
  return QUESTIONS[number % QUESTIONS.length](number);
}

/** Two turns of one user: a command, and then either another or a press of the button with that label. */
export function dialogueFor(number) {
  const roll = total(number, (text) => text);
  if (number % 3 === 0) {
    const slip = noChart(`${roll.text} +`, /\^/);
    return { first: slip, second: roll, isPressed: true };
  }
  const name = `volley${number}`;
  return {
    first: noChart(`save ${name} = ${roll.text}`, /Saved/),
    second: { ...roll, text: name },
  };
}
