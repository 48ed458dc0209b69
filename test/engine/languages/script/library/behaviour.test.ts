import { describe, expect, it } from "vitest";
import { evaluate } from "../../../../../src/index.js";
import { figureOf, lastOutput, notesOf, refusalOf, rollOf } from "../../../../support/scripts.js";

const LADDER = 'scale().step("Low").step("Mid").step("High")';

describe("figures", () => {
  it.each([
    ["d(6).mean()", "number", "7/2"],
    ["3d6.count(6).mean()", "number", "1/2"],
    ["3d6.count(6).mean() / 2", "number", "1/4"],
    ["d(6).variance()", "number", "35/12"],
    ["die_faces([0, 1]).sd()", "number", "1/2"],
    ["lowest = d(6).min()\nlowest", "number", "1/1"],
    ["d(6).median()", "number", "3/1"],
    ["d(6).quantile(0.51)", "number", "4/1"],
    ["(2d6).support_size()", "number", "11/1"],
    ["output(-0.5)", "number", "-1/2"],
    ["1 - d(6).pmf(6)", "chance", "5/6"],
    ["output(d6 == d6)", "chance", "1/6"],
    ["count(2d4 + d6, 4..).pmf(3)", "chance", "1/32"],
    ["(d12 + d10 + 2d8).keep_highest(1).pmf(1)", "chance", "1/7680"],
    ["1000d2.p_all_equal() * 2 ** 999", "chance", "1/1"],
    ["1000d6.p_all_different()", "chance", "0/1"],
    ["2d6.pmf(7..9)", "chance", "5/12"],
    ["2d6.pmf([7, 11])", "chance", "2/9"],
    ["2d20.keep_highest().pmf(1)", "chance", "1/400"],
    ["4d6.drop_lowest().pmf(18)", "chance", "7/432"],
    ['versus(d20, 15).pmf("Win")', "chance", "1/4"],
    ["rolls_to_reach(5, 11).pmf(3)", "chance", "1/1"],
    ["roll_map([(1, 2), d4], lambda pair, face: face in pair).pmf(1)", "chance", "1/2"],
    ["dice_pool(3, d20 + 5 >= 15).pmf(3)", "chance", "1331/8000"],
    ["dice_pool(3, d6 >= 7).pmf(0)", "chance", "1/1"],
    ["((d20 >= 11) * d8).pmf(0)", "chance", "1/2"],
    ["(d4 + (d2 == 1)).pmf(5)", "chance", "1/8"],
    ["roll_map(d20, lambda face: d20 >= 10 if face >= 19 else 0).pmf(1)", "chance", "11/200"],
    ["rolls_to_reach(d6 == 6, 1, max_rolls=99).pmf(2)", "chance", "5/36"],
    ["output(2d6 in 7..9)", "chance", "5/12"],
    ["output(2d6 in [7, 11])", "chance", "2/9"],
    ["output(d6 not in range(1, 3))", "chance", "2/3"],
    ["dice_pool(2, d6 in (5, 6)).pmf(2)", "chance", "1/9"],
    ["max(d6 > 4, d2 - 1).pmf(0)", "chance", "1/3"],
    ["output(1 if d6.min() == 1 else 0)", "number", "1/1"],
    ["(dice_pool(0, 6) + dice_pool(2, die_faces([1, 3]))).p_straight(2)", "chance", "0/1"],
    ["dice_pool(0, 6).keep(7).pmf(0)", "chance", "1/1"],
    ["pool_fold([0d20, d4], 0, lambda visits, face, a, b: visits + 1).mean()", "number", "20/1"],
    [
      "none = dice_pool(0, die_faces([(1, 2)]))\nroll_map(none + none, len).mean()",
      "number",
      "2/1",
    ],
    ["4dF.pmf(4)", "chance", "1/81"],
    ["output(d% <= 35)", "chance", "7/20"],
    ["dice_pool(0, 6).p_none()", "chance", "1/1"],
    ["dice_pool(0, 6).pmf(0)", "chance", "1/1"],
    ["keep_highest(count=2, sides=6, keep=5).pmf(12)", "chance", "1/36"],
    ["keep_lowest(2, 6, 0).pmf(0)", "chance", "1/1"],
    ["open_ended_d100(0).pmf(200)", "chance", "1/10000"],
    ["open_ended_d100(0).pmf(-99)", "chance", "1/10000"],
    ['versus(d4, d4).p_at_least("Tie")', "chance", "5/8"],
    ['roll_map(versus(d4, d4), lambda label: label == "Win").pmf(1)', "chance", "3/8"],
    ['notation("2d{coin}", dice={"coin": (0, 1)}).pmf(1)', "chance", "1/2"],
  ])("%s is the %s %s", (script, kind, figure) => {
    const output = lastOutput(script);
    expect([output.kind, figureOf(output)]).toEqual([kind, figure]);
  });

  it.each(["[2, 5]", "2, 5", "..2, 3..5, 6.."])("buckets by %s", (spec) => {
    expect(figureOf(lastOutput(`bucket(d6, ${LADDER}, ${spec})`))).toEqual({
      Low: "1/3",
      Mid: "1/2",
      High: "1/6",
    });
  });

  it("keeps labels that are never reached, and tries early steps first", () => {
    const ladder = 'scale().step("Any", 1..).step("Six", 6..6, early=True).step("Never", 7..)';
    expect(figureOf(lastOutput(`d6.bucket(${ladder})`))).toEqual({
      Any: "5/6",
      Six: "1/6",
      Never: "0/1",
    });
  });

  it("titles an output with its source, and a dict's rolls with their keys", () => {
    const [plain, comparison] = evaluate('output(d(6)  + 1)\noutput({"A": d4, "B": 2})').outputs;
    expect(plain.title).toBe("d(6) + 1");
    expect(comparison.rolls.map(({ title }) => title)).toEqual(["A", "B"]);
    expect(String(comparison.versus.higher)).toBe("1/2");
  });

  it("shows whole statistics in a table as numbers, not chances", () => {
    const table = lastOutput("output({sides: d(sides).median() for sides in (1, 2)})");
    expect([figureOf(table), table.holdsStatistics]).toEqual([{ 1: "1/1", 2: "1/1" }, true]);
  });

  it("counts dice whose total would be too large to list", () => {
    expect(String(rollOf("count(2000d1000, 501..)").mean())).toBe("1000/1");
  });
});

