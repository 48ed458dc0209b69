import { describe, expect, it } from "vitest";
import { refusalOf } from "../../../support/scripts.js";
import { byRolling, chancesOf, evenly, highFirst, run, sum } from "./support.js";

const LOWEST_FIRST = 'set "position order" to "lowest first"';

/** Only a number may go into an `if`, so this checks the type too. */
function numberOf(expression, before = "") {
  const code = `${before} X: ${expression} if X { output X } else { output 0 }`;
  return Number(Object.keys(chancesOf(code)).join());
}

function elementsOf(expression, before = "") {
  const { outputs } = run(`${before} output 0 loop X over ${expression} { output X }`);
  return outputs.slice(1).map(({ distribution }) => distribution.minimum());
}

function isEmpty(expression) {
  return run(`output 0 output ${expression}`).outputs.length === 1;
}

describe("numbers", () => {
  it.each([
    ["007", 7],
    ["2^3^2", 64],
    ["-2^2", 4],
    ["1|1&0", 0],
    ["1<2<3", 1],
    ["3>2>1", 0],
    ["10-3-2", 5],
    ["2+3*4^2", 50],
    ["1+1=2&3", 1],
    ["2@345^2", 16],
    ["7/-2", -3],
    ["-7/2", -3],
    ["7/0", 0],
    ["0^0", 1],
    ["2^-1", 0],
    ["-1^-3", -1],
    ["-3&2", 1],
    ["0|0", 0],
    ["!5", 0],
    ["-!0", -1],
    ["!-0", 1],
    ["--+4", 4],
    ["#0", 1],
    ["#-456", 3],
    ["2@-456", -5],
    ["{1,3,3,4,0}@456", 16],
    ["1\n-1", 0],
    ["1 \\ a\ncomment \\ + 2", 3],
  ])("%j is %i", (expression, value) => expect(numberOf(expression)).toBe(value));

  it("counts digits from the right when the lowest comes first", () => {
    expect(numberOf("1@456", LOWEST_FIRST)).toBe(6);
    expect(numberOf("1@{4,5,6}", LOWEST_FIRST)).toBe(4);
  });

  it.each(["0^-1", "d{0,1}^-1", "2^53", "99999999999999999999", "{9007199254740991,1}+0"])(
    "refuses %s, which has no exact value",
    (expression) => expect(refusalOf(() => run(`output ${expression}`)).line).toBe(1),
  );

  it("works out both sides of & and |", () => {
    expect(refusalOf(() => run("X: 1 | Y output X")).code).toBe("unknown-name");
  });
});

describe("sequences", () => {
  it.each([
    ["{3, {1, 2}, {}, 3}", [3, 1, 2, 3]],
    ["{3d2}", [3, 4, 5, 6]],
    ["{d{5, 5, 1}, d{}}", [1, 5]],
    ["{-1 . . 1}", [-1, 0, 1]],
    ["{3..1}", []],
    ["{1..2:2, 7:0, 8:-1, {4, 5}:{1, 1}}", [1, 2, 1, 2, 4, 5, 4, 5]],
    ["{{1, 1}..{1, 2}}", [2, 3]],
    ["+{2, 1}", [2, 1]],
    ["[reverse {1, 3, 2}]", [2, 3, 1]],
    ["[reverse {}]", []],
    ["[sort {1, 10, 2}]", [10, 2, 1]],
  ])("%s holds %j", (expression, elements) => expect(elementsOf(expression)).toEqual(elements));

  it("are sorted by the position order", () => {
    expect(elementsOf("[sort {10, 1, 2}]", LOWEST_FIRST)).toEqual([1, 2, 10]);
  });

  it.each([
    ["{1,2}*{3,4}", 21],
    ["{}+1", 1],
    ["-{1,2}", -3],
    ["!{1,-1}", 1],
    ["#{5,5,5}", 3],
    ["1*{d3}", 6],
    ["{1,5,6,6}>=5", 3],
    ["5>{1,5,6,2}", 2],
    ["6={1,2,3}", 0],
    ["{1,2}={1,2}", 1],
    ["{1,2}={2,1}", 0],
    ["{1,9}<{2}", 1],
    ["{1}<{1,-5}", 1],
    ["{1,0}>{1}", 1],
    ["{}>={}", 1],
    ["{2,2,9,0,-1}@{10,20,30}", 40],
  ])("%s is %i", (expression, value) => expect(numberOf(expression)).toBe(value));

  it("are shown as a die of their elements", () => {
    expect(chancesOf("output {1, 1, 2}")).toEqual({ 1: "2/3", 2: "1/3" });
  });

  it.each(["{d2..3}", "{1..d2}", "{1:d2}", "d2@{1,2}", "{1:d{}}"])("%s is refused", (code) => {
    expect(refusalOf(() => run(`output ${code}`)).problem).toMatch(/must be a number/);
  });
});

