// Calls that are made in a batch must give what they give one by one: results, notes and refusals.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate, toJson } from "../../../../../src/index.js";
import {
  expectSameAsPlain,
  expectSameOutcome,
  plain,
  quick,
  workOf,
} from "../../../../support/plain-twin.js";

const pick = fc.constantFrom;

/** Fills each letter after a $ in a template with code of that kind. */
function templates(tie: (kind: string) => fc.Arbitrary<unknown>, ...texts: string[]) {
  return fc.oneof(
    ...texts.map((text) => {
      const holes = Array.from(text.matchAll(/\$(\w)/g), ([, kind]) => tie(kind!));
      return fc
        .tuple(...holes)
        .map((codes) => text.replaceAll(/\$\w/g, () => String(codes.shift())));
    }),
  );
}

/** An integer (i), a bool (b), a list of integers (l), a name (n), and statements (s, t). */
const code = fc.letrec<Record<string, string>>((tie) => {
  const either = (leaves: string[], ...nested: string[]) =>
    fc.oneof({ maxDepth: 3, depthIdentifier: "code" }, pick(...leaves), {
      weight: 2,
      arbitrary: templates(tie, ...nested),
    });
  return {
    i: either(
      ["a", "b", "x", "hand[0]", "hand[-1]", "2", "-1", "0"],
      "($i + $i)",
      "($i - $i)",
      "($i * $i)",
      "($i // 2)",
      "($i % 3)",
      "(-$i)",
      "(~$i)",
      "(7 // ($i * 2 + 1))",
      "($i & $i)",
      "($i // (abs($i) + 1))",
      "($i % (abs($i) + 1))",
      "($i % -3)",
      "2 ** abs($i % 4)",
      "(($i * 20000 * 30000) % 7)",
      "min($i, $i)",
      "max($i, $i, $i)",
      "max($l + [$i])",
      "min($l, default=9)",
      "abs($i)",
      "sum($l)",
      "len($l)",
      "$l.count($i)",
      "int($b)",
      "sum([$b, $b])",
      "($i if $b else $i)",
      "($i or $i)",
      "hand[$i % len(hand)]",
      "tally[$i % 4]",
      "TABLE.get($i, 5)",
      "len($n)",
      "PAIRS[$i % 2][$i % 2]",
      "len(set($l))",
      "len([f for f in $l if f > $i])",
      "sum([f * $i for f in $l if $b if f != 2])",
      "sum([$b for f in hand if f < $i for g in kept])",
      "max(hand, key=lambda f: (f * $i) % 4)",
      "(hand + [a]).index(a)",
      "helper($i)",
      "round($i / 2)",
      "{1: $i, 2: $i}[1 + $i % 2]",
      "min(hand, key=abs)",
      "max(hand, key=hand.count)",
      "[$n, $n].count($n)",
    ),
    b: either(
      ["flag", "a < b", "x == 2"],
      "($i < $i)",
      "($i >= $i)",
      "($i == $i)",
      "($i != $i)",
      "(not $i)",
      "($b and $b)",
      "($b or $b)",
      "($i in $l)",
      "($i not in TABLE)",
      "($i in 2..3)",
      "($i in range($i))",
      "($l == $l)",
      "(($i, $i) < ($i, $i))",
      "($n == $n)",
      "($n < $n)",
      "($b == $b)",
      "any($l)",
      "all([$b, $b])",
      "bool($l)",
      '($n in ("x", "yy"))',
      "(($i, 2) in PAIRS)",
      '(type($i) == "int")',
    ),
    l: either(
      ["hand", "kept", "tally", "[a, b]"],
      "sorted($l)",
      "sorted($l, reverse=$b)",
      "reversed($l)",
      "$l[1:]",
      "$l[:$i]",
      "($l + $l)",
      "[f + $i for f in $l]",
      "[f for f in $l if f > $i]",
      "([$i] * ($i % 3))",
      "[p - q for p, q in zip($l, $l)]",
      "[p * q for p, q in enumerate($l)]",
      "list(range($i % 4))",
      "sorted($l, key=lambda f: -f % 3)",
      "list(PAIRS[$i % 2])",
      "list({0: $i, 1: $i}.values())",
    ),
    n: either(
      ['"x"', "NAMES[a % 3]"],
      "NAMES[$i % 3]",
      "($n if $b else $n)",
      "str($i)",
      'f"n{$i}"',
    ),
    t: templates(
      tie,
      "x += $i",
      "a, flag = $i, $b",
      "x = $i; kept.append(x)",
      "kept += [$i]",
      "kept = $l[:]",
      "tally[1] = $i",
      "x = len(str(kept))",
      "grow(kept, $i)",
      "x = roll_map(d2, lambda c: grow(tally, c)).max()",
      "if $b: x -= $i",
      "return $i",
      "pass",
    ),
    s: templates(
      tie,
      "x = $i",
      "x += $i",
      "flag = $b",
      "kept.append($i)",
      "kept += $l[:2]",
      "kept = $l[:]",
      "tally[$i % 4] += $i",
      "tally[$i % 4] = $i",
      "a, b = PAIRS[$i % 2]",
      "a, b = b, $i",
      "if $b: x = $i",
      "if $b: return $i",
      "if kept: kept.pop()",
      "kept.insert($i, $i)",
      "if $i in kept: kept.remove(kept[-1])",
      "for f in $l[:]: x += f * $i",
      "for f in hand:\n        if $b: break\n        x -= f",
      "seen = {}\n    for f in hand: seen[f] = seen.get(f, 0) + $i\n    x = max(seen.values())",
      "if $b:\n        $t\n    elif $b:\n        $t\n    else:\n        $t",
      "for f in hand:\n        if $b:\n            $t\n        elif f > $i:\n            $t",
      "if $b: y = $i\n    if $b: x = y",
      "x, flag = ($i, $b) if $b else ($i, $b)",
      "other = kept; other.append($i)",
      "rows = [[a], [b]]; rows[$i % 2].append($i); x = sum(rows[0])",
    ),
  };
});

