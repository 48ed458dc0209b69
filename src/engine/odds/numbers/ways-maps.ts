// The sums of a fold whose table would be too large, as most of it would stay empty.
import { SparseWays, type WaysSums } from "./ways-table.js";
import { plus, times, type Ways } from "./ways.js";

export class WaysMaps implements WaysSums {
  /** It counts every term and sum, as each costs about what a bigint does. */
  longTerms = 0;
  longSums = 0;
  private readonly rows: Map<number, Ways>[] = [];

  addMoved(
    row: number,
    source: SparseWays,
    sourceRow: number,
    targets: Int32Array,
    firstTarget: number,
    factor: Ways,
  ): void {
    const { starts, columns, rough, exact } = source;
    const sums = (this.rows[row] ??= new Map());
    const { size } = sums;
    for (let entry = starts[sourceRow]!; entry < starts[sourceRow + 1]!; entry++) {
      const column = targets[firstTarget + columns[entry]!]!;
      const term = times(exact[entry] ?? rough[entry]!, factor);
      const earlier = sums.get(column);
      sums.set(column, earlier === undefined ? term : plus(earlier, term));
      this.longTerms++;
    }
    this.longSums += sums.size - size;
  }

  finish(): SparseWays {
    const starts = new Int32Array(this.rows.length + 1);
    const columns = new Int32Array(this.longSums);
    const table = new SparseWays(starts, columns, new Float64Array(this.longSums));
    let entry = 0;
    this.rows.forEach((sums, row) => {
      for (const column of new Int32Array(sums.keys()).sort()) {
        const ways = sums.get(column)!;
        if (typeof ways === "bigint") table.set(entry, ways);
        else table.rough[entry] = ways;
        columns[entry++] = column;
      }
      starts[row + 1] = entry;
    });
    return table;
  }
}