describe("dice", () => {
  const zero = evenly([0]);
  it.each([
    ["2\nd3", byRolling([3, 3], sum)],
    ["d0", zero],
    ["0d6", zero],
    ["d-3", evenly([-1, -2, -3])],
    ["-2d3", byRolling([3, 3], (a, b) => -a - b)],
    ["d{1,1,5}", evenly([1, 1, 5])],
    ["{1,1}d3", byRolling([3, 3], sum)],
    ["2d(d3)", byRolling([3, 3], sum)],
    ["d2d3", byRolling([2, 3, 3], (n, a, b) => (n === 1 ? a : a + b))],
    ["d{-1,0,2}d2", byRolling([[-1, 0, 2], 2, 2], (n, a, b) => (n === 2 ? a + b : n * a + 0))],
    ["3d3d1", byRolling([3, 3, 3], sum)],
    ["#2d3", byRolling([3], sum)],
    ["d4-d4", byRolling([4, 4], (a, b) => a - b)],
    [
      "(d6-4)/(d3-1)",
      byRolling([6, 3], (a, b) => (b === 1 ? 0 : Math.trunc((a - 4) / (b - 1)) + 0)),
    ],
    ["d3^d2", byRolling([3, 2], (a, b) => a ** b)],
    ["d3*{1,2}", evenly([3, 6, 9])],
    ["d3-1&d2-2", byRolling([3, 2], (a, b) => a > 1 && b < 2)],
    ["d3-1|d2-2", byRolling([3, 2], (a, b) => a > 1 || b < 2)],
    ["!(2d2-3)", evenly([0, 1])],
    ["3d6>=5", { 0: "1/54", 1: "53/54" }],
    ["d6!=3", { 0: "1/6", 1: "5/6" }],
    ["d6<={1,1}", { 0: "2/3", 1: "1/3" }],
    ["{1,1}<d6", { 0: "1/3", 1: "2/3" }],
    ["2d2>d3", byRolling([2, 2, 3], (a, b, c) => a + b > c)],
    ["2d(d6>=5)", byRolling([6, 6], (a, b) => (a >= 5) + (b >= 5))],
    ["1@3d4", byRolling([4, 4, 4], Math.max)],
    ["4@3d4", zero],
    ["1@-(2d4)", byRolling([4, 4], (a, b) => Math.max(-a, -b))],
    ["1@2d(2d2)", byRolling([2, 2, 2, 2], (a, b, c, d) => Math.max(a + b, c + d))],
    ["1@1d(2d4)", byRolling([4, 4], Math.max)],
    ["1@(d4+d4)", byRolling([4, 4], sum)],
    [
      "{3,1,1,7}@3d4",
      byRolling([4, 4, 4], (...faces) => 2 * Math.max(...faces) + Math.min(...faces)),
    ],
  ])("%j", (expression, chances) => expect(chancesOf(`output ${expression}`)).toEqual(chances));

  it.each([
    ["#(3d6)", 3],
    ["#(-3d6)", 3],
    ["#(0d6)", 1],
    ["#(2d6+1)", 1],
    ["#(d2d6)", 1],
    ["#d(4d6)", 4],
  ])("%s is %i", (expression, value) => expect(numberOf(expression)).toBe(value));

  it("are ranked from the lowest under that setting", () => {
    expect(chancesOf(`${LOWEST_FIRST} output 1@3d4`)).toEqual(byRolling([4, 4, 4], Math.min));
  });

  it("are odds in a variable, and not one roll", () => {
    expect(chancesOf("X: d3 output X - X")).toEqual(byRolling([3, 3], (a, b) => a - b));
  });
});

describe("the empty die", () => {
  it.each(
    `{} d{} 0d{} 3d{} d2d{} d{}d6 d{}+d{} d{}-d{} d{}|d{} 2*d{} d{}/2 d6^d{} d{}&1 d{}=0 {1}<d{}
    -d{} +d{} !d{} 1@d{} 2@d{} 1@d2d{}`.split(/\s+/),
  )("%s has no values", (expression) => expect(isEmpty(expression)).toBe(true));

  it.each([
    ["5+d{}", 5],
    ["d{}-5", -5],
    ["5-d{}", 5],
    ["d{}+{2,3}", 5],
    ["d{}|5", 1],
    ["{2,3}|d{}", 1],
    ["#d{}", 0],
    ["#(d2d{})", 1],
    ["#(3d6+d{})", 3],
    ["#(3d6-d{})", 1],
    ["[maximum of d{}]", 0],
  ])("%s is %i", (expression, value) => expect(numberOf(expression)).toBe(value));

  it.each([
    "[explode d{}]",
    "[highest 1 of d{}]",
    "[middle 1 of d{}]",
    "[count 1 in d{}]",
    "[highest of 1 and d{}]",
  ])("%s has no values", (expression) => expect(isEmpty(expression)).toBe(true));
});