/** Lines that have an effect, or fail, in only some of the calls. */
const TROUBLE = [
  "if a == 3 and b == 2: print(x)",
  "if a > b: CALLS[0] += 1",
  "x += CALLS[0] % 2",
  "x = 6 // (a - b - 2)",
  "x = hand[a]",
  'if b == 3: fail("no", a)',
  "if a == 2: flag = flag == 1",
  "if b == 1: d(a % 3 + 2)",
  "x = d(a % 3 + 2).max()",
  "if a == 4: return [x]",
];

const RESULTS = [
  "x",
  "x + len(kept) + sum(tally)",
  "flag",
  "x + dice_pool(len(kept) % 3, 2).sum()",
  "d(2 + x % 2) if flag else x",
  "NAMES[x % 3]",
  "(NAMES[x % 3], flag)",
  "d4 > x",
  "roll_map(d2, lambda c: c * x)",
];

const USES = [
  "pool_map(5d4, lambda h: rule(h[1], h[3], h), sorted=True)",
  "pool_map([3d3, dice_pool(2, d4 - 2)], lambda h, g: rule(g[0], g[1], h))",
  "pool_map(deck_of([1, 2, 3, 4] * 3).deal([3, 1]), lambda h, g: rule(g[0], h[1], h), sorted=True)",
  "pool_map(dice_pool(2, 3) + dice_pool(2, 6) + dice_pool(1, 4), lambda h: rule(h[0], h[3], h), sorted=True)",
  "pool_map(dice_pool(3, 4) + dice_pool(2, d3 * 2), lambda h: rule(h[1], h[2], h), sorted=True)",
  "pool_map(4d5.reroll_lowest(2), lambda h: rule(h[0], h[1], h), sorted=True)",
  "roll_map([d6, 2d3, d4], lambda p, q, r: rule(p, q - 3, [r, p]))",
  "roll_map([dice_pool(30, 3).sum(), d4], lambda p, q: rule(p % 7, q, [p - 60, q]))",
];

