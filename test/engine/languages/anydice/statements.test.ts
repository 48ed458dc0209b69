import { describe, expect, it } from "vitest";
import { refusalOf } from "../../../support/scripts.js";
import { byRolling, chancesOf, evenly, pointedAt, run, sum } from "./support.js";

const LOWEST_FIRST = 'set "position order" to "lowest first"';

/** The value of each output, where all are certain. */
function valuesOf(code) {
  return run(code).outputs.map(({ distribution }) => Number(distribution.values().join()));
}

describe("statements", () => {
  it.each([
    ["if 0 {output 1} else if -1 {output 2} else {output 3}", [2]],
    ["if 0 {output 1} else if 0 {output 2} else {output 3}", [3]],
    ["if 1 {X: 4} output X", [4]],
    ["loop N over {2, 5} {} output N", [5]],
    ["S: {1, 2} loop N over S {S: {9} output N}", [1, 2]],
    ['if 0 {output X + [nothing] + legacy "d6"} output 1', [1]],
    ["N:2 X:1 output3 outputNdX", [3, 2]],
    ["function: a {result: [b]} function: b {result: 1} output [a]", [1]],
    ["function: f A {result: 1} output [f 0] function: f B:s {result: 2} output [f 0]", [1, 2]],
    ["output [absolute -1] function: absolute N {result: 9} output [absolute -1]", [1, 9]],
    ["loop N over {1, 2} {function: f {result: N} output [f]}", [1, 2]],
    ["function: {result: 1} function: A {result: A} output [] output [42]", [1, 42]],
    ["function: if A else over result named {result: A} output [if 3 else over result named]", [3]],
    [
      "function: f A {result: 1} function: f A B {result: 2} output [f 5 -1] output [f 5 (-1)]",
      [1, 2],
    ],
    ["function: f A A {result: A} output [f 1 2]", [1]],
    ["function: f {loop N over {4, 5} {if N > 3 {result: N}} result: 0} output [f]", [4]],
  ])("%s", (code, values) => expect(valuesOf(code)).toEqual(values));

  it.each([
    ["if d6 > 3 {output 1}", "d6 > 3", /this is dice.*:n parameter/],
    ["if {} {output 1}", "{}", /this is a sequence/],
    ["loop N over 6 {output N}", "6", /\{1\.\.6\}/],
    ["loop N over d6 {output N}", "d6", /this is dice/],
    ["BONUS: 1 X: BONSU output X", "BONSU", /Did you mean BONUS/],
    ['output 1 named "a [N]"', "N", /N has no value/],
    ["output [f] function: f {result: 1}", "[f]", /no function \[f\]/],
    ["function: f A B {result: 1} output [f d4 d6]", "[f d4 d6]", /Put \( \) around/],
    ["function: A d B {result: 1} output [1 d 2]", "[1 d 2]", /no function/],
    ['set "explode depth" to 0', "0", /at least 1/],
    ['set "maximum function depth" to d6', "d6", /at least 1/],
    ['set "position order" to "up"', '"up"', /"lowest first"/],
    ['set "colour" to 1', '"colour"', /no such setting/],
    ['output legacy "4d6h3"', 'legacy "4d6h3"', /legacy notation/],
    ["output 1 output 2d6@3", "2d6@3", /position before @/],
  ])("refuses %s", (code, place, message) => {
    const refusal = refusalOf(() => run(code));
    expect(pointedAt(refusal)).toBe(place);
    expect(refusal.message).toMatch(message);
  });

  it.each([
    ["output [higest 1 of 2d6]", "output [highest 1 of 2d6]"],
    ["output [lowest of 2d6]", "output [lowest 1 of 2d6]"],
    ["output 2d[d4 + 1]", "output 2d(d4 + 1)"],
    ["output 4dF", "output 4d{-1..1}"],
    ["loop N over 3 {output N}", "loop N over {1..3} {output N}"],
    ['set "explode dept" to 3', 'set "explode depth" to 3'],
    ["X: 2d6", "X: 2d6\noutput X"],
  ])("mends %s", (code, mended) => expect(refusalOf(() => run(code)).mends).toEqual([mended]));
});

