// A kill costs a new sandbox and cannot say what was too large, so the budget must come first.
// Each group shares a sandbox, as requests do, with the default work limit and 512 MB.
import { expect, test } from "vitest";
import { hoarding } from "../../support/costly-scripts.js";
import { words } from "../support.js";
import { startPool } from "./support.js";

const COSTLY = {
  scripts: [
    "output(dice_pool(10000, 1000000).sum())",
    "output(pool_map(30d30, lambda hand: hand[0]))",
    "output(d(1000000) * d(1000000))",
    'text = "x"\nfor n in range(100):\n  text += text\noutput(text, 1)',
    'items = [1]\nfor n in range(100):\n  items += items\noutput("n", len(items))',
    hoarding(),
    `${"(".repeat(20_000)}d6${")".repeat(20_000)}`,
    "def deeper(n):\n  return deeper(n + 1)\noutput(deeper(0))",
    'print("\\n" * 30000000)',
    'for n in range(100000000):\n  roll = notation("2d6")\noutput(roll)',
  ],
  words: [
    "+7 to hit, AC 15, 1000d100 damage, 1000 attacks",
    "drop 100000 hp in 1000 rounds: +7 to hit, 100d100+4 damage, 20 attacks, AC 14",
    "save for half, 10000d1000 lightning, DC 17, +5 to save",
  ],
  sweeps: [
    "(501..1000)d100",
    ["n = 1\nfor a in range(500):\n  output(str(a), d(n + a))", "n = 1..500"],
    [`n = 1\n${"x = [1, 2, 3, 4, 5, 6]\n".repeat(2500)}output(d(n))`, "n = 1..500"],
  ],
  decks: [
    "output(deck_of(list(range(10000))).draw(5000))",
    "output(deck_of(list(range(5000))).draw_until(0))",
    "output(pool_map(deck_of(list(range(52))).deal([13, 13]), lambda a, b: a[0], sorted=True))",
    "hands = deck_of(list(range(60))).deal([15, 15, 15])\n" +
      "output(pool_fold(hands, 0, lambda s, card, a, b, c: s * 4 + a + 2 * b + 3 * c))",
  ],
  processes: [
    "output(repeat_until(0, lambda s, r: s + r, lambda s: s < 0, rolls=d6))",
    "output(repeat_until((), lambda s, r: s + (r,), lambda s: False, rolls=d2))",
    "walk = repeat_until(1, lambda s, r: (s * 7 + r * r) % 3001, lambda s: s == 0, rolls=d100)\n" +
      "output(walk.mean_steps())",
  ],
  "AnyDice programs": [
    "X: 0\nloop A over {1..100000} { loop B over {1..100000} { X: X + 1 } }\noutput X",
    "S: {1}\nloop A over {1..100} { S: {S, S} }\noutput #S",
    "loop A over {1..100000} { output A d 20 }",
    "function: f A:n B:n C:n { result: A * B + C }\noutput [f (d1000) (d1000) (d1000)]",
    "output [highest 500 of 1000d100]",
  ],
};

test.each(Object.entries(COSTLY))(
  "the budget refuses costly %s",
  { timeout: 180_000 },
  async (_, questions) => {
    const run = await startPool();
    for (const question of questions) {
      const { kind, reply } = await run(question);
      const start = String(question).slice(0, 60);
      expect([start, kind, reply?.kind]).toEqual([start, "reply", "refusal"]);
      expect(words(reply)).toContain("limit");
    }
  },
);
