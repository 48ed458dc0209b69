import { describe, expect, it } from "vitest";
import { figureOf, lastOutput, notesOf } from "../../../../support/scripts.js";
import { expectRefusal } from "./expectations.js";

const DICE = `red = die_faces({"blank": 2, "focus": 2, "hit": 3, "crit": 1})
boost = die_faces([(), (), "success", ("success", "advantage"), ("advantage", "advantage"), "advantage"])
mixed = die_faces(["claw", 3, (13, "spades"), 1])
`;
const rowsOf = (script) =>
  lastOutput(DICE + script).rows.map(([label, chance]) => `${label}: ${chance.toString()}`);

describe("named faces", () => {
  it.each([
    ["mixed", ["1: 1/4", "3: 1/4", "claw: 1/4", "13, spades: 1/4"]],
    ['die_faces(["blank", (), "hit"])', ["blank: 2/3", "hit: 1/3"]],
    [
      'pool_fold(dice_pool(2, red.remove("focus")), 0, lambda best, face, n: best or (face if n else 0))',
      ["crit: 11/36", "hit: 7/12", "blank: 1/9"],
    ],
    ['boost.remove("advantage")', ["blank: 2/3", "success: 1/3"]],
    ['die_faces({"b": 1, "none": 0, "a": 3})', ["b: 1/4", "a: 3/4"]],
    ['red.convert("blank", "crit")', ["focus: 1/4", "hit: 3/8", "crit: 3/8"]],
    ['red.keep(["crit", "hit"]).reroll("hit")', ["hit: 9/16", "crit: 7/16"]],
    ['red.ignore(["blank", "focus"])', ["0: 1/2", "hit: 3/8", "crit: 1/8"]],
    ['d2.score(lambda face: "b" if face == 1 else "a")', ["b: 1/2", "a: 1/2"]],
    [
      'roll_map(d2, lambda face: d2 if face == 1 else ("x", True))',
      ["1: 1/4", "2: 1/4", "x, 1: 1/2"],
    ],
    [
      'pool_map(2d2, lambda hand: "pair" if hand[0] == hand[1] else "no")',
      ["pair: 1/2", "no: 1/2"],
    ],
    [
      "pool_fold(mixed, (), lambda seen, face, n: seen + (str(face)[-3:],))",
      ['s"), law, 3, 1: 1/1'],
    ],
    ['versus(d2, d2).given(["Win", "Tie"])', ["Tie: 2/3", "Win: 1/3"]],
    ["roll_map(d2, lambda face: versus(face, 1))", ["Tie: 1/2", "Win: 1/2"]],
  ])("%s has the rows %j", (script, rows) => expect(rowsOf(script)).toEqual(rows));

  it.each([
    ['output(red == "hit")', "3/8"],
    ['output(red != "hit")', "5/8"],
    ['output(red in ["hit", "crit"])', "1/2"],
    ['output(red not in ("hit", "crit"))', "1/2"],
    ["output(red == red)", "9/32"],
    ['output(boost == ("advantage", "advantage"))', "1/6"],
    ['output(mixed == "spades")', "1/4"],
    ["output(mixed == 3)", "1/4"],
    ["mixed.pmf(2..)", "1/4"],
    ['mixed.pmf([13, 1, "claw"])', "1/2"],
    ['boost.pmf("advantage")', "1/2"],
    ['boost.count("advantage").mean()', "2/3"],
    ['boost.p_at_least(2, "advantage")', "1/6"],
    ['dice_pool(2, boost).p_any("success")', "5/9"],
    ['dice_pool(2, boost).p_none(["success", "advantage"])', "1/9"],
    ['(red + red + mixed).count(["crit", 1]).pmf(3)', "1/256"],
    ['(red + d6).count(["crit", 6]).pmf(2)', "1/48"],
    ['dice_pool(2, red).reroll("blank").count("blank").pmf(2)', "1/256"],
    ["dice_pool(2, red).p_all_equal()", "9/32"],
    ["pool_map(red + mixed, lambda hand: hand[0] == 1, sorted=True).pmf(1)", "1/4"],
    ['mixed.remove(["claw", "spades"]).mean()', "2/1"],
    ["(dice_pool(0, red) + d6).mean()", "7/2"],
    ["red.support_size()", "4/1"],
    ["die_faces({1: 3, 5: 1}).mean()", "2/1"],
    ['output(1 if d6 == "none" else 0)', "0/1"],
  ])("%s is %s", (script, figure) => expect(figureOf(lastOutput(DICE + script))).toBe(figure));

  it.each([
    ['red.pmf(["hit", "crti"])', /no face here has the name "crti". Did you mean "crit"/],
    ['output(red == "Hit")', /Did you mean "hit"/],
    ['boost.count(("success", "advantage"))', /any of its items.*\[\("success", "advantage"\)\]/],
    ['red.score({"hit": 1, "crti": 2})', /"crti" is not used.*Did you mean "crit"/],
    ["mixed.count(10..)", /not a tuple that holds it.*score/],
    ['deck_of([(2, "a"), (2, "b")]).draw(2).p_of_a_kind(2)', /all their parts.*score/],
    ["mixed.score({13: 1})", /13 is not used/],
    ["(2d6).score(lambda total: total > 3)", /total, not each die/],
  ])("%s is warned of", (script, note) => expect(notesOf(DICE + script)).toMatch(note));

  it.each([
    "output(dice_pool(3, red))",
    "output(red + red)",
    "output(red + 1)",
    "output(-red)",
    "output(red > 1)",
    "output(red / 2)",
    "red.mean()",
    "red.sum()",
    "red.p_ge(1)",
    "max(red, d6)",
    "explode(red)",
    "dice_pool(3, mixed).keep_highest()",
    "dice_pool(3, mixed).p_straight()",
    "roll_map(dice_pool(2, red), len)",
    'dice_pool(2, red).given("hit")',
  ])("%s is refused, as names have no total", (script) => {
    expectRefusal(DICE + script, "evaluation", /count.*score/);
  });
});

