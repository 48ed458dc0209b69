import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate, toJson } from "../../../src/index.js";
import { refusalOf } from "../../support/scripts.js";

const CHECK = 'dc = 15\nbonus = 5\noutput(f"DC {dc}", (d20 + bonus).p_ge(dc))';
const swept = (text, ...followUps) => toJson(evaluate(text, { followUps }));
const pointsOf = (series) => series.lines.map(({ points }) => points);
const titlesOf = (series) => series.lines.map(({ title }) => title);

describe("a range in place of a number", () => {
  it.each([
    ["dc = 10..12", ["10", "11", "12"], ["4/5", "3/4", "7/10"]],
    ["DC=12..10", ["12", "11", "10"], ["7/10", "3/4", "4/5"]],
    ["dc = 10 to 11", ["10", "11"], ["4/5", "3/4"]],
    ["dc = 10, 20..21", ["10", "20", "21"], ["4/5", "3/10", "1/4"]],
    ["bonus = -1, +2", ["-1", "2"], ["1/4", "2/5"]],
  ])("%s asks at each value", (reply, values, points) => {
    const [series, another] = swept(CHECK, reply).outputs;
    expect([series.values, series.unit, pointsOf(series), another]).toEqual([
      values,
      "chance",
      [points],
      undefined,
    ]);
  });

  it("writes N where the titles held its value", () => {
    expect(swept(CHECK, "dc = 10..12").outputs[0].title).toBe("DC N");
  });

  it("gives a line for each value of a second range", () => {
    const [series] = swept(CHECK, "dc = 10..11", "bonus = 0, 9").outputs;
    expect([series.parameter, titlesOf(series), pointsOf(series)]).toEqual([
      "dc",
      ["bonus = 0", "bonus = 9"],
      [
        ["11/20", "1/2"],
        ["1/1", "19/20"],
      ],
    ]);
  });

  it("puts a later change beside the same sweep of the original", () => {
    expect(swept(CHECK, "dc = 10..11", "bonus = 0").outputs.map(pointsOf)).toEqual([
      [["11/20", "1/2"]],
      [["4/5", "3/4"]],
    ]);
  });

  it("goes on sweeping under a further question, and stops at a single number", () => {
    const further = swept(CHECK, "dc = 10..11", "d20.p_ge(dc)");
    expect(pointsOf(further.outputs[0])).toEqual([["11/20", "1/2"]]);
    expect(swept(CHECK, "dc = 10..11", "dc = 6").outputs[0].chance).toBe("1/1");
  });

  it("replaces a value that is not a number", () => {
    const script = "success = 5..6\noutput(dice_pool(6, 6).count(success))";
    expect(swept(script, "success = 4..6").outputs[0].rolls[0].mean).toBe("3/1");
  });

  it.each([
    ["1,000", "1001/2"],
    ["3+", "2/1"],
  ])("takes %s for one number", (value, mean) => {
    expect(swept("n = 2\noutput(d(n))", `n = ${value}`).outputs[0].rolls[0].mean).toBe(mean);
  });

  it("offers the range for 12-20, which is a subtraction", () => {
    const report = evaluate(CHECK, { followUps: ["dc = 12-20"] });
    expect([report.warnings, report.suggestions]).toEqual([
      [expect.stringMatching(/12-20 is -8/)],
      ["dc = 12..20"],
    ]);
    expect(evaluate("attacks ac=12-20").suggestions).toEqual(["attacks ac=12..20"]);
  });
});

describe("lining up", () => {
  it("matches rows whose labels hold the value", () => {
    const script =
      'n = 1\noutput(prob_table([(f"{n}+", d4.p_ge(n)), (f"{n + 1}+", d4.p_ge(n + 1))]))';
    const [series] = swept(script, "n = 1..3").outputs;
    expect([titlesOf(series), pointsOf(series)]).toEqual([
      ["N+", "(N+1)+"],
      [
        ["1/1", "3/4", "1/2"],
        ["3/4", "1/2", "1/4"],
      ],
    ]);
  });

  it("matches rows by label when their order changes", () => {
    const rows = '[("a", d4.p_ge(2)), ("b", d4.p_ge(3))]';
    const script = `n = 0\noutput(prob_table(${rows} if n else reversed(${rows})))`;
    const [series] = swept(script, "n = 0..1").outputs;
    expect([titlesOf(series), pointsOf(series)]).toEqual([
      ["b", "a"],
      [
        ["1/2", "1/2"],
        ["3/4", "3/4"],
      ],
    ]);
  });

  it.each([
    ["n = 1\nfor k in range(n):\n  output(d4)", /1 with n = 1 and 2 with n = 2/],
    ["n = 1\noutput(prob_table([(str(k), d4.p_ge(k)) for k in range(n)]))", /rows .* not the same/],
  ])("refuses what does not: %j", (script, message) => {
    expect(refusalOf(() => swept(script, "n = 1..2")).message).toMatch(message);
  });

  it("says which point failed or printed", () => {
    expect(refusalOf(() => swept("n = 2\noutput(d(n))", "n = 2..0")).message).toMatch(
      /^With n = 0/,
    );
    const script = 'n = 1\nprint("always")\nif n == 2:\n  print("two")\noutput(d4)';
    expect(swept(script, "n = 1..3").notes).toEqual(["always", "With n = 2: two"]);
  });

  it("keeps the largest cut", () => {
    const script = "n = 1\noutput(explode(d6, max_depth=n))";
    const alone = swept(script).outputs[0].remaining;
    expect([swept(script, "n = 1..3").outputs[0].remaining, alone]).toEqual(["1/36", "1/36"]);
  });
});

describe("limits", () => {
  it.each(["dc = 1..501", "dc = 1..30, bonus = 1..17", "dc = 1..99999999999999999999"])(
    "%s has too many points",
    (reply) => {
      expect(refusalOf(() => swept(CHECK, reply)).kind).toBe("limit");
    },
  );

  it("allows 500 points and two ranges, and no third", () => {
    expect(swept(CHECK, "dc = 1..500").outputs[0].values).toHaveLength(500);
    const three = () => swept(`x = 1\n${CHECK}`, "dc = 1..2, bonus = 1..2, x = 1..2");
    expect(refusalOf(three).message).toMatch(/two ranges/);
  });

  it("shares one budget among the points", () => {
    const options = { limits: { work: 2_000_000 } };
    const script = "n = 1\noutput(sum([k for k in range(20000)]) + n)";
    expect(evaluate(script, options).outputs).toHaveLength(1);
    const all = () => evaluate(script, { ...options, followUps: ["n = 1..500"] });
    expect(refusalOf(all).code).toBe("work");
  });
});

it("holds every point equal to the question asked alone", () => {
  const figuresOf = (output) =>
    output.rows?.map(([, value]) => value) ??
    output.rolls?.map(({ mean }) => mean) ?? [output.chance ?? output.value ?? output.mean];
  const calls = fc.constantFrom(
    ["blades", "dice"],
    ["shadowrun", "dice"],
    ["great-weapon", "bonus"],
    ["advantage", "dc"],
    ["chronicles", "needed"],
    ["warhammer", "toughness"],
  );
  const values = fc.uniqueArray(fc.integer({ min: 1, max: 9 }), { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(calls, values, ([preset, name], numbers) => {
      const { outputs } = swept(`${preset} ${name}=${numbers.join(",")}`);
      numbers.forEach((number, index) => {
        const atPoint = outputs.map(({ lines }) => lines.map(({ points }) => points[index]));
        expect(atPoint).toEqual(swept(`${preset} ${name}=${number}`).outputs.map(figuresOf));
      });
    }),
    { numRuns: 25 },
  );
});
