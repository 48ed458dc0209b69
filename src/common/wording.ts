/** 10000 → "10,000". */
export function grouped(value: number | bigint): string {
  // Formatting by locale is slow, and charges to the budget name their counts ahead of any refusal.
  if (Number.isInteger(value) && value > 0 && value < 1000) return String(value);
  return value.toLocaleString("en-US");
}

/** "1 die", "3 dice". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** "a, b or c". */
export function listed(items: readonly string[], conjunction: "and" | "or"): string {
  if (items.length <= 1) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}
