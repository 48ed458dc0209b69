// Redraws docs/images/ from real inputs, through the same path as a reply in chat.
import fs from "node:fs";
import path from "node:path";
import { DEFAULT_LIMITS } from "../src/common/limits.js";
import type { ChartView } from "../src/render/reply.js";
import { respond } from "../src/render/respond.js";

interface Exhibit {
  readonly source: string;
  readonly followUps?: readonly string[];
  readonly view?: ChartView;
}

const FOLDER = path.join(import.meta.dirname, "../docs/images");

const MOVE = `
results = scale().step("Miss", ..6).step("Weak hit", 7..9).step("Strong hit", 10..)
`;

const EXHIBITS: Readonly<Record<string, Exhibit>> = {
  words: { source: "+7 to hit, AC 15, 2d6+4 damage, 2 attacks" },
  rivals: { source: "+7 to hit, 2d6+4, 2 attacks, AC 12 to 20, with and without gwm" },
  sweep: { source: "2d20kh1+7 >= 12..22" },
  "two-ranges": { source: "(1..8)d10>=7 >= 1..3" },
  shaded: { source: "(3..12)d10>=7 >= 1..7" },
  stacked: { source: "blades dice=1..6" },
  cards: { source: "draw 7 from 60 with 24 lands" },
  pools: { source: 'loop N over {1..8} { output [count {7..10} in Nd10] named "[N]d10" }' },
  ridges: {
    source: `output("Ways to roll an ability score", {
    "3d6": 3d6,
    "4d6, best 3": keep_highest(4, 6, 3),
    "5d6, best 3": keep_highest(5, 6, 3),
    "2d6+6": 2d6 + 6,
    "4d4+2": 4d4 + 2,
    "3d4+6": 3d4 + 6,
})`,
  },
  warning: { source: "d20+5 hex" },
  "4d6kh3": { source: "4d6kh3" },
  "at-least": { source: "4d6kh3", view: "at-least" },
  "at-most": { source: "4d6kh3", view: "at-most" },
  chance: { source: "2d20kh1+5 >= 15" },
  versus: { source: "2d6 vs 1d12" },
  comparison: {
    source:
      'output("Fireball by spell level", {f"Level {n}": dice_pool(n + 5, 6) for n in range(3, 10)})',
    view: "at-least",
  },
  outcomes: { source: `${MOVE}output("A move at +1", bucket(2d6 + 1, results))` },
  grid: {
    source: `${MOVE}
for bonus in range(3):
    output(f"A move at +{bonus}", bucket(2d6 + bonus, results))`,
  },
  override: {
    source: `ac = 15
output("Hit", (d(20) + 5).p_ge(ac))
output("Hit with advantage", (keep_highest(2, 20, 1) + 5).p_ge(ac))`,
    followUps: ["ac = 18"],
  },
  panels: {
    source: `damage = 2d6 + 4
output("Greatsword", damage)
output("Drops a goblin (7 hit points)", damage.p_ge(7))
output("Drops an orc (15 hit points)", damage.p_ge(15))
output("Critical hit", 4d6 + 4)`,
  },
  curve: { source: "1000d6" },
  explosion: { source: "3d6!" },
  estimate: { source: "200d20!kh100" },
  negative: { source: "4dF-1" },
  scattered: { source: "d{1,2,1000000}" },
  constant: { source: "3d1" },
  table: {
    source:
      'output("Meeting a target on 8d6", prob_table([(f"{n} or more", (8d6).p_ge(n)) for n in range(18, 38, 2)]))',
  },
  scripts: {
    source:
      'output("🎲 Épée à deux mains, двуручный меч, σπαθί: a title that runs on well past the width ' +
      'of the picture, and then past a second line too, until it has to be shortened", 2d6 + 3)',
  },
};

fs.mkdirSync(FOLDER, { recursive: true });
for (const [name, { view = "exactly", ...question }] of Object.entries(EXHIBITS)) {
  const { charts, text } = await respond({ question, view }, DEFAULT_LIMITS);
  const [chart, ...others] = charts;
  if (!chart || others.length > 0) throw new Error(`${name} is not one chart: ${text[0]?.text}`);
  fs.writeFileSync(path.join(FOLDER, `${name}.png`), chart.data);
  console.log(`${name}.png: ${Math.round(chart.data.length / 1000)} kB`);
}
