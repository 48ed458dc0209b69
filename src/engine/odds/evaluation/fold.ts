// The pool algorithm of Icepool (Albert Julius Liu): rather than list the rolls, visit the faces
// in turn and decide how many dice show each. Histories that leave the same state and the same
// dice to place have the same future, so they merge.
//
// This answers any question about any pool. The other files here are quicker ways to the common
// ones (total.ts, keep/, events.ts), or list the rolls for a rule that must see each of them
// (hands.ts, sequences.ts), which expand.ts then calls it with.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, termCost, weightBytes } from "../numbers/costs.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import type { Deal } from "../sources/deck.js";
import { Placements, type Unplaced } from "../sources/placements.js";
import type { Pool } from "../sources/pool.js";
import { PLACING } from "../sources/source.js";

export interface Fold<State> {
  readonly start: State;
  /** Called once for each distinct state, face and counts: one for each pool or dealt hand. */
  step(state: State, face: number, counts: readonly number[]): State;
  /** Equal for states that may merge. */
  keyOf(state: State): unknown;
  /** Told of each state that merged with no earlier one at its face, and so stays in memory. */
  onNewState?(state: State): void;
}

/** A state and the ways to reach it. Both arrays are sparse. */
interface Node<State> {
  readonly state: State;
  /** By the id of what is still unplaced. */
  readonly ways: (bigint | undefined)[];
  /** By the code of the counts at the next face. */
  readonly successors: (Node<State> | undefined)[];
}

/** The nodes between two faces, by what they can have unplaced. */
type Layer<State> = Map<Unplaced, Node<State>[]>;

const NODE_BYTES = 300;
/** V8 stores a sparse array's gaps up to this length, and uses a dictionary past it. */
const STORED_GAP = 1024;

/** Visits every face from high to low. Returns each final state with its ways to be rolled. */
export function foldPools<State>(
  pools: readonly (Pool | Deal)[],
  fold: Fold<State>,
  budget: Budget,
): [State, bigint][] {
  const placements = new Placements(pools, budget);
  const start: Node<State> = { state: fold.start, ways: [], successors: [] };
  let layer: Layer<State> = new Map();
  for (const [unplaced, weight] of placements.starts) {
    start.ways[unplaced.id] = weight;
    layer.set(unplaced, [start]);
  }
  for (const face of placements.faces.toReversed()) {
    layer = advance(layer, face, placements, fold, budget);
  }
  const { done } = placements;
  return layer.get(done)!.map(({ state, ways }) => [state, ways[done.id]!]);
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
  const entryBytes = 2 * weightBytes(1, placements.bits);
  const memory = new WorkingMemory(PLACING, budget);

  const nodeFor = (state: State): Node<State> => {
    const key = fold.keyOf(state);
    let node = byKey.get(key);
    if (node === undefined) {
      node = { state, ways: [], successors: [] };
      byKey.set(key, node);
      fold.onNewState?.(state);
      const bytes = NODE_BYTES + 16 * Math.min(placements.states, STORED_GAP);
      memory.grow(bytes + (typeof key === "string" ? 8 * key.length : 0));
      budget.spend(bytes / 16, PLACING);
    }
    return node;
  };

  for (const [unplaced, nodes] of layer) {
    for (const move of placements.movesAt(face, unplaced)) {
      budget.spend(LOOKUP_COST + nodes.length * moveCost, PLACING);
      const [from, to] = [unplaced.id, move.next.id];
      let arrivals = next.get(move.next);
      if (arrivals === undefined) next.set(move.next, (arrivals = []));
      for (const node of nodes) {
        let successor = node.successors[move.countsCode];
        if (successor === undefined) {
          budget.spend(2 * LOOKUP_COST, PLACING);
          successor = nodeFor(fold.step(node.state, face, move.counts));
          node.successors[move.countsCode] = successor;
        }
        const ways = node.ways[from]! * move.ways;
        const earlier = successor.ways[to];
        successor.ways[to] = earlier === undefined ? ways : earlier + ways;
        if (earlier !== undefined) continue;
        arrivals.push(successor);
        memory.grow(entryBytes);
      }
    }
  }
  // Otherwise the first node would keep every later layer alive.
  for (const nodes of layer.values()) for (const node of nodes) node.successors.length = 0;
  return next;
}
