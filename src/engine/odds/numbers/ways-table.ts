// The sums of a fold. Nearly all of them are safe integers even where their total is not, so they
// are added up unboxed, and only what would be unsafe goes to a bigint.
import { arrayOf } from "../../../common/arrays.js";
import { toBigInt, type Ways } from "./ways.js";

/** A table of ways with its zeros left out. The entries of a row are adjacent, in order of column. */
export class SparseWays {
  /** Where each row starts among the entries, and at the end where the last one stops. */
  readonly starts: Int32Array;
  readonly columns: Int32Array;
  /** Exact wherever it is a safe integer. */
  readonly rough: Float64Array;
  /** Filled in as they are needed, where `rough` is exact. */
  readonly exact: (bigint | undefined)[];

  constructor(starts: Int32Array, columns: Int32Array, rough: Float64Array) {
    this.starts = starts;
    this.columns = columns;
    this.rough = rough;
    this.exact = arrayOf(rough.length);
  }

  /** One row for each, with only the first column. */
  static ofColumn(ways: readonly bigint[]): SparseWays {
    const starts = new Int32Array([...ways.keys(), ways.length]);
    const table = new SparseWays(
      starts,
      new Int32Array(ways.length),
      new Float64Array(ways.length),
    );
    ways.forEach((each, entry) => table.set(entry, each));
    return table;
  }

  exactAt(entry: number): bigint {
    return (this.exact[entry] ??= toBigInt(this.rough[entry]!));
  }

  set(entry: number, ways: bigint): void {
    this.exact[entry] = ways;
    this.rough[entry] = Number(ways);
  }
}

/** Sums of ways by row and column. */
export interface WaysSums {
  /** How many terms have been added as bigints, and to how many sums. */
  readonly longTerms: number;
  readonly longSums: number;
  /**
   * Adds the entries of a row of `source`, times `factor`, to a row here. The entry of a column
   * goes to the column `targets[firstTarget + column]`.
   */
  addMoved(
    row: number,
    source: SparseWays,
    sourceRow: number,
    targets: Int32Array,
    firstTarget: number,
    factor: Ways,
  ): void;
  /** Gives up the sums. */
  finish(): SparseWays;
}

/**
 * Has a cell for every sum, which is made of a short part and a long one. It is filled and finished
 * once for each face, and keeps its arrays in between.
 */
export class WaysTable implements WaysSums {
  longTerms = 0;
  longSums = 0;
  private short = new Float64Array(0);
  private columns = new Int32Array(0);
  private long: (bigint | undefined)[] | undefined;
  private rows = 0;
  private width = 0;

  begin(rows: number, width: number): this {
    this.rows = rows;
    this.width = width;
    if (rows * width > this.short.length) {
      this.short = new Float64Array(Math.ceil(1.25 * rows * width));
      this.columns = new Int32Array(this.short.length);
    }
    return this;
  }

  addMoved(
    row: number,
    source: SparseWays,
    sourceRow: number,
    targets: Int32Array,
    firstTarget: number,
    factor: Ways,
  ): void {
    const { short } = this;
    const { starts, columns, rough, exact } = source;
    const first = row * this.width;
    const roughFactor = typeof factor === "number" ? factor : Number.MAX_VALUE;
    let exactFactor: bigint | undefined;
    const end = starts[sourceRow + 1]!;
    for (let entry = starts[sourceRow]!; entry < end; entry++) {
      const cell = first + targets[firstTarget + columns[entry]!]!;
      // Both factors are at least 1, so the sum is safe only if they and their product are.
      const sum = short[cell]! + rough[entry]! * roughFactor;
      if (sum <= Number.MAX_SAFE_INTEGER) {
        short[cell] = sum;
        continue;
      }
      const ways = exact[entry] ?? source.exactAt(entry);
      const term = factor === 1 ? ways : ways * (exactFactor ??= toBigInt(factor));
      const earlier = this.long?.[cell];
      if (earlier === undefined) this.startLong(cell, term);
      else this.long![cell] = earlier + term;
      this.longTerms++;
    }
  }

  finish(): SparseWays {
    const { short, columns, long, rows, width } = this;
    const starts = new Int32Array(rows + 1);
    const count = compact(short, width, starts, columns);
    const sums = new SparseWays(starts, columns.slice(0, count), short.slice(0, count));
    short.fill(0, 0, rows * width);
    this.long = undefined;
    for (let row = 0; long && row < rows; row++) {
      for (let entry = starts[row]!; entry < starts[row + 1]!; entry++) {
        const more = long[row * width + columns[entry]!];
        if (more !== undefined) sums.set(entry, more + sums.exactAt(entry));
      }
    }
    return sums;
  }

  /** A sum that is not 0 always has a short part, so that `compact` need look only at those. */
  private startLong(cell: number, term: bigint): void {
    this.long ??= arrayOf(this.rows * this.width);
    this.long[cell] = term + toBigInt(this.short[cell]!) - 1n;
    this.short[cell] = 1;
    this.longSums++;
  }
}

/** Moves the cells that are not 0 to the front, notes where they were, and counts them. */
function compact(
  cells: Float64Array,
  width: number,
  starts: Int32Array,
  columns: Int32Array,
): number {
  let count = 0;
  for (let row = 0, cell = 0; row + 1 < starts.length; row++) {
    for (let column = 0; column < width; column++, cell++) {
      if (cells[cell] === 0) continue;
      cells[count] = cells[cell]!;
      columns[count++] = column;
    }
    starts[row + 1] = count;
  }
  return count;
}