describe("parameters", () => {
  it.each([
    ["function: f X {result: #X} output [f 3d6] output [f {1, 2}] output [f 1000]", [3, 2, 4]],
    ["function: f X:? {result: X} output #[f 3d6] output #[f {1, 2}]", [3, 2]],
    ["function: f X:s {result: #X} output [f 1000]", [1]],
    ["function: f X:d {result: #X} output [f 3d6] output [f 1000] output [f {1, 2}]", [3, 1, 1]],
    ["function: f X:d {result: X} output [f {1, 2}]", [3]],
    [
      "function: f X:n {result: {X, X}} output #[f 5] output #[f {2, 3}] output [f {2, 3}]",
      [2, 1, 10],
    ],
  ])("%s", (code, values) => expect(valuesOf(code)).toEqual(values));

  it.each([
    ["function: f X:n {result: X * X} output [f 2d3]", byRolling([3, 3], (a, b) => (a + b) ** 2)],
    [
      "function: f A:n B:n {result: A - B} X: d3 output [f X X]",
      byRolling([3, 3], (a, b) => a - b),
    ],
    [
      "function: f X:s {result: 10 * 1@X + 2@X} output [f 2d{1, 1, 2}]",
      { 11: "4/9", 21: "4/9", 22: "1/9" },
    ],
    [
      `${LOWEST_FIRST} function: f X:s {result: 10 * 1@X + 2@X} output [f 2d2]`,
      { 11: "1/4", 12: "1/2", 22: "1/4" },
    ],
    ["function: f X:s {result: X} output [f 2d3]", byRolling([3, 3], sum)],
    [
      "function: f X:n {result: Xd2} output [f d2]",
      byRolling([2, 2, 2], (n, a, b) => a + (n - 1) * b),
    ],
    ["function: f X:n {if X > 2 {result: X}} output [f d4]", evenly([3, 4])],
    [
      "function: f X:n {if X = 1 {result: d2} if X = 2 {result: 7} result: d{}} output [f d3]",
      evenly([1, 2, 7, 7]),
    ],
  ])("%s", (code, chances) => expect(chancesOf(code)).toEqual(chances));

  it("gives nothing if every run is left out, or an expanded argument is empty", () => {
    const functions = "function: a X:n {} function: b X:n {result: UNSET}";
    expect(valuesOf(`${functions} output [a d6] output [b d{}] output 1`)).toEqual([1]);
  });

  it("starts each run with fresh parameters, and says that AnyDice may not", () => {
    const code = "function: f X:n B:n {B: B + 1 result: B} output [f d6 10]";
    expect(chancesOf(code)).toEqual(evenly([11]));
    expect(run(code).notes).toEqual([expect.stringContaining("changed inside [f ? ?]")]);
  });
});

describe("scope", () => {
  it("shows a body its callers' variables, and takes back what it sets", () => {
    const code = `function: inner {result: A + B} function: outer {B: 20 A: A + 1 result: [inner]}
      A: 1 output [outer] output A`;
    expect(valuesOf(code)).toEqual([22, 1]);
    expect(refusalOf(() => run(`${code} output B`)).code).toBe("unknown-name");
  });

  it("carries a variable from one run of an expansion to the next", () => {
    const code = "T: 0 function: f V:n {T: T + V result: T} output [f d4]";
    expect(chancesOf(code)).toEqual(evenly([1, 3, 6, 10]));
  });

  it("carries one that only a called function reads", () => {
    const code = "T: 0 function: g {result: T} function: f V:n W:n {T: [g] + 1 result: T}";
    expect(chancesOf(`${code} output [f d2 (d2)]`)).toEqual(evenly([1, 2, 3, 4]));
  });

  /** Each run gives its number in the hundreds, and its case in the rest. */
  const orderOf = (head, value, call, before = "") =>
    Object.keys(
      chancesOf(
        `${before} T: 0 function: f ${head} {T: T + 100 result: T + ${value}} output ${call}`,
      ),
    ).map((key) => key % 100);

  it("changes the leftmost parameter fastest", () => {
    expect(orderOf("A:n B:n", "10 * A + B", "[f d2 (d2)]")).toEqual([11, 21, 12, 22]);
  });

  it("deals hands in the dictionary order of the setting", () => {
    const order = (before) => orderOf("H:s", "10 * 1@H + 2@H", "[f 2d3]", before);
    expect(order()).toEqual([33, 32, 31, 22, 21, 11]);
    expect(order(LOWEST_FIRST)).toEqual([11, 12, 13, 22, 23, 33]);
    expect(orderOf("H:s", "H", "[f d3]")).toEqual([1, 2, 3]);
  });
});

describe("depth", () => {
  const ENDLESS = "function: f {result: 1 + [f]}";

  it("gives the empty die past the maximum, and carries on", () => {
    expect(valuesOf(`${ENDLESS} output [f] set "maximum function depth" to 3 output [f]`)).toEqual([
      10, 3,
    ]);
    expect(run(`${ENDLESS} output [f]`).notes).toEqual([
      expect.stringMatching(/^\[f\] was cut short at 10 calls deep/),
    ]);
  });

  it("is not used by arguments, expansions or explosions", () => {
    const before = 'set "maximum function depth" to 1 function: f X:n {result: X + 1}';
    expect(chancesOf(`${before} output [f [f [explode d1]]]`)).toEqual(evenly([5]));
  });

  it("stops a builtin too, before its arguments are worked out", () => {
    const code = 'set "maximum function depth" to 1 function: f {result: 2 + [absolute UNSET]}';
    expect(valuesOf(`${code} output [f]`)).toEqual([2]);
  });
});
