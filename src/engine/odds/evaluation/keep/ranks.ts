// From what a player asks to keep or drop, to the ranks that are left.

/** How many dice to leave out at each end of the sorted pool. */
export interface Ranks {
  readonly dropLowest: number;
  readonly dropHighest: number;
}

/** Keep or drop so many of the highest or the lowest dice. */
export interface Selection {
  readonly keeps: boolean;
  readonly end: "highest" | "lowest";
  readonly count: number;
}

/** Applies each selection to the dice that the earlier ones left. A count may exceed those. */
export function ranksOf(selections: readonly Selection[], size: number): Ranks {
  let [dropLowest, dropHighest] = [0, 0];
  for (const { keeps, end, count } of selections) {
    const left = size - dropLowest - dropHighest;
    const chosen = Math.max(0, Math.min(count, left));
    const dropped = keeps ? left - chosen : chosen;
    if (keeps === (end === "highest")) dropLowest += dropped;
    else dropHighest += dropped;
  }
  return { dropLowest, dropHighest };
}

/** Keeps the middle `count` dice. Where the rest do not halve, one more goes from `oddEnd`. */
export function middleRanks(count: number, size: number, oddEnd: Selection["end"]): Ranks {
  const spare = size - Math.max(0, Math.min(count, size));
  const dropLowest = oddEnd === "lowest" ? Math.ceil(spare / 2) : Math.floor(spare / 2);
  return { dropLowest, dropHighest: spare - dropLowest };
}
