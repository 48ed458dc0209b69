import { describe, expect, it } from "vitest";
import { COLOURS } from "../../../src/render/chart/theme.js";
import { attack, chance, comparison, dice, ratio, roll, upTo } from "../reports.js";
import { barsOf, picturesFor, texts, textsOf } from "./pictures.js";

describe("a damage roll", () => {
  const damage = roll("Damage", attack(7, dice(2, 6, 4)));

  it("shows its mean, its chance to hit and its chance of 0 together", () => {
    expect(texts([damage, chance("Hit", ratio(13, 20))]).slice(0, 7)).toEqual([
      "Damage",
      "7.15",
      "mean",
      "65%",
      "Hit",
      "35%",
      "chance of 0",
    ]);
  });

  it("is scaled to its hits, not to its misses", () => {
    const tallest = (output: typeof damage) =>
      Math.max(...barsOf(picturesFor([output])[0]).map(({ height }) => height));
    // To scale, the likeliest hit would be under a third as tall as the misses.
    expect(tallest(damage) / tallest(roll("Hits", dice(2, 6)))).toBeGreaterThan(0.8);
  });

  it("is compared with another by its mean, with the misses as figures", () => {
    const shown = texts([
      comparison("Damage", [roll("GWM", attack(12, dice(2, 6, 14))), damage], false),
    ]);
    expect(shown.slice(1, 9)).toEqual([
      "GWM",
      "8.40",
      "mean",
      "60% chance of 0",
      "Damage",
      "7.15",
      "mean",
      "35% chance of 0",
    ]);
    expect(shown).not.toContain("tie");
  });
});

describe("many rolls", () => {
  it.each([10, 40])("from a loop of %i are on one axis, each with its mean", (count) => {
    const pictures = picturesFor(upTo(1, count).map((n) => roll(`${n}d6`, dice(n, 6))));
    expect(pictures).toHaveLength(1);
    expect(textsOf(pictures[0])).toEqual(
      expect.arrayContaining(upTo(1, count).flatMap((n) => [`${n}d6`, (3.5 * n).toFixed(2)])),
    );
    const places = barsOf(pictures[0], COLOURS.highlight).map(({ x }) => x);
    const step = (places.at(-1)! - places[0]) / (count - 1);
    places.forEach((x, index) => expect(Math.abs(x - places[0] - index * step)).toBeLessThan(1.5));
  });

  it("get a row each where six curves would lie on each other", () => {
    const [picture] = picturesFor(
      ["a", "b", "c", "d", "e", "f"].map((name, n) => roll(name, dice(10, 6, n))),
    );
    expect(picture.marks.filter(({ kind }) => kind === "line")).toEqual([]);
    expect(new Set(barsOf(picture, COLOURS.highlight).map(({ y }) => y)).size).toBe(6);
  });

  it("with few totals are a grid of their chances", () => {
    const coins = upTo(1, 5).map((n) => roll(`${n} coins`, dice(n, 2, -n)));
    const rowOf = (shown: string[]) =>
      shown.slice(shown.indexOf("3 coins") + 1, shown.indexOf("4 coins"));
    expect(rowOf(texts(coins))).toEqual(["12.5%", "37.5%", "37.5%", "12.5%", "1.50"]);
    expect(rowOf(texts(coins, "at-least"))).toEqual(["100%", "87.5%", "50%", "12.5%", "1.50"]);
  });
});

describe("long titles", () => {
  const padding = "of a fighter who has been at it for a very long time";

  it("give up the words that they share", () => {
    const rolls = ["axe", "bow"].map((name) =>
      roll(`Damage ${padding} ${name} ${padding}`, dice(2, 6)),
    );
    expect(texts(rolls)).toEqual(expect.arrayContaining(["axe", "bow"]));
  });

  it.each([
    ["rolls", (title: string) => roll(title, dice(9, 6))],
    ["chances", (title: string) => chance(title, ratio(1, 2))],
  ])("of %s are never cut until they look alike", (_, make) => {
    const titles = ["A", "B", "C"].flatMap((first) =>
      ["axe", "bow", "cat"].map(
        (name) => `${first} ${padding} ${padding} ${name} ${padding} ${first}`,
      ),
    );
    const labels = texts(titles.map(make)).filter((text) => text.includes("…"));
    expect(new Set(labels).size).toBe(9);
  });
});

it("opens a picture with the report's warning", () => {
  const warnings = ["“hex” changes nothing."];
  const [picture] = picturesFor([roll("d6", dice(1, 6))], "exactly", { notes: warnings, warnings });
  expect(textsOf(picture).slice(0, 2)).toEqual([warnings[0], "d6"]);
  expect(picture.altText).toContain(warnings[0]);
});
