import { describe, expect, it } from "vitest";
import { lastOutput, notesOf } from "../../../../support/scripts.js";
import { expectRefusal } from "./expectations.js";

describe("a figure's unit", () => {
  it.each([
    ['output("N", len([7]))', "number"],
    ['x = d6.min()\noutput("N", len([7]))', "number"],
    ['x = d6.p_ge(1)\noutput("N", 1)', "number"],
    ["output(0)", "number"],
    ["x = d6.min()\noutput(d6.p_ge(1))", "chance"],
    ["output(d6.p_ge(7))", "chance"],
    ["output(0.5)", "chance"],
  ])("of %j is %s", (script, kind) => expect(lastOutput(script).kind).toBe(kind));

  it.each([
    ['{"a": d6.p_ge(1), "b": d6.p_ge(7)}', "chance"],
    ['{"a": d6 > 3, "b": 0}', "chance"],
    ['{"a": len([7]), "b": 0}', "number"],
    ['{"a": d6.min(), "b": d6 > 3}', "number"],
    ['{"a": d2.variance(), "b": 0.5}', "number"],
  ])("in the table %s is %s", (script, unit) => {
    expect(lastOutput(`output(${script})`).unit).toBe(unit);
  });
});

describe("a series", () => {
  function seriesOf(value) {
    const { kind, values, unit, linesAre, lines } = lastOutput(`output("T", ${value})`);
    expect(kind).toBe("series");
    const points = lines.map(({ title, points }) => `${title}: ${points.join(" ")}`);
    return [values.join(), unit, linesAre, ...points];
  }

  it.each([
    ['series("dc", {dc: d4 >= dc for dc in (2, 4)})', ["2,4", "chance", "figures", "T: 3/4 1/4"]],
    [
      'series("n", {n: dice_pool(n, 4) for n in (1, 2)})',
      ["1,2", "number", "figures", "T: 5/2 5/1"],
    ],
    [
      'series("n", {n: {"A": d(n), "B": 2} for n in (1, 5)})',
      ["1,5", "number", "rivals", "A: 1/1 3/1", "B: 2/1 2/1"],
    ],
    [
      "{n: versus(d2, n) for n in (1, 2)}",
      ["1,2", "chance", "outcomes", "Lose: 0/1 1/2", "Tie: 1/2 1/2", "Win: 1/2 0/1"],
    ],
    [
      '{"Coin": die_faces(["yes", "no"]), "Sure": die_faces(["yes"])}',
      ["Coin,Sure", "chance", "outcomes", "yes: 1/2 1/1", "no: 1/2 0/1"],
    ],
    [
      '{n: prob_table([("Top", d(n) == n), ("Rest", d(n) < n)]) for n in (2, 4)}',
      ["2,4", "chance", "figures", "Top: 1/2 1/4", "Rest: 1/2 3/4"],
    ],
    [
      '{name: {f"DC {dc}": roll >= dc for dc in (2, 4)} for name, roll in [("Small", d4), ("Big", d8)]}',
      ["2,4", "chance", "rivals", "Small: 3/4 1/4", "Big: 7/8 5/8"],
    ],
    [
      '{name: {dc: roll >= dc for dc in (2, 4)} for name, roll in [("d4", d4), ("d8", d8)]}',
      ["2,4", "chance", "rivals", "d4: 3/4 1/4", "d8: 7/8 5/8"],
    ],
  ])("comes from %s", (value, expected) => expect(seriesOf(value)).toEqual(expected));

  it.each([
    ['series("size", {2: 0.5, 3: 0.5})', "size", ["2", "3"]],
    ['output({f"AC {n}": {"a": 0.5} for n in (2, 3)})', "AC", ["2", "3"]],
    ['output({f"{n} dice": {"a": 0.5} for n in (2, 3)})', "dice", ["2", "3"]],
    ['output({"AC 2": {"a": 0.5}, "DC 3": {"a": 0.5}})', "", ["AC 2", "DC 3"]],
  ])("names the axis of %s", (script, parameter, values) => {
    expect(lastOutput(script)).toMatchObject({ parameter, values });
  });

  it("has the cut of its most doubtful point", () => {
    const { remaining } = lastOutput('series("n", {n: explode(d2, n) for n in (1, 2)})');
    expect(String(remaining)).toBe("1/4");
  });

  it.each([
    ['output({1: {"a": 0.5}, 2: {"b": 0.5}})', /not the same at every point/],
    ['output({1: {"a": {"b": 0.5}}})', /two levels/],
    ['series("n", {})', /nothing in this dict/],
    ['series("n", {1: 0.5, 2: {"a": 0.5}})', /same shape/],
  ])("%s is refused", (script, message) => expectRefusal(script, "evaluation", message));
});

describe("a roll times a number", () => {
  const ATTACK = "attack = roll_map(d20, lambda face: d8 if face >= 11 else 0)\n";

  it.each(["4 * attack", "attack * 4", "4 * d6"])("%s is noted as one roll", (product) => {
    expect(notesOf(`${ATTACK}output(${product})`)).toMatch(/rolls once.*dice_pool\(4, /);
  });

  it.each(["d6 * 10", "-1 * attack", "attack * d4"])("%s is not", (product) => {
    expect(notesOf(`${ATTACK}output(${product})`)).toBe("");
  });
});

it.each(['"\\n" * 30000000', '"\\n" * 1000000', '"x" * 10000000'])("refuses to print %s", (text) =>
  expectRefusal(`print(${text})`, "limit", /Printing this much/),
);

it("tells of a script whose lines have run into one comment", () => {
  expectRefusal("# attack dc = 15 output(d20.p_ge(dc))", "evaluation", /one comment.*\/dice edit/);
});
