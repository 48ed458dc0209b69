// Remembered calls must never show.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate, toJson } from "../../../../../src/index.js";
import { expectSameAsPlain, plain, quick, workOf } from "../../../../support/plain-twin.js";
import { figureOf } from "../../../../support/scripts.js";

/** What may come between two uses of a function, or inside it. */
const BETWEEN = [
  "pass",
  "bonus += 1",
  "bonus = 1 - bonus",
  "table[1] += 1",
  'book["x"] = book["x"] + 1',
  "table = [turn, 2]",
  "extra = d(2 + turn % 2)",
  "helper = make(turn % 2)",
];
const INSIDE = [
  "pass",
  "if b == 2: print(a)",
  "if turn == 2 and b == 2: table[0] = 1 - table[0]",
  "if a == 3: table[0] = 1 - table[0]",
  'if a == 2: book.update(x=(book["x"] + 1) % 3)',
  "own = [a]; own.append(b)",
  "if b == 1: 2 * d4.keep(1..)",
];
const NUMBERS = ["(a + b + bonus) % 5", "(a * table[1] + table[0] + b) % 4", "helper(a + b) % 6"];
const PRELUDE = `bonus, table, book, extra, turn = 0, [0, 1], {"x": 0}, d2, 0
def make(n):
    return lambda x: x + n + book["x"]
helper = make(0)`;

const parts = fc.record({
  between: fc.constantFrom(...BETWEEN),
  inside: fc.constantFrom(...INSIDE),
  number: fc.constantFrom(...NUMBERS),
});

