import type { Budget } from "../../../common/budget.js";
import { LimitError } from "../../../common/errors.js";
import { grouped } from "../../../common/wording.js";
import type { Distribution } from "../distributions/distribution.js";
import { LOOKUP_COST, productCost, weightBytes } from "../numbers/costs.js";
import { times, type Ways } from "../numbers/ways.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import { branchesOf } from "./branches.js";
import type { Deal } from "./deck.js";
import { familiesOf, type Family } from "./families.js";
import { poolBits, poolFaces, poolSize, type Group, type Pool } from "./pool.js";
import {
  dealSource,
  diceSource,
  leftOfDeal,
  PLACING,
  type Showing,
  type Source,
} from "./source.js";

/** One way for some of the unplaced dice and cards to show a face. */
export interface Move {
  /** What is unplaced afterwards. */
  readonly next: Unplaced;
  /** How many show it in each hand, as `countIn` reads it. For one hand it is the count itself. */
  readonly countsCode: number;
  /** The position of those counts among all that have been met. */
  readonly countsId: number;
  readonly ways: Ways;
}

/** A source, and the first of the hands that it fills. */
interface Slot {
  readonly id: number;
  readonly source: Source;
  readonly hand: number;
}

/**
 * What is still to be placed: a linked list of what each source has left. Equal lists are one
 * object, so different histories, and different branches of a pool, meet as soon as they agree.
 */
export interface Unplaced {
  /** Counts up from 0, which is the empty list. */
  readonly id: number;
  readonly first: { readonly slot: Slot; readonly left: number; readonly rest: Unplaced } | null;
  /** The lists that have this one as their rest, by slot and by what that has left. */
  readonly longer: ((Unplaced | undefined)[] | undefined)[];
  /** Its moves at an earlier face, and what they were made from. Most faces of a die share them. */
  known: { showings: readonly Showing[] | null; ofRest: Moves; moves: Moves } | undefined;
}

type Moves = readonly Move[];

/** The moves of everything that can be unplaced at each face, from the highest face down. */
export type Layers = readonly ReadonlyMap<Unplaced, readonly Move[]>[];

/** What one source has left. */
type Pending = readonly [slot: Slot, left: number];

const STATE_BYTES = 400;
const MOST_KNOWN_BYTES = 2 ** 22;

/** The parts of a pool, or one hand for each of a deal's, as if they were independent. */
export function partsOf(input: Pool | Deal): Pool {
  return "sizes" in input ? input.sizes.map((count) => ({ deck: input.deck, count })) : input;
}

/** The ways to place pools and deals onto faces, from the highest face down. */
export class Placements {
  /** Ascending. */
  readonly faces: readonly number[];
  /** At least the length of the ways to place everything. */
  readonly bits: number;
  /** One for each pool, and for each hand of a deal. */
  readonly hands: number;
  readonly done: Unplaced = { id: 0, first: null, longer: [], known: undefined };
  /** What may be unplaced at first, with its weight. */
  readonly starts: ReadonlyMap<Unplaced, bigint>;
  /** How many different lists have been met so far. */
  states = 1;
  /** Each list of counts that has been met so far: how many show a face in each hand. */
  readonly counts: (readonly number[])[] = [];
  private readonly countsIds: (number | undefined)[] = [];
  private slots = 0;
  private readonly countPlaces: number[] = [];
  private readonly noMoves: Moves = [{ next: this.done, countsCode: 0, countsId: 0, ways: 1 }];
  private knownBytes = 0;
  private readonly memory: WorkingMemory;
  private readonly budget: Budget;