describe("a cut explosion", () => {
  // An exploding d2 with one extra roll is cut in 1 of 4 rolls; two of them in 7 of 16.
  it.each([
    ["x + 1", "1/4"],
    ["x - x", "7/16"],
    ["max(x, x)", "7/16"],
    ["x.clamp(1, 2)", "1/4"],
    ["x.p_ge(9)", "1/4"],
    ["1 - x.p_ge(9) - x.pmf(1)", "1/4"],
    ["x.mean()", "1/4"],
    ["x.max()", "1/4"],
    ["top = x.max()\nsame = d4.max()\ntop", "1/4"],
    ['{"Most": x.max(), "Half": 0.5}', "1/4"],
    ["x > x", "7/16"],
    ["dice_pool(2, x > 2)", "7/16"],
    ["dice_pool(2, x).keep_highest(1)", "7/16"],
    ["dice_pool(2, x).p_all_equal()", "7/16"],
    ["dice_pool(2, x).count(1)", "7/16"],
    ["pool_map(dice_pool(2, x), max)", "7/16"],
    ["pool_fold(dice_pool(2, x), 0, lambda s, face, n: s + n)", "7/16"],
    ["roll_map(d2, lambda face: x if face == 1 else 0)", "1/8"],
    ["roll_map(dice_pool(2, roll_map(x, lambda n: (n, 1))), lambda t: t[1])", "7/16"],
    ["versus(x, d2)", "1/4"],
    [`x.bucket(${LADDER}, 1, 2).pmf("Low")`, "1/4"],
    ['prob_table([("Nine", x.p_ge(9)), ("Half", 0.5)])', "1/4"],
    ['{"x": x, "d2": d2}', "1/4"],
    ["rolls_to_reach(d2, 4, max_rolls=2)", "3/4"],
    ["open_ended_d100(0)", "1/200"],
    ['notation("d2! depth=1")', "1/4"],
  ])("follows %s", (expression, remaining) => {
    const output = lastOutput(`x = explode(d2, max_depth=1)\n${expression}`);
    expect([String(output.remaining), output.remainingBeforeFilter]).toEqual([remaining, false]);
  });

  it("is labelled as taken before a filter", () => {
    const output = lastOutput("(explode(d2, max_depth=1).remove(1) + d4).p_ge(5)");
    expect([String(output.remaining), output.remainingBeforeFilter]).toEqual(["1/4", true]);
  });
});

