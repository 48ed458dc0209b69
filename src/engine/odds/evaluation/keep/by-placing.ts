// Keeping middle dice of several families. It deals the dice onto the faces from the top, one
// family at a time. A state is how many dice of each family are unplaced; it holds the polynomial
// of the total so far, packed into one integer, so that a move is a product and a sum. Once the
// last kept die is placed, the rest may fall anywhere lower, and the state is finished.
//
// Exponents count up from the worst score so far. The dice being placed mostly have that score, so
// a move needs no shift, and each state is shifted only once for each face.
import type { Budget } from "../../../../common/budget.js";
import {
  additionCost,
  LOOKUP_COST,
  productCost,
  termCost,
  weightBytes,
} from "../../numbers/costs.js";
import { waitingAt, type Family } from "../../sources/families.js";
import { packingCost, unpack } from "../../distributions/polynomial.js";
import { poolBits, poolSize, poolWays, type Dice } from "../../sources/pool.js";
import { keptAmong, WHAT, type RankWindow, type Scoring } from "./window.js";

interface State {
  readonly unplaced: readonly number[];
  readonly placed: number;
  sums: bigint;
}

/** One face of one family's die. */
interface FamilyFace {
  readonly family: number;
  readonly weight: bigint;
  /** The family's dice that cannot show it. */
  readonly waiting: Dice;
  readonly shortfall: number;
}

/** What is left of a family, under the faces that have been dealt. */
interface Rest {
  /** The weight of those lower faces. */
  readonly below: bigint;
  /** The dice that have not joined it yet, and the ways to roll them. */
  readonly waiting: number;
  readonly waitingWays: bigint;
}

const STATE_BYTES = 200;

/** The weights of the kept total, by its shortfall. */
export function keepByPlacing(
  window: RankWindow,
  families: readonly Family[],
  scoring: Scoring,
  budget: Budget,
): bigint[] {
  const slotBits = poolBits(window.pool);
  budget.allocate(weightBytes(2 * scoring.length, slotBits), WHAT);
  budget.spend(packingCost(scoring.length, slotBits), WHAT);
  const dealer = new Dealer(window, families, slotBits, budget);
  scoring.faces.forEach((face, index) => {
    const shortfall = scoring.shortfalls[index]!;
    families.forEach((dice, family) => {
      const weight = dice.die.weights.get(face);
      if (weight) dealer.dealOnto({ family, weight, waiting: waitingAt(dice, face), shortfall });
    });
  });
  return unpack(dealer.finished, scoring.length, slotBits).reverse();
}

function restOf(below: bigint, waiting: Dice): Rest {
  return { below, waiting: poolSize(waiting), waitingWays: poolWays(waiting) };
}

class Dealer {
  finished = 0n;
  private readonly states = new Map<string, State>();
  private readonly rests: Rest[];
  private readonly window: RankWindow;
  private readonly slotBits: number;
  private readonly budget: Budget;
  /** The greatest shortfall so far, which bounds the polynomials' length. */
  private widest = 0;

  constructor(window: RankWindow, families: readonly Family[], slotBits: number, budget: Budget) {
    this.window = window;
    this.slotBits = slotBits;
    this.budget = budget;
    this.rests = families.map(({ die, members }) => restOf(die.total, members));
    const everyDie = families.map(({ members }) => poolSize(members));
    this.stateFor(everyDie, 0).sums = 1n;
  }

  dealOnto(face: FamilyFace): void {
    const { skip, keep } = this.window;
    this.budget.spend(face.waiting.length * termCost(this.slotBits, this.slotBits), WHAT);
    this.rests[face.family] = restOf(this.rests[face.family]!.below - face.weight, face.waiting);
    this.widenTo(face.shortfall);
    const stateBytes = STATE_BYTES + this.bitsAfter(skip + keep) / 16;
    this.budget.allocate(Math.max(this.states.size, skip + keep) * stateBytes, WHAT);
    this.budget.spend(this.states.size * 4 * LOOKUP_COST, WHAT);
    // Fullest first, so that no state is dealt from after this face has added to it.
    const fullestFirst = [...this.states.values()].sort((a, b) => b.placed - a.placed);
    // The shortest are added up first.
    const finished = fullestFirst.map((state) => this.dealFrom(state, face));
    this.finished += finished.reduceRight((sum, sums) => sum + sums);
  }

  private widenTo(shortfall: number): void {
    if (shortfall <= this.widest) return;
    const bitsPerDie = (shortfall - this.widest) * this.slotBits;
    this.widest = shortfall;
    this.budget.spend((this.states.size + 1) * additionCost(this.bitsAfter(Infinity)), WHAT);
    for (const state of this.states.values()) {
      state.sums <<= BigInt(keptAmong(this.window, 0, state.placed) * bitsPerDie);
    }
    this.finished <<= BigInt(this.window.keep * bitsPerDie);
  }

  /** Returns the polynomial of the rolls whose last kept die is placed on this face. */
  private dealFrom(state: State, face: FamilyFace): bigint {
    const { unplaced, placed } = state;
    const { family, weight } = face;
    const { below, waiting } = this.rests[family]!;
    const left = unplaced[family]! - waiting;
    const mostUnfinished = Math.min(left, this.window.skip + this.window.keep - placed - 1);
    this.charge(state, mostUnfinished);

    let finishing = (below + weight) ** BigInt(left) - below ** BigInt(left);
    let ways = 1n;
    for (let shown = 1; shown <= mostUnfinished; shown++) {
      ways = (ways * weight * BigInt(left - shown + 1)) / BigInt(shown);
      finishing -= ways * below ** BigInt(left - shown);
      const next = this.stateFor(unplaced.with(family, waiting + left - shown), placed + shown);
      next.sums += this.sumsAfter(state, face, shown, ways);
    }
    this.rests.forEach((rest, other) => {
      finishing *= rest.waitingWays;
      if (other !== family) finishing *= rest.below ** BigInt(unplaced[other]! - rest.waiting);
    });
    return this.sumsAfter(state, face, left, finishing);
  }

  private sumsAfter(state: State, face: FamilyFace, shown: number, ways: bigint): bigint {
    const exponent = keptAmong(this.window, state.placed, shown) * (this.widest - face.shortfall);
    return (state.sums * ways) << BigInt(exponent * this.slotBits);
  }

  private stateFor(unplaced: readonly number[], placed: number): State {
    const key = unplaced.join();
    const state = this.states.get(key) ?? { unplaced, placed, sums: 0n };
    this.states.set(key, state);
    return state;
  }

  /** The length of a polynomial once so many dice are placed. */
  private bitsAfter(placed: number): number {
    return (keptAmong(this.window, 0, placed) * this.widest + 1) * this.slotBits;
  }

  private charge({ placed, unplaced }: State, moves: number): void {
    const { slotBits } = this;
    const bits = this.bitsAfter(placed + moves / 2);
    const bookkeeping = 60 + 10 * unplaced.length + 2 * productCost(slotBits, slotBits);
    const move = bookkeeping + termCost(bits, slotBits / 4);
    this.budget.spend((moves + 1) * move + termCost(this.bitsAfter(Infinity), slotBits), WHAT);
  }
}
