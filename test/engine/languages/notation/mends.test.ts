// What was probably meant: the mends of a refusal, and the other readings that notes give.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DiceError, orRefusal } from "../../../../src/common/errors.js";
import { evaluate } from "../../../../src/index.js";
import { anyExpression } from "./expressions.js";
import { chancesOf, refusalOf, report, rollOf } from "./helpers.js";

describe("a refusal", () => {
  it.each([
    ["2d6ro1,2", "2d6ro[1|2]"],
    ["2d6ro1, 2+4", "2d6ro[1|2]+4"],
    ["d10!9,10", "d10![9|10]"],
    ["6d6>=4f1,2", "6d6>=4f<=2"],
    ["d20>=18-20", "{d20}c[18..20] = 1", "d20>=(18..20)"],
    ["d100 <= 01-25", "{d100}c[1..25] = 1", "d100 <= (1..25)"],
    ["6d10>=8-10", "6d10c[8..10]"],
    ["d20cs19-20", "d20c[19..20]"],
    ["5d10 t8", "5d10 >=8"],
    ["9d10s7 f1", "9d10 >=7 f1"],
    ["3d6 x 10", "3d6*10", "3d6!10"],
    ["2 x 3d6", "2 *3d6"],
    ["4d6-L", "4d6dl1"],
    ["4d6 reroll 1s", "4d6ro1", "4d6rr1"],
    ["2d6*1.5", "2d6*3/2"],
    ["2d6*0,5", "2d6/2"],
    ["1,000d6", "1000d6", "1, 000d6"],
    ["2d6 1d8", "2d6 + 1d8", "2d6 vs 1d8"],
    ["d20+5 15", "d20+5 + 15", "d20+5 >= 15"],
    ["2d6 or 1d12", "2d6 vs 1d12"],
    ["d20+5 vs DC 15", "d20+5 >= 15", "d20+5 <= 15"],
    ["d20+5 vs adv", "d20+5 vs d20+5 adv"],
    ["10d6 4+", "10d6 >= 4"],
    ["d100 < 45%", "d100 < 45"],
    ["!rr 6 4d6kh3", "4d6kh3"],
    ["[2d6+3]*2", "(2d6+3)*2"],
    ["2(d6+1)", "2*(d6+1)"],
    ["(2d6+3", "(2d6+3)"],
    ["2d6+3)", "2d6+3"],
    ["2d6+", "2d6"],
    ["4d6c[5", "4d6c[5]"],
    ["d4..d8", "d(4,6,8)"],
    ["3#d20", "d20"],
    ["- 2d6\n- d12", "2d6\nd12"],
    ["3d6+1kh2", "3d6kh2+1"],
    ["d20+5 ! Insight", "d20+5 # Insight", "d20!+5 Insight"],
    ["5k3", "5d10!!kh3"],
    ["{4d6}kh3", "4d6kh3"],
    ["{3d6+2d8}kh3", "3d6; 2d8; m[1,2]kh3"],
    ["2d20+5 adv", "2d20kh1+5", "{2d20, 2d20}kh1+5"],
    ["d20+d20+1 adv", "d20 adv+d20+1", "d20+d20 adv+1"],
    ["(2d6>=7)*3", "({2d6}>=7)*3"],
    ["4d6>=15 drop lowest", "{4d6 drop lowest}>=15"],
    ["2d6>=5<=9", "{2d6}c[5..9] = 1", "{2d6>=5}<=9"],
    ["5 < 2d6 <= 9", "{2d6}c[6..9] = 1"],
    ["4d6c[5..2]", "4d6c[2..5]"],
    ["2d6min5max2", "2d6min2max5"],
    ["max(3d6)", "3d6kh1"],
    ["d00", "d100"],
    ["d6S[6]{1}", "d6S^[6]{1}"],
    ["repeat(4d6kh3, 6)", "4d6kh3"],
  ])("of %j has mends that run", (text, ...mends) => {
    expect(refusalOf(text).mends).toEqual(mends);
    for (const mend of mends) expect(report(mend).outputs).not.toEqual([]);
  });

  it("has few mends, however many dice a word could belong to", () => {
    expect(refusalOf(`${"d20+".repeat(50)}1 adv`).mends).toHaveLength(3);
  });

  it("leaves the text around the mended place as it was typed", () => {
    const { mends } = orRefusal(() => evaluate("/roll 2d6 × 1.5 # half again"));
    expect(mends).toEqual(["/roll 2d6 *3/2 # half again"]);
  });

  it("drops a mend that a second mistake would stop", () => {
    const mendsOf = (text) => orRefusal(() => evaluate(text, { language: "notation" })).mends;
    expect(mendsOf("3d6+1kh2")).toHaveLength(1);
    expect(mendsOf("3d6+1kh2 + d0")).toEqual([]);
  });
});