describe("score", () => {
  it.each([
    ['red.score({"hit": 1, "crit": 2}).mean()', "5/8"],
    ['mixed.score({1: 10, "spades": 100}).mean()', "113/4"],
    ['boost.score({"advantage": 2, "success": 1}).mean()', "5/3"],
    ['boost.score({"advantage": 1, ("advantage", "advantage"): 10}).mean()', "2/1"],
    ['roll_map(boost.score({"advantage": (0, 1)}), lambda t: len(t) + t[1]).mean()', "8/3"],
    ["3d6.score(lambda face: face >= 5).pmf(3)", "1/27"],
    ["2d6.score({1: 6}).keep_lowest().pmf(6)", "1/9"],
  ])("%s is %s", (script, figure) => expect(figureOf(lastOutput(DICE + script))).toBe(figure));

  it.each([
    ["red.score(lambda face: d6)", /must return a face.*roll_map/],
    ['red.score({"hit": 1, "crit": (1, 1)})', /all numbers, or all tuples/],
    ['red.score({"focus": "hit"})', /convert/],
    ["d6.score({5..: 1})", /function/],
    ["d6.score({6: (1, 1)})", /both numbers and tuples/],
    ['output(red.score({"hit": (1, 0)}))', /roll_map/],
    ['die_faces({"hit": 0.5})', /whole number/],
    ['die_faces({"hit": 0})', /at least one face/],
  ])("%s is refused", (script, message) => expectRefusal(DICE + script, "evaluation", message));
});

describe("given", () => {
  it.each([
    ["2d6.given(11..).pmf(12)", "1/3"],
    ["2d6.given(lambda total: total % 6 == 0).pmf(12)", "1/6"],
    ["roll_map(d2, lambda size: d(2 * size).given(2..)).pmf(2)", "2/3"],
    [
      "roll_map(2d2.score(lambda f: (f, 1)).given(lambda t: t[0] > 2), lambda t: t[0]).pmf(4)",
      "1/3",
    ],
    ["mixed.given(..5).mean()", "2/1"],
  ])("%s is %s", (script, figure) => expect(figureOf(lastOutput(DICE + script))).toBe(figure));

  it("labels a cut as taken before it", () => {
    const output = lastOutput("explode(d2, max_depth=1).given(3..)");
    expect([String(output.remaining), output.remainingBeforeFilter]).toEqual(["1/4", true]);
  });

  it.each([
    ["2d6.given(13..)", /no result/],
    ["2d6.given(7..).count(6)", /already one total/],
  ])("%s is refused", (script, message) => expectRefusal(script, "evaluation", message));
});
