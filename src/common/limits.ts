/** What one evaluation may use. A refusal names the limit that it met, with its value. */
export interface Limits {
  /** Bytes of code. */
  readonly codeBytes: number;
  /** Bytes of a whole text, with the prose around its code. */
  readonly fileBytes: number;
  /** Brackets, blocks or operators inside one another. */
  readonly nesting: number;
  readonly callDepth: number;
  /** Dice in one set or pool. */
  readonly dice: number;
  /** Faces on one die. */
  readonly faces: number;
  /** Different results of one roll. */
  readonly outcomes: number;
  readonly outputs: number;
  /** Work units, each about 10 ns of one core. Counted, so that no result depends on load. */
  readonly work: number;
  /** Bytes of data alive at once. */
  readonly memoryBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  codeBytes: 64 * 1024,
  fileBytes: 256 * 1024,
  nesting: 100,
  callDepth: 100,
  dice: 10_000,
  faces: 1_000_000,
  outcomes: 1_000_000,
  outputs: 500,
  work: 300_000_000,
  memoryBytes: 128 * 1024 * 1024,
};
