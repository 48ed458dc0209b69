import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { continueNotation } from "../../../../src/engine/languages/notation/continue.js";
import { DiceError } from "../../../../src/common/errors.js";
import { anyExpression } from "./expressions.js";
import { parse, report, sourceOf } from "./helpers.js";

const RUNS = 10 * fc.readConfigureGlobal().numRuns;
const SMALL = { limits: { work: 300_000 }, depth: 2, samples: 20 };
const TOKENS =
  "d6 2d6 3d4 d20 dF d% d w 0 1 2 7 99999999999999999999 + - * / // % ^ ( ) { } [ ] , ; . .. ..3 (1..3) (1,2) ,2 : ! !! p r ro u t " +
  "kh kl dl k f c o g s i S^ x e a min max floor( max( >= < = != @ @1 $1 b[1] m[1] [1] {1} (2) all: die: " +
  'adv dis vs keep fire half # " depth=1 é';
const token = fc.constantFrom(...TOKENS.split(" "), " ", " ", " ", "\n");
const soup = fc.array(token, { maxLength: 8 }).map((tokens) => tokens.join(""));
const damaged = fc
  .tuple(anyExpression, fc.nat(), fc.nat(3), token)
  .map(
    ([text, at, cut, added]) =>
      text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut),
  );
const anyInput = fc.oneof(
  soup,
  soup.map((rest) => `3d6${rest}`),
  damaged,
  fc.string({ unit: "binary" }),
);

function expectAnswerOrRefusal(attempt) {
  let words;
  try {
    words = attempt() ?? "";
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    words = error.message;
  }
  expect(words).not.toMatch(/undefined|NaN|\[object/);
}

function wordsOf(text) {
  const { reading, notes } = report(text, SMALL);
  return [reading, ...notes].join("\n");
}

describe("any input", () => {
  it("is answered or refused", () => {
    fc.assert(
      fc.property(anyInput, (text) => expectAnswerOrRefusal(() => wordsOf(text))),
      { numRuns: RUNS },
    );
  });

  it("can be continued by any reply", () => {
    fc.assert(
      fc.property(anyInput, soup, (text, reply) => {
        expectAnswerOrRefusal(() => continueNotation(parse(text), sourceOf(`+${reply}`), SMALL));
      }),
    );
  });
});

describe("long and deep input", () => {
  const nested = (open, close) => `${open.repeat(99)}d6${close.repeat(99)}`;

  it.each([
    [`${"1+".repeat(12_000)}1`, 12_001],
    [`${"-".repeat(60_001)}1`, -1],
    [`d6${" word".repeat(5000)}`, 6],
    [nested("(", ")"), 6],
    [nested("{", "}"), 6],
    [nested("d2i[1]{", "}"), 6],
    [`d2;${Array.from({ length: 200 }, (_, index) => `$${index + 1}+1`).join(";")}`, 202],
  ])("is answered: %#", (text, highest) => {
    expect(report(text).outputs.at(-1).distribution.maximum()).toBe(highest);
  });

  it.each([
    `${"2^".repeat(10_000)}2`,
    `d6${"i[1]{1}".repeat(200)}`,
    `${"(".repeat(50)}d6${`)${"i[1]{1}".repeat(40)}`.repeat(50)}`,
  ])("is past the nesting limit: %#", (text) => {
    expect(() => report(text)).toThrow(/nested too deeply/);
  });

  // Were a bracket ever parsed twice, each of these would take 2^99 steps.
  it.each([
    ["d2 !(", ")z"],
    ["d2 i[1]{", "}z"],
    ["d2 s^[1]{", "}z"],
    ["2d6>=(", ")."],
    ["(", "d"],
    ["max(1,", ""],
  ])("fails without backtracking in %s…%s", (open, close) => {
    expect(() => parse(nested(open, close))).toThrow(DiceError);
  });
});
