// The pool algorithm of Icepool (Albert Julius Liu): rather than list the rolls, visit the faces
// in turn and decide how many dice show each. Histories that leave the same state and the same
// dice to place have the same future, so they merge.
//
// This answers any question about any pool. The other files here are quicker ways to the common
// ones (total.ts, keep/, events.ts), or list the rolls for a rule that must see each of them
// (hands.ts, sequences.ts), one at a time (expand.ts) or all at once (hand-table.ts).
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, termCost, weightBytes } from "../numbers/costs.js";
import { WaysMaps } from "../numbers/ways-maps.js";
import { SparseWays, WaysTable, type WaysSums } from "../numbers/ways-table.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import type { Deal } from "../sources/deck.js";
import { Placements, type Move, type Unplaced } from "../sources/placements.js";
import type { Pool } from "../sources/pool.js";
import { PLACING } from "../sources/source.js";
import { lengthened, StepTable } from "./step-table.js";

interface FoldOf<State> {
  readonly start: State;
  /** Equal for states that may merge. */
  keyOf(state: State): unknown;
}

export interface Fold<State> extends FoldOf<State> {
  /** Called once for each distinct state, face and counts: one for each pool or dealt hand. */
  step(state: State, face: number, counts: readonly number[]): State;
}

/** A fold that takes many steps of one face together. */
export interface BulkFold<State> extends FoldOf<State> {
  /** For each step, the position in `next` of the state that it leads to. */
  stepAll(steps: Steps<State>, face: number, next: StateList<State>): Int32Array;
}

/** Pairs of a state and counts that can come up at one face. No pair comes twice at a face. */
export interface Steps<State> {
  readonly states: readonly State[];
  /** Each has one count for each pool or dealt hand. */
  readonly counts: readonly (readonly number[])[];
  /** Positions in those two lists. */
  readonly stateOfStep: Int32Array;
  readonly countsOfStep: Int32Array;
}

/** The different states after a face, in the order that they were first met. */
export interface StateList<State> {
  readonly states: readonly State[];
  positionOf(state: State): number;
}

/** Between two faces: the ways to have each list unplaced (a row) in each state (a column). */
interface Layer<State> {
  readonly unplaced: readonly Unplaced[];
  readonly states: readonly State[];
  readonly ways: SparseWays;
}

const STATE_BYTES = 200;
const STEP_BYTES = 24;
const NO_ROW = -1;

/** Visits every face from high to low. Returns each final state with its ways to be rolled. */
export function foldPools<State>(
  pools: readonly (Pool | Deal)[],
  fold: Fold<State>,
  budget: Budget,
): [State, bigint][] {
  const stepAll: BulkFold<State>["stepAll"] = (steps, face, next) =>
    steps.stateOfStep.map((state, step) => {
      const counts = steps.counts[steps.countsOfStep[step]!]!;
      return next.positionOf(fold.step(steps.states[state]!, face, counts));
    });
  return foldInBulk(pools, { ...fold, stepAll }, budget);
}

export function foldInBulk<State>(
  pools: readonly (Pool | Deal)[],
  fold: BulkFold<State>,
  budget: Budget,
): [State, bigint][] {
  const placements = new Placements(pools, budget);
  const { starts } = placements;
  let layer: Layer<State> = {
    unplaced: [...starts.keys()],
    states: [fold.start],
    ways: SparseWays.ofColumn([...starts.values()]),
  };
  const visitor = new FaceVisitor(fold, placements, budget);
  for (const face of placements.faces.toReversed()) layer = visitor.advance(layer, face);
  // Everything is placed by now, so there is one row, and every state is in it.
  return layer.states.map((state, entry) => [state, layer.ways.exactAt(entry)]);
}

/**
 * Takes a layer through one face: it lists the steps, takes them, and then moves the ways. A layer
 * with too many moves or steps to hold at once goes through a few rows at a time.
 */
class FaceVisitor<State> {
  private readonly steps = new StepTable();
  private readonly table = new WaysTable();
  /** The row that each list has in the next layer, by its id. */
  private rows = new Int32Array(0);
  /** What the moves and steps of some rows may take, and so may the table. */
  private readonly mostBytes: number;
  private readonly fold: BulkFold<State>;
  private readonly placements: Placements;
  private readonly budget: Budget;

  constructor(fold: BulkFold<State>, placements: Placements, budget: Budget) {
    this.mostBytes = budget.limits.memoryBytes / 6;
    this.fold = fold;
    this.placements = placements;
    this.budget = budget;
  }