describe("gives what calling every time gives", () => {
  it("in rounds of roll_map", () => {
    const results = fc.constantFrom(
      "n",
      "(n, b)",
      '["low", "mid", "high"][(n + b) % 3] if n else 0',
      "extra + n if b > 1 else n",
      "die_faces([(n, 1), (0, n)])",
      "explode(d2, 1) + n",
    );
    fc.assert(
      fc.property(parts, results, ({ between, inside, number }, result) => {
        expectSameAsPlain(`${PRELUDE}
def step(state, b):
    a = len(ballast[:0]) + (state[0] if type(state) == "tuple" else len(state) if type(state) == "string" else state)
    ${inside}
    n = ${number}
    return ${result}
state, die = d3, die_faces([1, 2, 2, 3])
for turn in range(5):
    state = roll_map([state, die], step)
    output(roll_map(state, lambda s: 10 * s[0] + s[1] if type(s) == "tuple" else s))
    ${between}`);
      }),
    );
  });

  it("in rounds that mostly move a number", () => {
    const rule = fc.constantFrom(
      "max(0, hp - hit)",
      "min(12, hp + hit)",
      "hp // 2 + hit",
      "hit - 3 * hp",
      "hp - hit if hp % 5 else 0",
    );
    const faces = fc.array(fc.integer({ min: -2, max: 9 }), { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(rule, faces, (next, die) => {
        expectSameAsPlain(`left, die = d20, die_faces([${die.join()}])
for _ in range(4):
    left = roll_map([left, die], lambda hp, hit: len(ballast[:0]) + (${next}))
output(left)`);
      }),
      { numRuns: 40 },
    );
  });

  it("in folds and maps of pools", () => {
    const uses = fc.constantFrom(
      "pool_fold(dice_pool(2 + turn, 4), 0, lambda s, face, n: rule(s, n))",
      "pool_fold(dice_pool(2 + turn // 2, 3 + turn % 2), turn // 3, lambda s, face, n: rule(s, face * n))",
      "pool_fold([2d3, dice_pool(turn, 4)], 0, lambda s, face, n, m: rule(s, n + 2 * m))",
      "pool_fold(deck_of([1, 2, 3] * 2).deal([2, 1 + turn % 2]), 0, lambda s, face, n, m: rule(s + m, n))",
      "pool_map(3d3, lambda hand: rule(hand[0], hand[2]), sorted=turn % 2 == 0)",
      "pool_map(deck_of([1, 2, 3]).deal([1, 1]) if turn % 2 else [d3, d3], lambda x, y: rule(x[0], y[0]))",
    );
    fc.assert(
      fc.property(parts, uses, ({ between, inside, number }, use) => {
        expectSameAsPlain(`${PRELUDE}
def rule(a, b):
    a += len(ballast[:0])
    ${inside}
    return ${number}
for turn in range(5):
    output(${use})
    ${between}`);
      }),
    );
  });

  it("at each point of a sweep, with its notes", () => {
    const script = `size = 2
def rule(a, b):
    return 3 * roll_map(d2, lambda x: x + len(ballast[:0])) if a == 2 else a + b + size // 4
output(roll_map([d(size), d4], rule))`;
    const [fast, slow] = [quick(script), plain(script)].map((source) =>
      toJson(evaluate(source, { followUps: ["size=2..5"] })),
    );
    expect(fast!.outputs).toEqual(slow!.outputs);
    expect(fast!.notes).toEqual(slow!.notes);
    expect(fast!.notes.join()).toContain("multiplies the result by 3");
  });
});

it("calls a function that changes a list every time, even once the list is as it was", () => {
  expectSameAsPlain(`flip = [0]
def step(state, roll):
    flip[0] = 1 - flip[0]
    return state + roll * flip[0] + len(ballast[:0])
for size in (2, 2, 4, 3, 4, 2):
    output(roll_map([d(size), d3], step))
    output(flip[0])`);
});

it.each([
  [
    "a default",
    "def f(n):\n    return roll_map(d2, lambda x, n=n: x + n).mean()\n[f(0), f(5)]",
    "13/2",
  ],
  [
    "a name two functions out",
    "def f(n):\n    return roll_map(d2, lambda x: (lambda: x + n)()).mean()\n[f(0), f(5)]",
    "13/2",
  ],
  [
    "True in place of 1",
    "def f(n):\n    return roll_map(d2, lambda x: len(type(n))).mean()\n[f(1), f(True)]",
    "4/1",
  ],
  [
    "a builtin's name set again",
    "f = lambda: roll_map(d2, lambda x: max(x, 9)).mean()\nfirst = f()\nmax = min\n[first, f()]",
    "3/2",
  ],
  [
    "1.0 in place of 1",
    "f = lambda n: pool_fold(2d2, 0, lambda s, _, c: n if s == 0 else len(type(s))).mean()\n[f(1), f(1.0)]",
    "5/1",
  ],
])("tells two calls apart by %s", (_, script, expected) => {
  const lines = script.split("\n");
  const source = [...lines.slice(0, -1), `output(${lines.at(-1)}[1])`].join("\n");
  expect(figureOf(evaluate(source).outputs[0])).toBe(expected);
});

it.each([
  [
    "a loop of rounds",
    `hp = 60
for _ in range(12):
    hp = roll_map([hp, d12], lambda left, hit: max(0, left - sum(sorted([hit, 3, len(ballast[:0])]))) or 60)
output(hp)`,
  ],
  [
    "a pool for each result",
    "output(roll_map(d20, lambda _: pool_map(4d6, lambda hand: hand[len(ballast[:0])], sorted=True)))",
  ],
  [
    "a fold that never looks at the face",
    "output(pool_fold(12d20, 0, lambda s, face, n: max(sorted([s, n, len(ballast[:0])]))))",
  ],
])("halves the work of %s", (_, script) => {
  expect(workOf(quick(script))).toBeLessThan(workOf(plain(script)) / 2);
});

it("keeps nothing from one request to the next", () => {
  const script = "output(pool_map(5d6, lambda hand: dice_pool(hand[0], 6) + 1, sorted=True))";
  expect(workOf(script)).toBe(workOf(script));
});

it("gives the same answer when the memo runs out of room", () => {
  const script = `state = (0, 0)
for _ in range(12):
    state = roll_map([state, d4], lambda s, x: (s[0] + x % 2, s[1] + x // 2))
output(roll_map(state, lambda s: s[0] * s[1]))
output(roll_map(pool_fold([6d6, 5d6], (0, 0), lambda s, _, a, b: (s[0] + a * b, s[1] + a // 2)), lambda s: s[0] - s[1]))`;
  const whole = toJson(evaluate(script));
  expect(toJson(evaluate(script, { limits: { memoryBytes: 2 ** 21 } }))).toEqual(whole);
});
