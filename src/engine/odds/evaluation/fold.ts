// The pool algorithm of Icepool (Albert Julius Liu): rather than list the rolls, visit the faces
// in turn and decide how many dice show each. Histories that leave the same state and the same
// dice to place have the same future, so they merge.
//
// This answers any question about any pool. The other files here are quicker ways to the common
// ones (total.ts, keep/, events.ts), or list the rolls for a rule that must see each of them
// (hands.ts, sequences.ts), which expand.ts then calls it with.
import type { Budget } from "../../../common/budget.js";
import { filled } from "../distributions/polynomial.js";
import { LOOKUP_COST, termCost, weightBytes } from "../numbers/costs.js";
import {
  exactAt,
  UNKNOWN,
  WaysByState,
  type Reached,
  type Successors,
} from "../numbers/ways-by-state.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import type { Deal } from "../sources/deck.js";
import { Placements, type Move, type Unplaced } from "../sources/placements.js";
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

/** The different states between two faces, and the ways to each of them by what is unplaced. */
interface Layer<State> {
  readonly states: readonly State[];
  readonly ways: ReadonlyMap<Unplaced, WaysByState>;
}

const STATE_BYTES = 200;
const TABLE_BYTES = 250;

/** Visits every face from high to low. Returns each final state with its ways to be rolled. */
export function foldPools<State>(
  pools: readonly (Pool | Deal)[],
  fold: Fold<State>,
  budget: Budget,
): [State, bigint][] {
  const placements = new Placements(pools, budget);
  const starts = new Map<Unplaced, WaysByState>();
  for (const [unplaced, weight] of placements.starts) starts.set(unplaced, WaysByState.of(weight));
  let layer: Layer<State> = { states: [fold.start], ways: starts };
  for (const face of placements.faces.toReversed()) {
    layer = new FaceVisit(fold, placements, budget).advance(layer, face);
  }
  const ends = layer.ways.get(placements.done)!.listed();
  return ends.states.map((state, at) => [layer.states[state]!, exactAt(ends, at)]);
}

/** Takes a layer through one face. */
class FaceVisit<State> {
  private readonly states: State[] = [];
  private readonly ways = new Map<Unplaced, WaysByState>();
  private readonly waysById: (WaysByState | undefined)[] = [];
  private readonly positions = new Map<unknown, number>();
  private readonly memory: WorkingMemory;
  private readonly fold: Fold<State>;
  private readonly placements: Placements;
  private readonly budget: Budget;

  constructor(fold: Fold<State>, placements: Placements, budget: Budget) {
    this.fold = fold;
    this.placements = placements;
    this.budget = budget;
    this.memory = new WorkingMemory(PLACING, budget);
  }

  advance(layer: Layer<State>, face: number): Layer<State> {
    const { placements, budget } = this;
    const byCounts: (Successors | undefined)[] = [];
    const successorsFor = (countsCode: number): Successors =>
      (byCounts[countsCode] ??= this.successorsOf(layer.states, face, countsCode));
    for (const [unplaced, before] of layer.ways) {
      const sources = before.listed();
      const moves = placements.movesAt(face, unplaced);
      budget.spend(4 * LOOKUP_COST + moves.length * (5 + sources.states.length / 2), PLACING);
      for (const move of moves) this.follow(move, sources, successorsFor(move.countsCode));
    }
    return { states: this.states, ways: this.ways };
  }

  private follow({ next, ways }: Move, sources: Reached, successors: Successors): void {
    const after = this.waysById[next.id] ?? this.arriveAt(next);
    const { length, longTerms, longSums } = after;
    after.addMoved(sources, successors, ways);
    if (after.length > length) this.charge(12 * (after.length - length));
    if (after.longTerms === longTerms) return;
    const { bits } = this.placements;
    this.budget.spend((after.longTerms - longTerms) * (2 + termCost(bits / 2, bits / 4)), PLACING);
    this.memory.grow(2 * weightBytes(after.longSums - longSums, bits));
  }

  private arriveAt(unplaced: Unplaced): WaysByState {
    this.charge(TABLE_BYTES);
    const ways = (this.waysById[unplaced.id] = new WaysByState());
    this.ways.set(unplaced, ways);
    return ways;
  }

  private successorsOf(states: readonly State[], face: number, countsCode: number): Successors {
    this.charge(TABLE_BYTES + 8 * states.length);
    const counts = this.placements.countsOf(countsCode);
    return {
      known: filled(states.length, UNKNOWN),
      find: (state) => this.positionOf(this.fold.step(states[state]!, face, counts)),
    };
  }

  private positionOf(state: State): number {
    this.budget.spend(2 * LOOKUP_COST, PLACING);
    const key = this.fold.keyOf(state);
    let position = this.positions.get(key);
    if (position === undefined) {
      this.positions.set(key, (position = this.states.push(state) - 1));
      this.fold.onNewState?.(state);
      this.charge(STATE_BYTES + (typeof key === "string" ? 8 * key.length : 0));
    }
    return position;
  }

  private charge(bytes: number): void {
    this.budget.spend(bytes / 12, PLACING);
    this.memory.grow(bytes);
  }
}