  advance(layer: Layer<State>, face: number): Layer<State> {
    const { steps, fold, placements, budget } = this;
    const memory = new WorkingMemory(PLACING, budget);
    memory.grow(steps.bytes);
    budget.spend(300 + (steps.successors.length + this.rows.length) / 32, PLACING);
    steps.begin(layer.states.length);
    this.rows.fill(NO_ROW);
    const unplaced: Unplaced[] = [];
    const next = new States(fold, memory, budget);
    let sums: WaysSums | undefined;
    for (let first = 0; first < layer.unplaced.length;) {
      const moves = this.listSteps(layer, face, first, unplaced, memory);
      const { stateOfStep, countsOfStep } = steps;
      budget.spend(4 * steps.count, PLACING);
      const listed = { states: layer.states, counts: placements.counts, stateOfStep, countsOfStep };
      steps.setSuccessors(fold.stepAll(listed, face, next));

      const isWhole = moves.length === layer.unplaced.length;
      sums ??=
        (isWhole && this.tableFor(unplaced.length, next.states.length, memory)) || new WaysMaps();
      for (const ofRow of moves) this.moveRow(ofRow, layer.ways, first++, sums, memory);
    }
    return { unplaced, states: next.states, ways: sums!.finish() };
  }

  /** Goes through as many rows from `first` on as fit, and returns the moves of each. */
  private listSteps(
    { unplaced: lists, ways }: Layer<State>,
    face: number,
    first: number,
    unplaced: Unplaced[],
    memory: WorkingMemory,
  ): (readonly Move[])[] {
    const { steps, placements, budget } = this;
    const charge = (bytes: number): void => {
      budget.spend(bytes / 32, PLACING);
      memory.grow(bytes);
    };
    const listed: (readonly Move[])[] = [];
    let bytes = 0;
    for (
      let row = first;
      row < lists.length && bytes + STEP_BYTES * steps.count < this.mostBytes;
      row++
    ) {
      const moves = placements.movesAt(face, lists[row]!);
      const terms = moves.length * (ways.starts[row + 1]! - ways.starts[row]!);
      budget.spend(4 * LOOKUP_COST + 3 * moves.length + terms / 2, PLACING);
      steps.makeRoom(placements.counts.length, terms, charge);
      steps.list(moves, ways, row);
      if (placements.states > this.rows.length) {
        this.rows = lengthened(this.rows, 2 * placements.states, NO_ROW);
      }
      addRows(moves, this.rows, unplaced);
      bytes += placements.moveBytes(moves.length);
      listed.push(moves);
    }
    return listed;
  }

  private tableFor(rows: number, states: number, memory: WorkingMemory): WaysTable | undefined {
    const bytes = (this.placements.bits > 53 ? 24 : 16) * rows * states;
    if (bytes > this.mostBytes) return undefined;
    this.budget.spend((rows * states) / 2, PLACING);
    memory.grow(bytes);
    return this.table.begin(rows, states);
  }

  private moveRow(
    moves: readonly Move[],
    before: SparseWays,
    row: number,
    sums: WaysSums,
    memory: WorkingMemory,
  ): void {
    const { longTerms, longSums } = sums;
    moveWays(moves, before, row, this.steps, this.rows, sums);
    if (sums.longTerms === longTerms) return;
    const { bits } = this.placements;
    this.budget.spend((sums.longTerms - longTerms) * (2 + termCost(bits / 2, bits / 4)), PLACING);
    memory.grow(2 * weightBytes(sums.longSums - longSums, bits));
  }
}

/** Gives a row to each list that these moves leave, unless it has one. */
function addRows(moves: readonly Move[], rows: Int32Array, unplaced: Unplaced[]): void {
  for (let at = 0; at < moves.length; at++) {
    const { next } = moves[at]!;
    if (rows[next.id] === NO_ROW) rows[next.id] = unplaced.push(next) - 1;
  }
}

function moveWays(
  moves: readonly Move[],
  before: SparseWays,
  row: number,
  { successors, width }: StepTable,
  rows: Int32Array,
  after: WaysSums,
): void {
  for (let at = 0; at < moves.length; at++) {
    const { next, countsId, ways } = moves[at]!;
    after.addMoved(rows[next.id]!, before, row, successors, countsId * width, ways);
  }
}

class States<State> implements StateList<State> {
  readonly states: State[] = [];
  private readonly positions = new Map<unknown, number>();
  private readonly fold: FoldOf<State>;
  private readonly memory: WorkingMemory;
  private readonly budget: Budget;

  constructor(fold: FoldOf<State>, memory: WorkingMemory, budget: Budget) {
    this.fold = fold;
    this.memory = memory;
    this.budget = budget;
  }

  positionOf(state: State): number {
    this.budget.spend(2 * LOOKUP_COST, PLACING);
    const key = this.fold.keyOf(state);
    let position = this.positions.get(key);
    if (position === undefined) {
      this.positions.set(key, (position = this.states.push(state) - 1));
      const bytes = STATE_BYTES + (typeof key === "string" ? 8 * key.length : 0);
      this.budget.spend(bytes / 12, PLACING);
      this.memory.grow(bytes);
    }
    return position;
  }
}
