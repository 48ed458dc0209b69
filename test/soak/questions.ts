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

/** Their count has no factor in common with that of the ways to ask, so each meets every way. */
const QUESTIONS = [
  (number) => total(number, (roll) => roll),
  (number) => total(number, (roll) => `output("Total", ${roll})`),
  (number) => noChart(`${1 + (number % 5)}d6 + (`, /\^/),
  // 15869/1296, which is the same each time, so it comes from the cache.
  () => chart("4d6kh3", mean(12.24)),
];

export function questionFor(number) {
  // Five users in a row send an endless loop.
  if (number % 500 >= 100 && number % 500 < 105)
    return noChart(fenced(endless(`n${number}`)), /limit/);
  return QUESTIONS[number % QUESTIONS.length](number);
}
