import { expect, it } from "vitest";
import type { Output, RolledResult } from "../../../src/engine/report/report.js";
import { findingsOf } from "../../../src/render/findings/findings.js";
import { present } from "../../../src/render/present.js";
import { terminalText } from "../../../src/render/text/terminal.js";
import { pickAtRandom } from "../../../src/render/text/draw.js";
import { rollOnce } from "../../../src/render/text/roll-once.js";
import {
  atLeast,
  chance,
  comparison,
  dice,
  ratio,
  report,
  roll,
  rows,
  version,
} from "../reports.js";

const rolled = (outputs: Output[], ...tickets: number[]) =>
  rollOnce(report(outputs), findingsOf(report(outputs)), () => BigInt(tickets.shift()!)).results[0];

/** How often each headline comes up over every ticket that can be picked. */
function tally(outputs: Output[], tickets: number) {
  const counts: Record<string, number> = {};
  for (let ticket = 0; ticket < tickets; ticket++) {
    const { headline } = rolled(outputs, ticket);
    counts[headline] = (counts[headline] ?? 0) + 1;
  }
  return counts;
}

it("gives each total as many tickets as it has ways", () => {
  expect(Object.values(tally([roll("2d6", dice(2, 6))], 36))).toEqual([
    1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1,
  ]);
});

it("gives chances and outcomes their share, and an impossible outcome none", () => {
  expect(tally([chance("Hit", ratio(11, 20))], 20)).toEqual({ "Hit: yes": 11, "Hit: no": 9 });
  const move = rows("outcomes", "Move", [
    ["Miss", ratio(1, 4)],
    ["Never", ratio(0)],
    ["Weak", ratio(1, 6)],
    ["Strong", ratio(7, 12)],
  ]);
  expect(tally([move], 12)).toEqual({ "Move: Miss": 3, "Move: Weak": 2, "Move: Strong": 7 });
});

it("says how lucky the roll was", () => {
  const luck = (ticket: number) => rolled([roll("d20", dice(1, 20))], ticket).parts[0];
  expect(luck(19)).toBe("Top of the range: higher than 95% of rolls.");
  expect(luck(15)).toBe("A high roll: higher than 75% of rolls, lower than 20%.");
  expect(luck(9)).toBe("A middling roll: higher than 45% of rolls, lower than 50%.");
  expect(luck(1)).toBe("A very low roll: higher than 5% of rolls, lower than 90%.");
});

it("judges a test by the total that it rolled", () => {
  const test = atLeast("d20+5", dice(1, 20, 5), 15);
  expect(rolled(test, 9).headline).toBe("d20+5 >= 15: rolled 15, a success");
  expect(rolled(test, 8).headline).toBe("d20+5 >= 15: rolled 14, a failure");
});

it("names the higher of two rivals", () => {
  const duel = [comparison("Duel", [roll("Axe", dice(1, 8)), roll("Bow", dice(1, 6))])];
  expect(rolled(duel, 1, 4).headline).toBe("Duel: rolled 2 against 5, Bow is higher");
  expect(rolled(duel, 2, 2).headline).toBe("Duel: rolled 3 against 3, a tie");
});

const linesOf = async (outputs: Output[], results?: RolledResult[]) => {
  const { text } = await present(report(outputs, { rollOnce: results && (() => results) }), "roll");
  return text.map((paragraph) => terminalText(paragraph, false));
};

it("shows the dice of a question that rolls itself, with those dropped struck through", async () => {
  const working = [{ text: "[6, 5, 6, " }, { text: "2", isDropped: true }, { text: "]" }];
  const [line] = await linesOf(
    [roll("Stat", dice(3, 6))],
    [{ title: "St\u202eat", result: 17, working }],
  );
  expect(line).toBe("Stat: 17 = [6, 5, 6, ~~2~~]");
});

it("says who won a contest that rolls itself, and that meeting a target succeeds", async () => {
  const results = (...totals: number[]) =>
    totals.map((result) => ({ title: "Roll", result, working: [] }));
  const against = (rival: ReturnType<typeof roll>) => [
    comparison("Duel", [roll("Axe", dice(1, 8)), rival]),
  ];
  expect((await linesOf(against(roll("Bow", dice(1, 6))), results(2, 5))).at(-1)).toBe(
    "Bow is higher.",
  );
  expect((await linesOf(against(roll("Bow", dice(1, 6))), results(5, 5))).at(-1)).toBe("A tie.");
  expect((await linesOf(against(roll("5", dice(5, 1))), results(5, 5))).at(-1)).toBe("A success.");
});

it("cuts a long list of dice between two of them", async () => {
  const working = Array.from({ length: 2000 }, (_, n) =>
    n % 2 ? { text: ", " } : { text: "10", isDropped: true },
  );
  const [line] = await linesOf([roll("Many", dice(1, 6))], [{ title: "Many", result: 3, working }]);
  expect(line).toMatch(/^Many: 3 = (~~10~~, )+…$/);
  expect(line.length).toBeLessThan(900);
});

it("opens with a result, and says that the results were drawn apart", async () => {
  const lines = await linesOf([chance("Hit", ratio(1, 2)), roll("Damage", dice(2, 6))]);
  expect(lines[0]).toMatch(/^Hit: (yes|no)$/);
  expect(lines.at(-1)).toMatch(/^These are 2 separate rolls/);
});

it("draws neither the figures that describe a roll, nor an original", async () => {
  const hit = chance("Hit", ratio(1));
  expect((await linesOf([roll("Damage", dice(2, 1)), hit]))[0]).toBe("Damage: rolled 2");
  expect((await linesOf([version(hit, "ac = 1"), version(hit, "original")]))[0]).toBe(
    "Hit (ac = 1): yes",
  );
});

it("picks evenly below a bound that is no power of two", () => {
  const third = 2n ** 100n;
  const counts = [0, 0, 0];
  for (let draw = 0; draw < 6000; draw++) counts[Number(pickAtRandom(3n * third) / third)]++;
  expect(counts).toHaveLength(3);
  // Over six standard deviations. Taking a remainder would put 3,000 in the first.
  for (const count of counts) expect(Math.abs(count - 2000)).toBeLessThan(240);
});
