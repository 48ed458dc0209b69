// Notation as people type it: the right answer or a clear question.
import { describe, expect, it } from "vitest";
import { chancesOf, refusalOf, report, rollOf } from "./helpers.js";

describe("another spelling", () => {
  it.each([
    ["3 D 8 KH 2", "3d8kh2"],
    ["2 d %", "2d100"],
    ["d [ -2 .. 3 ]", "d6-3"],
    ["3d6! [5|6]", "3d6!>=5"],
    ["3d6 o2 [>4]", "3d6o2[5|6]"],
    ["3d6uo 1", "3"],
    ["d12advr1", "2d12r1kh1"],
    ["d6sdis", "2d6kl1"],
    ["d20 dist", "d20"],
    ["6d10>=7d1", "6d10dl1c[>=7]"],
    ["6d10>=7d2f1", "6d10dl2c[>=7]f1"],
    ["4d6f[>3]>=4", "4d6c[>3]"],
    ["(d4)d6>=1", "d4"],
    ["3W6", "3d6"],
    ["4dFate", "4dF"],
    ["roll a d20", "d20"],
    ["+d6**2", "d6^2"],
    ["4d6 drop lowest", "4d6kh3"],
    ["4d6, drop the lowest die", "4d6kh3"],
    ["4d6 keep best three", "4d6kh3"],
    ["4d6pl1", "4d6kh3"],
    ["4d6r1d1", "4d6r1kh3"],
    ["2d20kh", "2d20kh1"],
    ["(d20, d20)kh1", "2d20kh1"],
    ["d20+5 with advantage", "2d20kh1+5"],
    ["adv d20+5", "2d20kh1+5"],
    ["(d20+5) dis", "2d20kl1+5"],
    ["d20+5 to hit (adv)", "2d20kh1+5"],
    ["d20+1d4 adv", "2d20kh1+d4"],
    ["d20+1d4 adv+1", "d20+2d4kh1+1"],
    ["d4 adv - d4 dis", "2d4kh1-2d4kl1"],
    ["d8+3 adv", "2d8kh1+3"],
    ["2d6rr1mi3ma5", "2d6r1min3max5"],
    ["2d6x", "2d6!"],
    ["2d6xo>=5", "2d6![5|6](1)"],
    ["2d6e5", "2d6!5"],
    ["d8!=3", "d8!3"],
    ["d6![fire]", "d6!"],
    ["6d10f1>=7", "6d10c[>=7]f1"],
    ["6d10>=7df1", "6d10c[>=7]f1"],
    ["2d6cs>5cfsd look[2:red]", "2d6"],
    ["3d6 to hit", "3d6"],
    ["3d6 sad us so", "3d6"],
    ["2d6 two-handed (fire) 🔥", "2d6"],
    ["d20 save vs poison", "d20"],
    ["2d6 fire!", "2d6"],
    ['output 2d6 named "Axe"', "2d6"],
    ["d20 // 2nd attack", "d20"],
    ["d8 // +2 sword", "d8"],
    ["2d6 +\n3.", "2d6+3"],
  ])("%j is %s", (typed, plain) => {
    expect(chancesOf(rollOf(typed))).toEqual(chancesOf(rollOf(plain)));
  });
});

describe("the reading", () => {
  it.each([
    ["4d6kh3", "Roll 4d6, keep the highest 3"],
    ["6d10>=7f1", "Roll 6d10; count 7 or more, less one for each 1"],
    ["d20+5 > 14", "Roll d20, add 5; the chance that the total is 15 or more"],
    ["2d6 fire + 1d4[cold]", "Roll 2d6 (labelled “fire”), add d4 (labelled “cold”)"],
    ["(2d6ro1+3)/2", "Roll 2d6, reroll 1 once, add 3, divide by 2 rounding down"],
    ["d8+d4*2", "Roll d8, add (d4 times 2)"],
    ["3d6!", "Roll 3d6, explode on 6 (rolling another die)"],
    ["4d8>=6-@=1", "Roll 4d8; count 6 or more; then subtract how many of the same dice show 1"],
    ["d20i[20]{4d6}{2d6}", "Roll d20; if it is 20, roll 4d6; otherwise roll 2d6"],
    ["2d6 vs d12", "Roll 2d6. Against that, roll d12"],
    ["d4; $1*2", "(1) Roll d4. (2) Take the result of roll 1, multiply by 2"],
  ])("of %s is in plain words", (text, reading) => {
    expect(report(text).reading).toBe(reading);
  });
});

describe("a note", () => {
  it.each([
    ["d8!>=7", "{d8!}>=7"],
    ["10d10cs>=7", "Foundry"],
    ["4d8>5", "Roll20"],
    ["1/2*2d6", "divide last"],
    ["8d6 d4", "+ d4"],
    ["d20+5 d20", "+ or vs"],
    ["2d6!=7", "space before the !="],
    ["1d2O", "zero"],
    ["d66", "d6*10+d6"],
    ["d([1,2,2])", "d{1,1,2,3}"],
    ["4d6 keep 3 drop 1", "only one"],
    ["2d6kh3", "keeps everything"],
    ["{2d20}kh1", "one total"],
    ["d20 // 2 attacks", "divides"],
    ["6d10c[>=8]-@=1", "(@=1)"],
  ])("on %s mentions %s", (text, words) => {
    expect(report(text).notes.join("\n")).toContain(words);
  });

  it.each(["2d6+3", "d20+5 >= 15", "4d6kh3", "6d10>=7f1", "3d6!", "2 d6"])(
    "is spared on %s",
    (text) => {
      expect(report(text).notes).toEqual([]);
    },
  );
});

