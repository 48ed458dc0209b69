import { describe, expect, it } from "vitest";
import { evaluate } from "../../../../src/index.js";
import { refusalOf } from "../../../support/scripts.js";
import { byRolling, chancesIn, pointedAt, run } from "./support.js";

const PROGRAM = `\\ Don't count #1s, or \`quotes"? \\
function: best R:s {
  result: 1@R - #R
}
output [best 2d4] >= 1 named "Who's #1? \`me\`"`;

describe("a pasted program", () => {
  const PLAIN = PROGRAM.replaceAll("`", "");
  it.each([
    ["as it is", PROGRAM],
    ["from Windows", `\uFEFF${PROGRAM.replaceAll("\n", "\r\n")}\r\n`],
    ["on one line", PROGRAM.replaceAll("\n", " ")],
    ["after a command", `/dice ${PROGRAM}`],
    ["with a question mark", `${PROGRAM} ?`],
    ["with curled quotes", PROGRAM.replace('"Who', "“Who").replace(/"$/, "”")],
    ["with one quote curled", PROGRAM.replace(/"$/, "”")],
    ["with look-alikes", PROGRAM.replace(" - ", "\u00a0−\u200b ").replace(">=", "≥")],
    ["in a fence amid prose", `Is 2d6 better? See:\n\`\`\`\n${PROGRAM}\n\`\`\`\nThanks, 5 stars`],
    ["in a labelled fence", `\`\`\`py\nx = 1\n\`\`\`\n\`\`\`AnyDice\n${PROGRAM}\n\`\`\``],
    ["in a flattened fence", `try \`\`\`anydice ${PLAIN.replaceAll("\n", " ")}\`\`\` please`],
    ["in a code span", `what does \`${PLAIN.replaceAll("\n", " ")}\` give?`],
    ["between sentences", `Can someone run this for me?\n\n${PROGRAM}\nThanks!`],
    ["after its link", `https://anydice.com/program/0\n${PROGRAM}`],
  ])("is recognised %s", (_, text) => {
    const { language, outputs } = evaluate(text);
    expect(language).toBe("anydice");
    expect(outputs[0].title).toMatch(/^Who's #1\? `?me`?$/);
    expect(chancesIn(outputs[0])).toEqual(byRolling([4, 4], (a, b) => Math.max(a, b) - 2 >= 1));
  });

  it("keeps curled quotes inside straight ones", () => {
    expect(evaluate('output d6 named "a “b” c"').outputs[0].title).toBe("a “b” c");
  });

  it("says which sentences were not read", () => {
    const { warnings } = evaluate("Please run this: output 3d6>=15");
    expect(warnings).toEqual([expect.stringContaining('"Please run this:"')]);
  });

  it("does not pass over a last line that changes the roll", () => {
    expect(pointedAt(refusalOf(() => evaluate("X: 4d6\noutput X\ndrop the lowest")))).toBe("drop");
  });

  it("is held to AnyDice's characters where the language is named", () => {
    expect(refusalOf(() => run("output d6 named “a”")).mends).toEqual(['output d6 named "a"']);
    expect(refusalOf(() => run("output d6\u00a0− 1")).mends).toEqual(["output d6 - 1"]);
  });
});

describe("the language of a text", () => {
  it.each([
    ["output 3d6>=5", "anydice"],
    ["output 4d6d1", "anydice"],
    ["X: 2d6\noutput d4", "anydice"],
    ["F: 3 output 4dF", "anydice"],
    ["X: #{1, 2} output X", "anydice"],
    ["output (2d20)\noutput d20", "anydice"],
    ["output (2d6) + (3)", "anydice"],
    ['output(2d6) named "a"', "anydice"],
    ["output (1@3d6)", "anydice"],
    ["output(d6 & d6)", "anydice"],
    ["output 4d6kh3", "notation"],
    ["output 4dF", "notation"],
    ["output d%", "notation"],
    ["3d6>=5", "notation"],
    ["DMG: 2d6", "notation"],
    ["2d6 # like [highest 1 of 2d6] on anydice.com/program/0", "notation"],
    ["output(2d6)", "script"],
    ["output (2d6 + 1)\noutput(d20)", "script"],
    ['# function: f { }\noutput("loop N over {1}", 2d6)', "script"],
    ["result = 1\nx = {result: 2d6}\noutput(x[result])", "script"],
  ])("%j is %s", (text, language) => expect(evaluate(text).language).toBe(language));

  it.each([
    ["[highest 3 of 4d6]", /Write output before it/],
    ["function: f { result: 1 }", /reaches no output/],
    ["DICE: 2d6", /reaches no output/],
    ["A: 2d6\nB: A + 1", /output B/],
    ["\\ output 3d6 \\", /reaches no output/],
    ["x: 2d6\noutput x", /only capitals/],
    ["X = 2d6\noutput X", /set with a colon/],
    ["output [highest 1 of 2d20] + 4d6kh3", /\[highest 3 of 4d6\]/],
    ['output d6 named "[X]"', /X has no value/],
    ["```anydice\n2d6\n```", /Write output before it/],
    ["https://anydice.com/program/1a2b", /paste the program/],
    ["what about <https://anydice.com/program/1a2b> with 3d6?", /paste the program/],
  ])("%j gets AnyDice's error", (text, message) => {
    expect(refusalOf(() => evaluate(text)).message).toMatch(message);
  });

  it("points into the text as it was typed", () => {
    const refusal = refusalOf(() => evaluate("Look:\n```\nX: 1\noutput X ≥ [f]\n```"));
    expect([refusal.line, refusal.column, pointedAt(refusal)]).toEqual([4, 12, "[f]"]);
  });
});