describe("warnings", () => {
  it.each([
    ["4d6.keep(3)", /Line 1: .*keep_highest\(3\)/],
    ["x = 1\nexplode(2d6)", /Line 2: .*total/],
    ["(2d6).reroll(2)", /total, not each die/],
    ["x = 2d4 + 3d8\nx.count(4)", /count as one die/],
    ["print(explode(d6).p_ge(30))", /cut short/],
    ["rolls_to_reach(d2, 500)", /Raise max_rolls/],
    ["output(d20 >= explode(d6).mean())", /cut short/],
    ["3d6.max()", /keep_highest\(1\)/],
    ["3d6.p_at_least(10)", /p_ge\(10\)/],
    ["2d6.keep([4, 7])", /sum\(\)\.keep/],
    ["2d6.reroll(1, 2)", /reroll\(\[1, 2\]\)/],
    ["3d6.count(10..)", /each die, not at their total/],
    ["5d10.p_any(8 - 10)", /none of these dice/],
    ["(2d6 + 3).reroll(1)", /only their total/],
    ["(2d6).remove(1)", /only their total/],
    ["(2d6).ignore(1)", /only their total/],
    ["explode(d6, on=10)", /never gives/],
    ["explode(d6).max() + 1", /cut short/],
    ["round(explode(d6).mean())", /cut short/],
    ["drop_lowest(3, 6, 3)", /one is kept/],
    ["output(3d6dl3)", /one is kept/],
    ["pool = 4d6\npool.reroll(1)\noutput(pool)", /Line 2: .*neither shown nor kept/],
    ["roll = d6\n+ d8\noutput(roll)", /Line 2: .*neither shown nor kept/],
    ["2d6.p_ge(7)\n2d6.p_ge(8)", /^Line 1: .*neither shown nor kept.*$/],
    ["def f(roll):\n    roll + 1\n    return roll\nf(d6)", /Line 2: .*neither shown nor kept/],
    ["sum([d6 >= 5 for _ in range(3)])", /adds two chances.*dice_pool/],
    ["output(d8 if d20.p_ge(11) else 0)", /any chance above 0.*roll_map/],
    ["print(2d6)", /no single value.*output/],
  ])("%s is warned of", (script, warning) => {
    expect(notesOf(script)).toMatch(warning);
  });

  it.each([
    "4d6.keep(3..)",
    "4d6.keep([5, 6])",
    "explode(d6)",
    "explode(2d6.sum())",
    "2d6.reroll(2)",
    "2d6.reroll(1, times=2)",
    "(d4 + d8).count(5..)",
    "dice_pool(0, 6).count(6)",
    "explode(d6).max()",
    "dice_pool(0, 6).drop_lowest(1)",
    "[output(d(sides)) for sides in (4, 6)]",
    "def show(roll):\n    output(roll)\n    return roll\nshow(d4)\nshow(d6)",
    "2d6.pmf(7) + 2d6.pmf(11)",
    "output(d8 if d20.p_ge(11) > 0 else 0)",
    "x = 2d4 + 3d8\nx.mean()",
  ])("%s is not", (script) => expect(notesOf(script)).toBe(""));

  it("come once from a loop", () => {
    expect(evaluate("for n in range(3):\n    output(explode(2d6))").notes).toHaveLength(1);
  });
});