describe("builtins", () => {
  const top =
    (count) =>
    (...faces) =>
      sum(...highFirst(...faces).slice(0, count));
  const bottom =
    (count) =>
    (...faces) =>
      sum(...highFirst(...faces).slice(-count));

  it.each([
    ["[absolute -3]", 3],
    ["[{1,2} contains 2]", 1],
    ["[3 contains 2]", 0],
    ["[count {1,1,2} in {1,1,2,3}]", 5],
    ["[count {1..20,3} in {3,20,21}]", 3],
    ["[highest of 2 and 7]", 7],
    ["[lowest of 2 and 7]", 2],
    ["[maximum of 3d6]", 18],
    ["[maximum of {1,2}]", 3],
  ])("%s is %i", (expression, value) => expect(numberOf(expression)).toBe(value));

  it.each([
    ["[absolute d4-d4]", byRolling([4, 4], (a, b) => Math.abs(a - b))],
    ["[3d4 contains 4]", byRolling([4, 4, 4], (...faces) => faces.includes(4))],
    ["[2d4 contains d4]", byRolling([4, 4, 4], (a, b, c) => a === c || b === c)],
    [
      "[count {3,4,4} in 2d4]",
      byRolling(
        [
          [0, 0, 1, 2],
          [0, 0, 1, 2],
        ],
        sum,
      ),
    ],
    [
      "[count 2d4 in {3,4,4}]",
      byRolling(
        [
          [0, 0, 1, 2],
          [0, 0, 1, 2],
        ],
        sum,
      ),
    ],
    ["[count d3 in 2d3]", byRolling([3, 3, 3], (a, b, c) => (a === b) + (a === c))],
    ["[highest of 2d2 and d4]", byRolling([2, 2, 4], (a, b, c) => Math.max(a + b, c))],
    ["[lowest of d4 and 2]", evenly([1, 2, 2, 2])],
    ["[highest 2 of 3d4]", byRolling([4, 4, 4], top(2))],
    ["[lowest 2 of 3d4]", byRolling([4, 4, 4], bottom(2))],
    ["[highest 5 of 2d4]", byRolling([4, 4], sum)],
    ["[lowest -1 of 2d4]", evenly([0])],
    ["[highest 1 of d2+d3]", byRolling([2, 3], sum)],
    ["[highest d2 of 2d3]", byRolling([2, 3, 3], (count, a, b) => top(count)(a, b))],
    ["[middle 1 of 4d3]", byRolling([3, 3, 3, 3], (...faces) => highFirst(...faces)[1])],
    ["[middle 9 of 2d3]", byRolling([3, 3], sum)],
    ["[highest 2 of 2d3 and d4]", byRolling([3, 3, 4], top(2))],
    ["[lowest 2 of d2 and d3 and 2d4]", byRolling([2, 3, 4, 4], bottom(2))],
    ["[explode d3]", byRolling([3, 3, 3], (a, b, c) => (a < 3 ? a : b < 3 ? a + b : a + b + c))],
    ["[explode 2]", evenly([6])],
    ["[sort 2d3]", byRolling([3, 3], sum)],
    ["[reverse 2d3]", byRolling([3, 3], sum)],
  ])("%s", (expression, chances) => expect(chancesOf(`output ${expression}`)).toEqual(chances));

  it("explodes a pool on its highest total, to the depth that is set", () => {
    expect(chancesOf('set "explode depth" to 1 output [explode 2d2]')).toEqual(
      byRolling([2, 2, 2, 2], (a, b, c, d) => (a + b < 4 ? a + b : a + b + c + d)),
    );
  });

  it("keeps the same dice whatever the position order", () => {
    expect(chancesOf(`${LOWEST_FIRST} output [highest 1 of 2d4]`)).toEqual(
      byRolling([4, 4], top(1)),
    );
  });

  it("has no form for four pools", () => {
    const { code } = refusalOf(() => run("output [highest 1 of d2 and d2 and d2 and d2]"));
    expect(code).toBe("unknown-name");
  });
});
