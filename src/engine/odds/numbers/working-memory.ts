import type { Budget } from "../../../common/budget.js";

/**
 * Counts a structure that an algorithm is still building. The budget's census cannot see it, so
 * the whole of it is charged again each time it has grown by a quarter.
 */
export class WorkingMemory {
  private readonly what: string;
  private readonly budget: Budget;
  // Doubles from the start, as in a budget.
  private bytes = -0;
  private charged = -0;

  constructor(what: string, budget: Budget) {
    this.what = what;
    this.budget = budget;
  }

  grow(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes <= 1.25 * this.charged) return;
    this.charged = this.bytes;
    this.budget.allocate(this.bytes, this.what);
  }
}
