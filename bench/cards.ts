// Questions about cards and fights that have a target of their own.
import { evaluate } from "../dist/index.js";
import { bestOf, figure, printTable } from "./measure.js";
import { duel } from "./workloads.js";

const BRIDGE = `cards = deck_of({"A": 4, "K": 4, "Q": 4, "J": 4, "low": 36})
output(cards.draw(26).score({"A": 4, "K": 3, "Q": 2, "J": 1}))`;

const STRAIGHT = `def extend(state, rank, count):
    run, has_ace = state
    return (5 if run == 5 else run + 1 if count else 0, has_ace or (rank == 14 and count > 0))

end = pool_fold(deck_of(list(range(2, 15)) * 4).draw(7), (0, False), extend)
output(roll_map(end, lambda state: state[0] + state[1] >= 5).pmf(1))`;

/** Each runs under the default limits, so one that outgrows the budget fails here. */
const QUESTIONS: readonly [name: string, source: string, target: string][] = [
  ["A bridge partnership's points", BRIDGE, "under 20 ms"],
  ["A straight in seven cards", STRAIGHT, "under 20 ms"],
  ["A duel of 44 against 59 hit points", duel(44, 59), "within the budget"],
];

export async function cards(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, source, target] of QUESTIONS) {
    rows.push([name, figure(await bestOf(5, () => evaluate(source))), target]);
  }
  printTable("Cards and fights", ["Question", "ms", "Target"], rows);
}
