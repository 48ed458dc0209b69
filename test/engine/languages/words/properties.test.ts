// What must hold of any question in words: no word is dropped, order does not matter, and no text
// brings anything but an answer or a refusal.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DiceError, orRefusal } from "../../../../src/common/errors.js";
import { RULES } from "../../../../src/grammar/words/vocabulary/rules.js";
import { VOCABULARY } from "../../../../src/grammar/words/vocabulary/index.js";
import { evaluate } from "../../../../src/index.js";
import { ask, firstFigure } from "./helpers.js";

const RUNS = { numRuns: 2 * fc.readConfigureGlobal().numRuns };

const oneOf = (...texts) => fc.constantFrom(...texts);
const perhaps = (...texts) => oneOf(null, ...texts);
const clausesOf = (...parts) => fc.tuple(...parts).map((clauses) => clauses.filter(Boolean));

/** Every result of these is possible, so any real change to one changes its figure. */
const anyQuestion = fc.oneof(
  clausesOf(
    oneOf("3d6", "three dice", "2d8+1"),
    oneOf("at least 11", "under 12", "between 10 and 13"),
    perhaps("reroll 1s"),
  ),
  clausesOf(oneOf("5d6", "six dice"), oneOf("at least two 6s", "exactly one 5", "three of a kind")),
  clausesOf(
    oneOf("+5", "d20+6"),
    oneOf("DC 15", "dc 12"),
    perhaps("with guidance"),
    perhaps("at least twice in 4 tries"),
  ),
  clausesOf(
    oneOf("+6 to hit", "attack bonus 7"),
    oneOf("AC 16", "15 AC"),
    perhaps("2d6+3 damage"),
    perhaps("2 attacks"),
    perhaps("crit on 19"),
  ),
  clausesOf(
    oneOf("4d6 fire"),
    oneOf("DC 14"),
    oneOf("save +2", "+3 to save"),
    perhaps("half on success"),
    perhaps("12 hp"),
  ),
  clausesOf(
    oneOf("8 attacks"),
    oneOf("3+ to hit", "hit on 4+"),
    oneOf("4+ to wound"),
    perhaps("5+ save"),
  ),
  clausesOf(oneOf("40 card deck"), oneOf("17 lands"), oneOf("draw 7"), perhaps("at least 3 lands")),
);

const anyWeightyWord = fc.oneof(
  oneOf("2", "three", "9", "+1", "twice", "6s"),
  oneOf("not", "never", "no", "miss", "fail"),
  fc.constantFrom(
    ...RULES.map(({ spellings }) => spellings.split(", ")[0]),
    "lucky",
    "halved",
    "exploding",
  ),
);

describe("an understood question", () => {
  it("changes, gets a note or is refused when a number, negation or rule word is put in", () => {
    fc.assert(
      fc.property(anyQuestion, anyWeightyWord, fc.nat(), (clauses, word, place) => {
        const words = `odds of ${clauses.join(" , ")}`.split(" ");
        fc.pre(!words.includes(word));
        const before = ask(words.join(" "));
        const text = words.toSpliced(place % (words.length + 1), 0, word).join(" ");
        const after = orRefusal(() => ask(text));
        if (after instanceof DiceError) return;
        const said = (answer) => [firstFigure(answer), answer.report.notes];
        expect([text, said(after)]).not.toEqual([text, said(before)]);
      }),
      RUNS,
    );
  });

  it("has the same answer with its clauses in any order, with commas or without", () => {
    const shuffled = anyQuestion.chain((clauses) =>
      fc.tuple(fc.constant(clauses), fc.shuffledSubarray(clauses, { minLength: clauses.length })),
    );
    fc.assert(
      fc.property(shuffled, oneOf(", ", " ", " and "), ([clauses, others], gap) => {
        const text = `what about ${others.join(gap)}?`;
        expect(firstFigure(ask(text))).toBe(firstFigure(ask(`what about ${clauses.join(", ")}?`)));
      }),
      RUNS,
    );
  });
});

describe("any text", () => {
  const SMALL = { limits: { work: 1_000_000 }, samples: 20 };
  const PIECES =
    "2d6 d20 4d6kh3 d% 4dF 0 1 2 6 15 6s 4+ +5 -1 1-3 2..4 99999999999999999999 + - / * ( ) { } , : ? >= = ` [a] # é".split(
      " ",
    );
  const meaningful = [...VOCABULARY].filter(([, { terminals }]) => terminals !== "");
  const words = [...new Map(meaningful.map(([word, { terminals }]) => [terminals, word])).values()];
  const soup = fc
    .array(fc.oneof(fc.constantFrom(...PIECES), fc.constantFrom(...words)), { maxLength: 7 })
    .map((some) => some.join(" "));
  const damaged = fc
    .tuple(anyQuestion, soup, fc.nat())
    .map(([clauses, added, place]) =>
      clauses.toSpliced(place % clauses.length, place % 2, added).join(" "),
    );

  it("is answered or refused, alone and as a reply", () => {
    const earlier = fc.oneof(
      anyQuestion.map((clauses) => clauses.join(", ")),
      oneOf("d20+5 >= 15", "6d10>=7", "blades"),
    );
    fc.assert(
      fc.property(fc.oneof(soup, damaged), earlier, (text, source) => {
        const results = [
          orRefusal(() => evaluate(text, SMALL)),
          orRefusal(() => evaluate(source, { ...SMALL, followUps: [text] })),
        ];
        for (const result of results) {
          expect(result instanceof DiceError ? result.message : (result.reading ?? "")).not.toMatch(
            /undefined|NaN|Infinity|\[object/,
          );
        }
      }),
      RUNS,
    );
  });

  it.each(["1, ", "2d6 + ", "at least ", "( ", "zorp ", "1 or "])(
    "of %j over and over is refused",
    (piece) => {
      expect(orRefusal(() => evaluate(`odds of ${piece.repeat(5000)}x`))).toBeInstanceOf(DiceError);
    },
  );
});