function scriptOf(lines: readonly string[], result: string, use: string): string {
  return `TABLE, PAIRS, NAMES, CALLS = {1: 3, 2: -2, 4: 0}, [(1, 2), (3, 0)], ["x", "yy", "zzz"], [0]
def helper(n):
    return n * 2 if n < 3 else helper(n % 3)
def grow(items, n):
    items.append(n)
    return n
def rule(a, b, hand):
    x, flag, kept, tally = a + len(ballast[:0]), b > 1, hand[:1], [0] * 4
    ${[...lines, `return ${result}`].join("\n    ")}
output(${use})
output(CALLS[0])`;
}

const lines = fc.array(code.s!, { minLength: 1, maxLength: 4 });

describe("a batch gives what calls one by one give", () => {
  it("for any mixture of the language's parts", () => {
    const answered: boolean[] = [];
    const property = fc.property(lines, pick(...RESULTS), pick(...USES), (body, result, use) => {
      answered.push(expectSameOutcome(scriptOf(body, result, use)));
    });
    fc.assert(property);
    expect(answered.filter(Boolean).length).toBeGreaterThan(answered.length * 0.8);
  });

  it("where some calls have an effect or fail", () => {
    const troubles = fc.array(pick(...TROUBLE), { minLength: 1, maxLength: 2 });
    const property = fc.property(code.s!, troubles, pick(...USES), (line, trouble, use) => {
      expectSameOutcome(scriptOf([line, ...trouble], "x", use));
    });
    fc.assert(property);
  });

  it("in folds and processes", () => {
    const uses = pick(
      "pool_fold([4d4, 3d3], 0, lambda s, face, n, m: rule(s + n, m, [face, n]) % 5)",
      "pool_fold([4d4, 3d4], 0, lambda s, _, n, m: rule(s, m, [n, m]) % 5)",
      "pool_fold(7d4, (0, False), lambda s, face, n: (rule(s[0], n, [face]) % 9, s[1] or n > 2))",
      'pool_fold(7d3, ("x", 0), lambda s, _, n: (NAMES[rule(len(s[0]), n, [s[1]]) % 3], n))',
      "pool_fold(6d4, (), lambda s, face, n: (s + (rule(len(s), n, [face]) % 3,))[-2:])",
      "repeat_until(0, lambda s, p, q: s + 1 + rule(s, p, [q]) % 3, lambda s: s > 5, rolls=[d8, d6])",
    );
    const line = fc.oneof({ weight: 4, arbitrary: code.s! }, pick(...TROUBLE));
    const property = fc.property(fc.array(line, { maxLength: 3 }), uses, (body, use) => {
      expectSameOutcome(scriptOf(body, "x", use));
    });
    fc.assert(property);
  });

  it.each([
    [
      "more calls than one batch holds",
      "roll_map([d100, d100], lambda p, q: max(p, q) - min(p, 50) + len(ballast[:0]))",
    ],
    [
      "a failure to batch in a later batch only",
      "roll_map([d100, d100], lambda p, q: print(q) or 0 if p == 77 and q < 3 else p - q + len(ballast[:0]))",
    ],
    [
      "more columns than the scratch space holds",
      "roll_map([d60, d60], lambda p, q: sum([max(p - n, q) for n in range(300)]) + len(ballast[:0]))",
    ],
    [
      "integers near the limit of a cell",
      "roll_map([d20, d4], lambda p, q: (p + 1073741810) + (q - 1073741823) * q + len(ballast[:0]))",
    ],
    [
      "tuples too wide for one key",
      "roll_map(roll_map([d20, d6], lambda p, q: (p * 50000000, q * 100000000, p * q + len(ballast[:0]))), sum)",
    ],
    [
      "faces beyond a cell",
      "pool_map(dice_pool(4, d6 * 10 ** 10), lambda h: sum(h) + len(ballast[:0]), sorted=True)",
    ],
    [
      "hands with too many ways for a double",
      "pool_map(40d3, lambda h: h.count(1) - h.count(3) + len(ballast[:0]), sorted=True)",
    ],
    [
      "cards with names",
      `pool_map(deck_of({"A": 4, "B": 3, "C": 5, "D": 2}).draw(6), lambda h: h.count("A") + int(h[0] == h[2]) + int("D" in h) + h.count("Z") + len(ballast[:0]), sorted=True)`,
    ],
    [
      "dice of tuples",
      "pool_map(dice_pool(4, die_faces([(1, 0), (0, 2), (1, 1)])), lambda h: sum([p * q for p, q in h]) + h[0][1] + len(ballast[:0]))",
    ],
    [
      "a batch inside a batch",
      "roll_map([d8, d8], lambda p, q: p + roll_map([d8, d6], lambda r, s: r * s % 5 + len(ballast[:0])) * q)",
    ],
  ])("with %s", (_, roll) => expectSameAsPlain(`output(${roll})`));
});

