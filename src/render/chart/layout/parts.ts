/** Splits a list into as few parts as hold at most `most` items each, all of about the same size. */
export function splitEvenly<T>(items: readonly T[], most: number): T[][] {
  const count = Math.ceil(items.length / most);
  const startOf = (part: number): number => Math.ceil((part * items.length) / count);
  return Array.from({ length: count }, (_, part) => items.slice(startOf(part), startOf(part + 1)));
}

/** "Damage (2 of 3)", for the part at an index. */
export function titlePart(title: string, index: number, count: number): string {
  if (count === 1) return title;
  return title ? `${title} (${index + 1} of ${count})` : `Part ${index + 1} of ${count}`;
}
