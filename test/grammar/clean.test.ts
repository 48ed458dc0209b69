import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DiceError, orRefusal } from "../../src/common/errors.js";
import { clean, cleanEachLine } from "../../src/grammar/input/clean.js";
import { cleanNotation, NOTATION_DIALECT } from "../../src/grammar/notation/clean.js";
import { placeOf, type SourceText } from "../../src/grammar/input/source.js";
import { DEFAULT_LIMITS } from "../../src/common/limits.js";

const cleaned = (typed: string) => cleanNotation(typed, DEFAULT_LIMITS);
const F = "```";

function refusal(typed: string) {
  try {
    cleaned(typed);
  } catch (error) {
    if (error instanceof DiceError) return error;
  }
  throw new Error("It was not refused.");
}

describe("clean", () => {
  it.each([
    ["\uFEFF2d6\r\n", "2d6"],
    ["a\r\nb\rc", "a\nb\nc"],
    ["1d20−3 – 1 × 2 ÷ 4", "1d20-3 - 1 * 2 / 4"],
    ["2d6\u00a0+\u200b 1", "2d6 + 1"],
    ["２ｄ６＋１", "2d6+1"],
    ["2d20kh1 ≥ 15?", "2d20kh1 >= 15"],
    ["d20 ≤ 3 ？ # really?", "d20 <= 3# really?"],
    ["2d6≠7", "2d6 !=7"],
    ["keep(5…6)", "keep(5..6)"],
    ["f(“a − b”, ‘Bob’s’)", "f(\"a − b\", 'Bob’s')"],
    ['f(“a 6" nail”)', 'f("a 6\\" nail")'],
    ['f(“mixed")', 'f("mixed")'],
    ["2d6 Bob's × 2 + d4 Ann's", "2d6 Bob's * 2 + d4 Ann's"],
    ["d6 # it's\nd8 − 1 # Ann's", "d6 # it's\nd8 - 1 # Ann's"],
    ["  if a:\n  \tb\n# note\n  c", "if a:\n\tb\n# note\nc"],
    ['  x = """a\r\n  b"""\n  y', 'x = """a\n  b"""\ny'],
    ["  f(1,\n2)\n  y", "f(1,\n2)\ny"],
    ["/r 2d8 + 3", "2d8 + 3"],
    ["!ROLL d20", "d20"],
    [".roll d20", "d20"],
    ["/dice script:4d6kh3", "4d6kh3"],
    ["/dice", ""],
    ["output 3d6\noutput d20", "3d6\nd20"],
    ["[[1d8+2]]", "1d8+2"],
    ["/r [[1d8[fire]]]", "1d8[fire]"],
    ["[[1d8]] + [[ [[1d4]]d6 ]]", "(1d8) + ( (1d4)d6 )"],
    ["[[{d6,d8}kh1]]", "{d6,d8}kh1"],
    ["what's `2d6`, or isn't it ``1d12``?", "2d6\n1d12"],
    ["`d20+5`>= 15?", "d20+5 >= 15"],
    ["d20 // with`luck`", "d20 // with luck"],
    ["- `2d6`\n- `1d12`", "2d6\n1d12"],
    [`${F}dice\nd6\n${F}\n${F}output\n3.5\n${F}`, "d6"],
    [`${F}2d6+1${F}`, "2d6+1"],
    [`${F}d20\n${F}`, "d20"],
    [`${F}dice 2d6${F}`, "2d6"],
    [`${F}DICE\n2d6${F}`, "2d6"],
    [`Set \`x\`: ${F} x = 1\noutput(x)\n${F} ok?`, "x = 1\noutput(x)"],
    [`A: ${F}\nd6\n${F}\nB: ${F}\nd8\n${F}`, "d6\nd8"],
    [`${F}python\nd6\n${F}`, "d6"],
    [`${F}python\nimport x\n${F}\n${F}\nd6\n${F}`, "d6"],
    [`# T\nUse ${F} or \`x\`.\n${F}dice\nd6\n${F}\n  ${F}\n  no\n  ${F}`, "d6"],
    [`${F}\`text\n${F}\nno\n${F}\n${F}\`\n${F}dice\nd6\n${F}`, "d6"],
  ])("reads %j as %j", (typed, code) => {
    expect(cleaned(typed).code).toBe(code);
  });

  it.each([
    'output("a − b ≥ “c”\u00a0?", d6)',
    "x = 1 # see `y` and ```z```",
    'output("`a`", d6)',

    "output (3d6)",
    "output = 3",
    "x = [[1]] + [[d6]]",
    "[[1, 2], [3]]",
    "len([[1]])",
    "x = (a\n.roll\n)",
    "2d6 != 7",
    "x = 1 if'−'in y else'×'",
  ])("leaves %j alone", (typed) => {
    expect(clean(typed, DEFAULT_LIMITS).code).toBe(typed);
  });

  it("keeps positions true to what was typed", () => {
    const source = cleaned(`Hi 🎲\r\n${F}dice\r\n  a ≥ b\r\n  “é”\u200b + oops\r\n${F}`);
    const start = source.code.indexOf("oops");
    expect(placeOf({ source, start, end: start + 4 })).toMatchObject({
      line: 4,
      column: 10,
      width: 4,
    });
  });

  it.each([
    [`${F}dice\nd6\n${F}\n${F}dice\nd8`, "syntax", /never closed/, 4],
    [`${F}js\nd6\n${F}`, "syntax", /Label it dice/, 1],
    [`\n${"(".repeat(101)}`, "limit", /100 levels/, 2],
    ["1+".repeat(33_000), "limit", /64 KiB/, undefined],
    [`${"prose ".repeat(50_000)}\`d6\``, "limit", /256 KiB/, undefined],
  ])("refuses case %#", (typed, kind, message, line) => {
    expect(refusal(typed)).toMatchObject({ kind, line, message: expect.stringMatching(message) });
  });

  it("counts neither prose, strings nor comments against the limits on code", () => {
    const code = `"${"(".repeat(200)}" # ${"[".repeat(200)}`;
    expect(cleaned(`${"prose( ".repeat(20_000)}\n${F}\n${code}\n${F}`).code).toBe(code);
  });

  it("gives every character an origin, in order", () => {
    const pieces = [
      "[[",
      "]]",
      " `d6` ",
      "\r\n",
      " ",
      "'",
      "“",
      '"',
      "≥",
      "#",
      "?",
      "/r ",
      "\\",
      "x",
    ];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 }), (typed) => {
        const { code, origins } = cleaned(typed);
        expect(origins).toHaveLength(code.length + 1);
        expect(origins).toEqual(origins.toSorted((a, b) => a - b));
      }),
    );
  });

  it("gives a text that needs no cleaning what cleaning each line would", () => {
    const pieces = [
      ..."d6 x ( ) [[ ]] { ' \" # ? / . r ! \\ ` − output".split(" "),
      " ",
      "\n",
      "\t",
    ];
    const limits = { ...DEFAULT_LIMITS, nesting: 3 };
    const outcome = (attempt: () => SourceText) => {
      const source = orRefusal(attempt);
      return source instanceof DiceError ? source.message : [source.code, source.origins];
    };
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 }),
        fc.constantFrom({}, NOTATION_DIALECT),
        (typed, dialect) => {
          expect(outcome(() => clean(typed, limits, dialect))).toEqual(
            outcome(() => cleanEachLine(typed, limits, dialect)),
          );
        },
      ),
      { numRuns: 5000 },
    );
  });
});
