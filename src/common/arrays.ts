/**
 * Room for exactly so many items, left empty. An array that grows by `push` takes at least
 * seventeen, and filling it costs more than most of its uses do.
 */
export function arrayOf<T>(length: number): T[] {
  // oxlint-disable-next-line unicorn/no-new-array -- Array.from is twenty times slower.
  return new Array<T>(length);
}