it("makes no batch once a call has brought a new list within the function's reach", () => {
  expectSameAsPlain(`logs = []
def step(state, face, n, m):
    if face == 6 and n + m == 0: logs.append([])
    if logs and face == 4: logs[-1].append(0)
    return state + n * m + len(ballast[:0])
output(pool_fold([d6, 7d8], 0, step))
output(len(logs[-1]))`);
});

it.each([
  "pool_map(8d6, lambda h: max([h.count(f) for f in range(1, 7)]) + len(ballast[:0]), sorted=True)",
  "pool_map(8d6, lambda h: sum([f for f in h if f > 3]) + dice_pool(h.count(1), 6) + len(ballast[:0]), sorted=True)",
  "roll_map([d20, d20, d12], lambda p, q, r: (r if p > q else 0) + len(ballast[:0]))",
  "pool_fold([9d6, 9d6], 0, lambda s, face, n, m: max(s, (n - m) * face) + len(ballast[:0]))",
])("takes under half the work of %s", (roll) => {
  expect(workOf(quick(`output(${roll})`))).toBeLessThan(workOf(plain(`output(${roll})`)) / 2);
});

// With little memory, a fold takes its rows a few at a time and keeps its sums in maps.
it.each([
  "pool_fold([7d4, 7d4], (0, 0, 0), lambda s, face, n, m: (s[0] + n, s[1] + m, s[2] + (n - m) * face))",
  "pool_fold([5d3, 5d3, 5d3], (0, 0), lambda s, _, n, m, k: (s[0] + n, s[1] + min(n, m, k)))",
  "pool_fold(dice_pool(120, 3), (0, 0), lambda s, face, n: (max(s[0], n) % 3, n % 2))",
])("gives the same with little memory for %s", (fold) => {
  const script = `output(roll_map(${fold}, lambda s: 1000 * s[0] + s[-1]))`;
  const cramped = evaluate(script, { limits: { memoryBytes: 2 ** 21 } });
  expect(toJson(cramped)).toEqual(toJson(evaluate(script)));
});

it("sees what a function that is chosen by a call has captured", () => {
  expectSameAsPlain(`def rule(a, b):
    x = len(ballast[:0])
    chosen = [lambda c: int(hasattr(x, "upper")), lambda c: 2][int(a == 1)]
    x = ["p", "q"][b % 2]
    return roll_map(d2, chosen)
output(roll_map([d8, d8], rule))`);
});

it.each([2, 3])(
  "gives each state of a fold from face %i its own function, and its own list",
  (top) => {
    expectSameAsPlain(`def step(state, face, n, m):
    if face == 3 and ${top} == 2: return 0
    if face == ${top}:
        log = ballast[:0]
        return lambda: log
    if face == 2: return state
    for _ in range(n % 2 + 1): state().append(0)
    return len(state())
output(pool_fold([7d3, 7d3], 0, step))`);
  },
);

it.each(["(a * 300 + b) // 7 % 10", "(a * 300 + b) ^ (a * b) ^ a * a", "len(str(a * 300 + b))"])(
  "takes hardly more work than plain calls for %s, which differs in every call",
  (result) => {
    const script = `output(roll_map([d300, d300], lambda a, b: (${result}) % 9 + len(ballast[:0])))`;
    expect(workOf(quick(script))).toBeLessThan(1.2 * workOf(plain(script)));
  },
);
