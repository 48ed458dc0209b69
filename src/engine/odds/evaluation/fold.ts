// The pool algorithm of Icepool (Albert Julius Liu): rather than list the rolls, visit the faces
// in turn and decide how many dice show each. Histories that leave the same state and the same
// dice to place have the same future, so they merge.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, termCost, weightBytes } from "../numbers/costs.js";
import { Placements } from "../sources/placements.js";
import type { Pool } from "../sources/pool.js";

export interface Fold<State> {
  readonly start: State;
  /** Called once for each distinct state, face and counts; `counts` has one for each pool. */
  step(state: State, face: number, counts: readonly number[]): State;
  /** Equal for states that may merge. */
  keyOf(state: State): unknown;
  /** Told of each state that merged with no earlier one at its face, and so stays in memory. */
  onNewState?(state: State): void;
}

/** A state and the ways to reach it. Both arrays are sparse. */
interface Node<State> {
  readonly state: State;
  /** By the code of the dice that are still unplaced. */
  readonly ways: (bigint | undefined)[];
  /** By the code of the counts at the next face. */
  readonly successors: (Node<State> | undefined)[];
}

/** The nodes between two faces, by the code of the dice that they can have unplaced. */
type Layer<State> = Map<number, Node<State>[]>;

const WHAT = "Going through this pool face by face";
const NODE_BYTES = 300;
/** V8 stores a sparse array's gaps up to this length, and uses a dictionary past it. */
const STORED_GAP = 1024;

/** Visits every face from high to low. Returns each final state with its ways to be rolled. */
export function foldPools<State>(
  pools: readonly Pool[],
  fold: Fold<State>,
  budget: Budget,
): [State, bigint][] {
  const placements = new Placements(pools, WHAT, budget);
  const start: Node<State> = { state: fold.start, ways: [], successors: [] };
  start.ways[placements.allDice] = 1n;
  let layer: Layer<State> = new Map([[placements.allDice, [start]]]);
  for (const face of placements.faces.toReversed()) {
    layer = advance(layer, face, placements, fold, budget);
  }
  return layer.get(0)!.map(({ state, ways }) => [state, ways[0]!]);
}

function advance<State>(
  layer: Layer<State>,
  face: number,
  placements: Placements,
  fold: Fold<State>,
  budget: Budget,
): Layer<State> {
  const next: Layer<State> = new Map();
  const byKey = new Map<unknown, Node<State>>();
  const moveCost = 3 + termCost(placements.bits / 2, placements.bits / 4);
  const nodeBytes = NODE_BYTES + 16 * Math.min(placements.allDice, STORED_GAP);
  const entryBytes = 2 * weightBytes(1, placements.bits);
  let [bytes, charged] = [0, 0];

  const nodeFor = (state: State): Node<State> => {
    const key = fold.keyOf(state);
    let node = byKey.get(key);
    if (node === undefined) {
      node = { state, ways: [], successors: [] };
      byKey.set(key, node);
      fold.onNewState?.(state);
      bytes += nodeBytes + (typeof key === "string" ? 8 * key.length : 0);
      budget.spend(nodeBytes / 16, WHAT);
    }
    return node;
  };

  for (const [unplaced, nodes] of layer) {
    for (const move of placements.movesAt(face, unplaced)) {
      budget.spend(LOOKUP_COST + nodes.length * moveCost, WHAT);
      const left = unplaced - move.placed;
      const arrivals = next.get(left) ?? [];
      next.set(left, arrivals);
      for (const node of nodes) {
        let successor = node.successors[move.countsCode];
        if (successor === undefined) {
          budget.spend(2 * LOOKUP_COST, WHAT);
          successor = nodeFor(fold.step(node.state, face, move.counts));
          node.successors[move.countsCode] = successor;
        }
        const ways = node.ways[unplaced]! * move.ways;
        const earlier = successor.ways[left];
        successor.ways[left] = earlier === undefined ? ways : earlier + ways;
        if (earlier !== undefined) continue;
        arrivals.push(successor);
        bytes += entryBytes;
        // The whole layer is charged again as it grows, since no census can see it.
        if (bytes > 1.25 * charged) budget.allocate((charged = bytes), WHAT);
      }
    }
  }
  // Otherwise the first node would keep every later layer alive.
  for (const nodes of layer.values()) for (const node of nodes) node.successors.length = 0;
  return next;
}
