// The steps of a fold at one face: each pair of a state and counts that can come up, and the state
// that it leads to. Its loops call nothing and touch only typed arrays, so V8 compiles them early
// and never has to compile them again.
import type { SparseWays } from "../numbers/ways-table.js";
import type { Move } from "../sources/placements.js";

const UNLISTED = -1;

/** It is filled once for each face, and keeps its arrays in between. */
export class StepTable {
  /** At `countsId × width + state`. */
  successors = new Int32Array(0);
  /** How many states the steps start from. */
  width = 0;
  private count = 0;
  private states = new Int32Array(0);
  private countsIds = new Int32Array(0);

  get stateOfStep(): Int32Array {
    return this.states.subarray(0, this.count);
  }

  get countsOfStep(): Int32Array {
    return this.countsIds.subarray(0, this.count);
  }

  begin(width: number): void {
    this.width = width;
    this.count = 0;
    this.successors.fill(UNLISTED);
  }

  /** The bytes that it must grow by, to take so many different counts. */
  bytesToFit(counts: number): number {
    return counts * this.width <= this.successors.length ? 0 : 12 * 1.5 * counts * this.width;
  }

  grow(counts: number): void {
    const length = Math.ceil(1.5 * counts * this.width);
    this.successors = lengthened(this.successors, length, UNLISTED);
    this.states = lengthened(this.states, length);
    this.countsIds = lengthened(this.countsIds, length);
  }

  /** Lists the steps that these moves take from the states of a row, unless they are listed. */
  list(moves: readonly Move[], { starts, columns }: SparseWays, row: number): void {
    const { successors, states, countsIds, width } = this;
    const from = starts[row]!;
    const to = starts[row + 1]!;
    let { count } = this;
    for (let at = 0; at < moves.length; at++) {
      const { countsId } = moves[at]!;
      for (let entry = from; entry < to; entry++) {
        const state = columns[entry]!;
        if (successors[countsId * width + state] !== UNLISTED) continue;
        successors[countsId * width + state] = 0;
        states[count] = state;
        countsIds[count++] = countsId;
      }
    }
    this.count = count;
  }

  /** Takes the position of the state that each step leads to. */
  setSuccessors(positions: Int32Array): void {
    const { successors, states, countsIds, width } = this;
    for (let step = 0; step < positions.length; step++) {
      successors[countsIds[step]! * width + states[step]!] = positions[step]!;
    }
  }
}

export function lengthened(items: Int32Array, length: number, filler = 0): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(length);
  if (filler !== 0) longer.fill(filler, items.length);
  longer.set(items);
  return longer;
}