  constructor(inputs: readonly (Pool | Deal)[], budget: Budget) {
    this.budget = budget;
    this.memory = new WorkingMemory(PLACING, budget);
    const parts = inputs.flatMap(partsOf);
    this.faces = poolFaces(parts);
    this.bits = poolBits(parts);
    let starts = new Map([[this.done, 1n]]);
    let place = 1;
    for (const input of inputs) {
      const hand = this.countPlaces.length;
      for (const size of "sizes" in input ? input.sizes : [poolSize(input)]) {
        this.countPlaces.push(place);
        place *= size + 1;
      }
      if (!Number.isSafeInteger(place)) throw tooManyHands(budget);
      starts = this.prepend(this.pendingOf(input, hand), starts);
    }
    this.starts = starts;
    this.hands = this.countPlaces.length;
    this.addCounts(0);
  }

  movesAt(face: number, unplaced: Unplaced): Moves {
    const lists: Unplaced[] = [];
    for (let list = unplaced; list.first; list = list.first.rest) lists.push(list);
    let moves = this.noMoves;
    for (let list = lists.pop(); list; list = lists.pop())
      moves = this.movesOfFirst(face, list, moves);
    return moves;
  }

  countIn(hand: number, countsCode: number): number {
    const { countPlaces } = this;
    const upToHand =
      hand + 1 < countPlaces.length ? countsCode % countPlaces[hand + 1]! : countsCode;
    return hand === 0 ? upToHand : Math.floor(upToHand / countPlaces[hand]!);
  }

  /** All the moves at once, for a method that goes over them more than once. */
  layers(): Layers {
    let reached: Iterable<Unplaced> = this.starts.keys();
    return this.faces.toReversed().map((face) => {
      const layer = new Map<Unplaced, Moves>();
      const next = new Set<Unplaced>();
      for (const unplaced of reached) {
        const moves = this.movesAt(face, unplaced);
        this.budget.spend((moves.length + 2) * LOOKUP_COST, PLACING);
        this.memory.grow(100 + this.moveBytes(moves.length));
        layer.set(unplaced, moves);
        for (const move of moves) next.add(move.next);
      }
      reached = next;
      return layer;
    });
  }

  /** Each showing of the list's first source, with each move of the rest. */
  private movesOfFirst(face: number, list: Unplaced, ofRest: Moves): Moves {
    const { slot, left } = list.first!;
    const { known } = list;
    this.budget.spend(LOOKUP_COST, PLACING);
    const showings = slot.source.showingsAt(face, left);
    if (known?.showings === showings && known.ofRest === ofRest) return known.moves;

    this.chargeMoves(ofRest.length * (showings?.length ?? 1));
    const moves: Move[] = [];
    const ownShowings = showings ?? [{ counts: [], left, ways: 1 }];
    for (let at = 0; at < ownShowings.length; at++)
      this.addMoves(slot, ownShowings[at]!, ofRest, moves);
    const bytes = this.knownBytes + this.moveBytes(moves.length - (known?.moves.length ?? 0));
    if (bytes <= MOST_KNOWN_BYTES) {
      this.knownBytes = bytes;
      list.known = { showings, ofRest, moves };
    }
    return moves;
  }

  private addMoves(
    slot: Slot,
    { counts, left, ways }: Showing,
    ofRest: Moves,
    moves: Move[],
  ): void {
    let code = 0;
    for (let at = 0; at < counts.length; at++)
      code += counts[at]! * this.countPlaces[slot.hand + at]!;
    for (let at = 0; at < ofRest.length; at++) {
      const move = ofRest[at]!;
      const countsCode = move.countsCode + code;
      moves.push({
        next: move.next.longer[slot.id]?.[left] ?? this.listOf(slot, left, move.next),
        countsCode,
        countsId: this.countsIds[countsCode] ?? this.addCounts(countsCode),
        ways: times(move.ways, ways),
      });
    }
  }

  private addCounts(code: number): number {
    this.budget.spend(4 * LOOKUP_COST + 4 * this.hands, PLACING);
    this.memory.grow(100 + 8 * this.hands);
    const counts = this.countPlaces.map((_, hand) => this.countIn(hand, code));
    return (this.countsIds[code] = this.counts.push(counts) - 1);
  }