describe("refusals", () => {
  it.each([
    ["output(d(0))", /at least 1/],
    ["output(d(6.0))", /whole number/],
    ["output(d(True))", /whole number/],
    ["output(d(6) / 2)", /\/\//],
    ["output(d(6) * 0.5)", /\/\//],
    ["output(d(6) // (d(2) - 1))", /division by zero/],
    ["die_faces([])", /at least one face/],
    ["die_faces([1, (1, 2)])", /both numbers and tuples/],
    ["die_faces([(1,)]) + die_faces([(1, 2)])", /place by place/],
    ["die_faces([(1, 2)]).mean()", /roll_map/],
    ["output(d6 == [1, 2])", /roll in \[7, 11\]/],
    ["output(d6 != 1..2)", /roll in 7\.\.9/],
    ["output((d6 > 3) & (d6 > 3))", /a chance and a chance/],
    ["for face in 1..6: pass", /range\(1, 7\)/],
    ["die_faces(through(1, 6))", /range\(1, 7\)/],
    ["for face in 3d6: pass", /pool_map/],
    ["output(len(3d6))", /pool_map/],
    ["output(sorted(3d6))", /pool_map/],
    ["output(3d6[0])", /pool_map/],
    ["output(6 in 3d6)", /p_any\(6\)/],
    ["output(die_faces([(1, 2)])[0])", /roll_map/],
    ["dice_pool(2, die_faces([(1, 2)])).keep_highest(1)", /pool_map/],
    ["3d6.count(5, 6)", /for spec, put them in square brackets/],
    ["roll_map(d6, d6, max)", /for rolls, put them in square brackets/],
    ['2d6.p_ge("7")', /the text "7"/],
    ["2d6.p_ge(7..)", /pmf/],
    ["def f(): pass\noutput(f())", /no return/],
    [`classify(d6, ${LADDER}, lambda face: None)`, /ends in a return/],
    ['ladder = scale()\nladder.step("Hit", 1..)\nbucket(d6, ladder)', /keep what it returns/],
    ["pool_fold(3d6, (), lambda state, face, count: [face])", /Use a tuple/],
    ["pool_fold(3d6, 0, lambda state, face, count: state + d6)", /cannot be a roll/],
    ["output(1 if d6 in 1..3 else 0)", /roll_map/],
    ["through(3, 1)", /1\.\.3/],
    ["d6.keep([])", /empty/],
    ["d6.keep([1, 5..])", /only whole numbers/],
    ["2d6.keep(7)", /keep_highest\(7\)/],
    ["d6.clamp(5, 2)", /clamp\(2, 5\)/],
    ["d6.quantile(90)", /0\.9/],
    ["count(2d6 + 1, 6)", /already one total/],
    ["order_stat(3d6, 4)", /3 dice/],
    ["middle_of(3d6, 0)", /at least 1/],
    ["output(max(3d6))", /keep_highest\(1\)/],
    ['success_pool(2, 6, "wild")', /"implode"/],
    ['scale().step("A").step("A")', /already/],
    ['scale(["Low", "High"])', /\.step\("Low"\)/],
    ['scale().step("A", 20)', /20\.\.20/],
    [`bucket(d6, ${LADDER})`, /no ranges/],
    [`bucket(d6, ${LADDER}, [3])`, /2 cut points/],
    [`bucket(d6, ${LADDER}, [3, 3])`, /higher/],
    [`bucket(d6, ${LADDER}, 3, 4..)`, /either/],
    [`bucket(d6, ${LADDER}, 1..2, 4..4, 6..6)`, /total of 3/],
    [`classify(d6, ${LADDER}, lambda face: "high")`, /Did you mean "High"/],
    [`classify(d6, ${LADDER}, lambda face: face)`, /label/],
    ["roll_map([d6, d6], lambda face: face)", /one result for each roll/],
    ["pool_fold(3d6, 0, lambda state, face: 0)", /one count for each pool/],
    ["roll_map(d6, lambda face: None)", /return/],
    ["roll_map(d6, lambda face: face / 2)", /\/\//],
    ['roll_map(d6, lambda face: "Hit").mean()', /count.*score/],
    ["output(1 if d6 > 3 else 0)", /roll_map/],
    ["output(not d6 == 3)", /roll_map/],
    ['output("Only a title")', /print/],
    ["output([d4, d6])", /name them/],
    ["output(d4, d6)", /title in quotes/],
    ["prob_table([(1, 0.5)])", /Row 1/],
    ["roll = d6", /output\(roll\)/],
    ['x = 1\nnotation("3d6dl3")', /notation/],
    ["die_faces({0: 3, 1: -2})", /weight of 1.*not negative/],
    ['die_faces(["hit", ["hit", "hit"]])', /round brackets/],
    ["output(d([1, 2, 2]))", /die_faces/],
    ["dice_pool(d4, 6)", /roll_map\(d4/],
    ["dice_pool([d6, d8])", /d6 \+ d8/],
    ["pool_map([d6, d8], lambda dice: 0)", /one list of faces for each pool/],
    ["count([d6, d8], 6)", /d6 \+ d8/],
    ["dice_pool(2, 0.5)", /number of faces/],
    ["output(d6 * -(d6 > 3))", /decimal number/],
    ["keep_highest(4d6, 3)", /after the dice/],
    ["explode(d10, 9..)", /on=9\.\./],
    ["d20.p_ge(d20)", /versus/],
    ["roll_map(3d6, lambda faces: faces[0])", /whole number\. .*total.*pool_map/],
    ["roll_map(3d6, lambda faces: max(faces))", /pool_map\.$/],
    ['roll_map([d6, "d8"], max)', /Item 2/],
    ["roll_map(d6, lambda face: [face, 1])", /round brackets/],
    ["roll_map(d6, lambda face: (face, d6))", /Roll it first/],
    ["pool_fold(3d6, [], lambda state, face, count: state)", /Use a tuple/],
    ['prob_table({"Half": 0.5})', /Give it to output/],
    ['output({"A": versus(d4, d4), "B": d6})', /same shape/],
    ["d6.ge(5)", /keep\(5\.\.\)/],
    ["d6.only([1])", /keep\(\[1, 2\]\)/],
    ["d6.in_band(1..2)", /keep\(band\)/],
    ["3d6.count_in([1])", /count\(\[1\]\)/],
    ["3d6.count_in_band(1..2)", /count\(band\)/],
    ["count_ge(3d6, 5)", /count\(pool, 5\.\.\)/],
    ["3d6.any(1)", /p_any/],
    ["3d6.none(1)", /p_none/],
    ["3d6.has_at_least(2, 5..)", /p_at_least/],
    ["3d6.keep_higest(2)", /keep_highest/],
  ])("%s says what to do, and where", (script, advice) => {
    const refusal = refusalOf(() => evaluate(script, { language: "script" }));
    expect(refusal.message).toMatch(advice);
    expect(refusal.line).toBe(script.split("\n").length);
  });

  it.each([
    ["pool_map(12d10, max)", /sorted=True.*pool_fold/],
    ["pool_map(40d20, max, sorted=True)", /pool_fold/],
    ["dice_pool(10001, 6)", /10,000/],
    ["d(1000001)", /1,000,000/],
    ["output(5000d5000)", /1,000,000/],
    ["for n in range(501):\n    output(0.5)", /500/],
    ["kept = [dice_pool(900 + n, 20).sum() for n in range(100)]", /128 MB/],
  ])("%s meets a limit that is named", (script, limit) => {
    const refusal = refusalOf(() => evaluate(script));
    expect([refusal.kind, refusal.message]).toEqual(["limit", expect.stringMatching(limit)]);
  });
});
