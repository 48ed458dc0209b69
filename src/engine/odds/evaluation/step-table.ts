// The steps of a fold at one face: each pair of a state and counts that can come up, and the state
// that it leads to. Its loops call nothing and write only to typed arrays, so V8 compiles
// them early.
import type { SparseWays } from "../numbers/ways-table.js";
import type { Move } from "../sources/placements.js";

const UNLISTED = -1;
/** Listed, with its successor still to be set. */
const LISTED = -2;

/** It is filled once for each face, and keeps its arrays in between. */
export class StepTable {
  /** At `countsId × width + state`. */
  successors = new Int32Array(0);
  /** How many states the steps start from. */
  width = 0;
  /** How many steps are listed and have no successor yet. */
  count = 0;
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
    this.successors.fill(UNLISTED);
  }

  get bytes(): number {
    return this.successors.byteLength + 2 * this.states.byteLength;
  }

  /**
   * Makes room for so many different counts, and so many more steps.
   * @param charge Told of the bytes that it is about to grow by.
   */
  makeRoom(counts: number, steps: number, charge: (bytes: number) => void): void {
    const cells = counts * this.width;
    if (cells > this.successors.length) {
      charge(5 * cells - this.successors.byteLength);
      this.successors = lengthened(this.successors, Math.ceil(1.25 * cells), UNLISTED);
    }
    const length = Math.min(this.count + steps, cells);
    if (length > this.states.length) {
      charge(2 * (8 * length - this.states.byteLength));
      this.states = lengthened(this.states, 2 * length);
      this.countsIds = lengthened(this.countsIds, 2 * length);
    }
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
        successors[countsId * width + state] = LISTED;
        states[count] = state;
        countsIds[count++] = countsId;
      }
    }
    this.count = count;
  }

  /** Takes the position of the state that each listed step leads to. */
  setSuccessors(positions: Int32Array): void {
    const { successors, states, countsIds, width } = this;
    for (let step = 0; step < positions.length; step++) {
      successors[countsIds[step]! * width + states[step]!] = positions[step]!;
    }
    this.count = 0;
  }
}

export function lengthened(items: Int32Array, length: number, filler = 0): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(length);
  if (filler !== 0) longer.fill(filler, items.length);
  longer.set(items);
  return longer;
}