  /** What each branch of a pool has to place. */
  private pendingOf(input: Pool | Deal, hand: number): { weight: bigint; pending: Pending[] }[] {
    const { budget } = this;
    const slotOf = (source: Source): Slot => ({ id: this.slots++, source, hand });
    if ("sizes" in input) {
      const slot = slotOf(dealSource(input, budget));
      return [{ weight: 1n, pending: [[slot, leftOfDeal(input.sizes)]] }];
    }
    const decks = new Map<Distribution, Slot>();
    const dice = new Map<Distribution, [Family, Slot][]>();
    const pendingCards = (deck: Distribution, count: number): Pending => {
      const slot =
        decks.get(deck) ?? slotOf(dealSource({ deck, sizes: [poolSize(input)] }, budget));
      decks.set(deck, slot);
      return [slot, count];
    };
    const pendingDice = (family: Family): Pending => {
      const known = dice.get(family.die) ?? [];
      dice.set(family.die, known);
      budget.spend((known.length + family.die.support.length) * 2 * LOOKUP_COST, PLACING);
      let slot = known.find(([other]) => haveSameShorterDice(family, other))?.[1];
      if (!slot) known.push([family, (slot = slotOf(diceSource(family, budget)))]);
      return [slot, poolSize(family.members)];
    };
    const pendingIn = (groups: readonly Group[]): Pending[] => [
      ...familiesOf(
        groups.filter((group) => "die" in group),
        budget,
      ).map(pendingDice),
      ...groups.flatMap((group) =>
        "deck" in group ? [pendingCards(group.deck, group.count)] : [],
      ),
    ];
    return branchesOf(input, budget).map(({ weight, groups }) => ({
      weight,
      pending: pendingIn(groups).sort(([a], [b]) => a.id - b.id),
    }));
  }

  /** Every branch, in front of every list that there is so far. */
  private prepend(
    branches: readonly { weight: bigint; pending: readonly Pending[] }[],
    lists: ReadonlyMap<Unplaced, bigint>,
  ): Map<Unplaced, bigint> {
    const longer = new Map<Unplaced, bigint>();
    for (const { weight, pending } of branches) {
      this.chargeMoves(lists.size * (pending.length + 1));
      for (const [rest, ways] of lists) {
        const list = pending.reduce((tail, [slot, left]) => this.listOf(slot, left, tail), rest);
        longer.set(list, (longer.get(list) ?? 0n) + weight * ways);
      }
    }
    return longer;
  }

  private listOf(slot: Slot, left: number, rest: Unplaced): Unplaced {
    if (left === 0) return rest;
    const byLeft = (rest.longer[slot.id] ??= []);
    let list = byLeft[left];
    if (list === undefined) {
      this.budget.spend(4 * LOOKUP_COST, PLACING);
      this.memory.grow(STATE_BYTES + 8 * Math.min(slot.id, 1024));
      list = { id: this.states++, first: { slot, left, rest }, longer: [], known: undefined };
      byLeft[left] = list;
    }
    return list;
  }

  private chargeMoves(count: number): void {
    const each = 5 + productCost(this.bits / 2, this.bits / 2);
    this.budget.spend(count * each, PLACING);
    this.budget.allocate(this.moveBytes(count), PLACING);
  }

  moveBytes(count: number): number {
    return weightBytes(count, this.bits) + count * 56;
  }
}

/** Two families of one die make the same moves unless they differ in the dice that join later. */
function haveSameShorterDice({ members }: Family, other: Family): boolean {
  return (
    members.length === other.members.length &&
    members.every(
      ({ die, count }, at) =>
        at === 0 || (die === other.members[at]!.die && count === other.members[at]!.count),
    )
  );
}

function tooManyHands({ limits }: Budget): LimitError {
  return new LimitError(
    "work",
    `${PLACING} takes more work than the limit of ${grouped(limits.work)} units allows.`,
    "Try fewer pools or hands.",
  );
}