describe("a refusal", () => {
  it.each([
    ["2d20h", 5, "kh"],
    ["4d6 kj3", 5, "kh"],
    ["8d6 half", 5, "[half]"],
    ["8d6 half-damage", 5, "not notation"],
    ["8d6 (hlaf)", 5, "not notation"],
    ["d20 advantge", 5, "adv"],
    ["3d6 exploding", 5, "not notation"],
    ["2d6 plus three", 5, "not notation"],
    ["4d6 reroll 1s", 12, "r1"],
    ["3d6x3", 4, "*3"],
    ["3d6 x 10", 7, "*10"],
    ["3d6+1kh2", 6, "3d6kh2"],
    ["{4d6}kh3", 6, "4d6kh3"],
    ["2d20 adv", 6, "2d20kh1"],
    ["d20+d20+1 adv", 11, "which die"],
    ["d20+5 adv dis", 11, "both"],
    ["d20 adv dis", 9, "both"],
    ["(2d6>=7)*3", 5, "{2d6}>=7"],
    ["(d20+1d4>=15)*3", 9, "{d20+1d4}>=15"],
    ["4d6>=15 drop lowest", 4, "total"],
    ["2d6>=5<=9", 7, "c[5..9]"],
    ["5 <= 2d6 <= 9", 3, "range"],
    ["d20+5>=15 without advantage", 11, "not notation"],
    ["d20+5 no adv", 7, "not notation"],
    ["d20 super adv", 11, "would not change"],
    ["2d6 or d12", 8, "vs"],
    ["8d6/2 round up", 7, "not notation"],
    ["8d6/2 (round up)", 7, "not notation"],
    ["6d6 successes", 5, "not notation"],
    ["d20cs19cs20", 8, "both"],
    ["1,000d6", 2, "1000"],
    ["4d6-L", 5, "4d6dl1"],
    ["best 3 of 4d6", 1, "4d6kh3"],
    ["output [highest 3 of 4d6]", 1, "4d6kh3"],
    ["output [explode d6]", 1, "3d6!"],
    ["10d6 4+ to hit", 6, ">= 4"],
    ["d100 < 45%", 11, "% sign"],
    ["!rr 6 4d6kh3", 1, "Leave out !rr"],
    ["Axe 1d12", 1, "colon"],
    ["5k3", 2, "5d10!!kh3"],
    ["d20+@prof", 6, "character sheet"],
    ["1d6 * 1,000", 8, "1000"],
    ["1d6*1,5", 6, "decimal"],
    ["2d6*1.5", 6, "3/2"],
    ["3#d20", 2, "remark"],
    ["- 2d6\n- d12", 6, "bullets"],
    ["2d6 1d8", 5, "vs"],
    ["8d6 and d4", 9, "vs"],
    ["d20+5 >= 15 and d8 > 3", 17, "both pass"],
    ["d20 without advantage", 5, "not notation"],
    ["d20 (+5)", 5, "d20+5"],
    ["2d6 = 2..5", 7, "c[2..5]"],
    ["2d6 = 7-9", 7, "c[7..9]"],
    ["d20+5 vs adv", 10, "both sides"],
    ["2d6 vs", 5, "missing"],
    ["d20+5 vs DC 15", 13, ">= 15"],
    ["d20+STR", 5, "number"],
    ["d20+@abilities.dex.mod", 5, "character sheet"],
    ["d6! dept=2", 5, "depth="],
    ["d6! depth=x", 5, "whole number"],
    ["3d(6", 5, "Close it"],
    ["4d6>=", 6, "too early"],
    ["4d6c[5..2]", 6, "2..5"],
    ["2d6min5max2", 8, "swap"],
    ["6d10f1", 5, "6d10>=7f1"],
    ["6d10>5g10", 7, "both"],
    ["3d6dl3", 1, "leaves none"],
    ["(d3)d8dl1", 1, "leaves none"],
    ["(2-5)d6", 1, "negative"],
    ["d0", 1, "side"],
    ["d1!", 1, "without end"],
    ["d2r1r2", 1, "without end"],
    ["7d6u", 1, "differ"],
    ["d6t", 1, "never stop"],
    ["1 + d6/(d2-1)", 5, "division by zero"],
    ["2d{nowhere}", 1, "no die named"],
    ["1+@", 3, "none"],
    ["d6+{@}", 5, "none"],
    ["$1", 1, "no roll 1"],
    ["d6; m[1]; @1", 11, "already taken"],
    ["2d6; $1[2]", 6, "no [2]"],
    ['d6i[6]{"hit"}{0}', 8, "text"],
    ["d6S[6]{1}", 3, "S^"],
    ["repeat(d6, 3)", 1, "list"],
    ["2L[x,y[3]]", 1, "d{1,2,2,2}"],
  ])("of %j points at column %i and mentions %s", (text, column, words) => {
    const error = refusalOf(text);
    expect(error.message).toContain(words);
    expect(error.column).toBe(column);
  });

  it.each(["20000d6", "d2000000", "9^9^9", "99999999999999999999", "d6;".repeat(501)])(
    "is for a limit: %#",
    (text) => {
      expect(refusalOf(text).kind).toBe("limit");
    },
  );

  it.each([
    { depth: -1 },
    { depth: 1.5 },
    { depth: "3" },
    { rounding: "nearest" },
    { samples: 0 },
    { seed: Number.NaN },
    { dice: { odd: [1.5, 2] } },
    { dice: { one: [1] } },
    { dice: { "no name": [1, 2] } },
  ])("meets the options %j", (options) => {
    expect(refusalOf("d6", options).message).toMatch(/^Set |custom die/);
  });
});