describe("a note", () => {
  it.each([
    ["3d6>=5", "total", "{3d6}>=5"],
    ["6d10>=7+2", "total", "{6d10}>=7+2"],
    ["d8!>=7", "which faces", "{d8!}>=7"],
    ["2d6!=7", "exactly 7", "2d6 != 7"],
    ["2*(2d6+4)", "one roll", "(2d6+4) + (2d6+4)"],
    ["1+3*d4", "one roll", "1+(d4 + d4 + d4)"],
    ["2d8!kh1", "!!", "2d8!!kh1"],
    ["3d6khx", "!!", "3d6kh!!"],
    ["1d20 ! Insight", "#", "1d20 # Insight"],
    ["3d10!o+2", "!(1)", "3d10!(1)+2"],
    ["2d6r<=2+4", "once", "2d6ro<=2+4"],
    ["2d6r1r2", "once", "2d6ro1ro2"],
    ["4d10!8", ">=8", "4d10!>=8"],
    ["2d6ro2", "<=2", "2d6ro<=2"],
    ["d10!9-10", "subtraction", "d10![9..10]"],
    ["9d6>=2-3", "subtraction", "9d6c[2..3]"],
    ["-d20+2", "dis", "d20 dis+2"],
    ["+d20", "adv", "d20 adv"],
    ["8d10cs", "Foundry", "8d10c[10]"],
    ["8d10cs>=7", "Foundry", "8d10c[>=7]"],
    ["2d (3)", "GURPS", "2d6"],
    ["1/2d6", "divides", "d6/2"],
    ["1d3/1d10", "divides", "1d3, 1d10"],
    ["1/2*2d6", "divide last", "2d6*1/2"],
    ["2d6ro<2", "Roll20", "2d6ro<=2"],
    ["d66", "tens", "(d6*10+d6)"],
    ["8d6 d4", "drops", "8d6 + d4"],
    ["1d2O", "zero", "1d20"],
    ["{2d20}kh1", "one total", "2d20kh1"],
    ["6d10c[>=8]-@=1", "whole total", "6d10c[>=8]-(@=1)"],
  ])("on %s mentions %s and offers %s", (text, words, other) => {
    const { notes, suggestions } = report(text);
    expect(notes.join("\n")).toContain(words);
    expect(suggestions).toContain(other);
    expect(report(other).outputs).not.toEqual([]);
  });

  it.each(["2d6ro7", "3d6!10", "d4rr>5"])("says that the trigger of %s never fires", (text) => {
    expect(report(text).notes.join()).toContain("changes nothing");
  });

  it.each(["2d6rr1", "2d6ro1", "d6!6", "4d6!!kh3", "6d10!c[>=8]", "10*d6", "2d6*2", "2d6/(d4)"])(
    "is spared on %s",
    (text) => {
      expect(report(text).notes).toEqual([]);
    },
  );

  it("offers only texts that are valid notation", () => {
    const options = { limits: { work: 2_000_000 }, depth: 1, samples: 10 };
    fc.assert(
      fc.property(anyExpression, (text) => {
        const answer = orRefusal(() => report(text, options));
        for (const other of answer instanceof DiceError ? [] : answer.suggestions)
          expect(orRefusal(() => report(other, options))).not.toMatchObject({ kind: "syntax" });
      }),
    );
  });
});

describe("what a virtual tabletop puts around a roll", () => {
  it.each([
    ["[[/r 1d20 + 6]]{+6}", "d20+6"],
    ["[[/br 1d6 + 3#Golden acorns]]", "d6+3"],
    ["[[/gmr 2d6]] + [[/r d4]]*2", "2d6+d4*2"],
    ["[[/damage 3d8 type=cold average=true]]", "3d8"],
    ["[[/damage formula=d6 fire & d4 cold]]", "d6+d4"],
    ["@Damage[(2d6+2)[acid]]", "2d6+2"],
    ["@Damage[2d6[persistent,fire],1d4[cold]|options:area-damage]{Burn}", "2d6+d4"],
    ["{@damage 2d6 + 3}", "2d6+3"],
    ["[roll=Attack]1d20+5[/roll]", "d20+5"],
    ["[[{[[1d8]],3}kh1]]", "max(d8,3)"],
    ["[[1d20+2 &{tracker}]]", "d20+2"],
    ["[[d6[fire]]]*2", "d6*2"],
  ])("comes off %s", (typed, plain) => {
    expect(chancesOf(rollOf(typed))).toEqual(chancesOf(rollOf(plain)));
  });
});
