// Rolls and pools of any faces.
import type { Budget } from "../../../common/budget.js";
import { mapValues } from "../distributions/arithmetic.js";
import type { Distribution } from "../distributions/distribution.js";
import { constant } from "../sources/dice.js";
import { mapFaces, poolFaces, type Pool } from "../sources/pool.js";
import { faceAt, INTEGERS, type Domain, type Face } from "./face.js";
import { FaceTable } from "./table.js";

/** A distribution of codes, and the faces that they stand for. */
export interface Roll {
  readonly domain: Domain;
  readonly distribution: Distribution;
}

/** A pool of codes, and the faces that they stand for. */
export interface FacePool {
  readonly domain: Domain;
  readonly parts: Pool;
}

export function rollOfIntegers(distribution: Distribution): Roll {
  return { domain: INTEGERS, distribution };
}

/** The roll that always gives this face. */
export function certainRoll(face: Face, budget: Budget): Roll {
  const table = new FaceTable(budget);
  table.positionOf(face);
  const { domain, codes } = table.finish();
  return { domain, distribution: constant(codes[0]!) };
}

/** The roll of the faces at a distribution's positions in a list. */
export function rollOfPositions(
  faces: readonly Face[],
  positions: Distribution,
  budget: Budget,
): Roll {
  const table = new FaceTable(budget);
  const distinct = mapValues(positions, (position) => table.positionOf(faces[position]!), budget);
  return finishRoll(table, distinct, budget);
}

/** The roll of a distribution of positions in the table. */
export function finishRoll(table: FaceTable, positions: Distribution, budget: Budget): Roll {
  const { domain, codes } = table.finish();
  return { domain, distribution: mapValues(positions, (position) => codes[position]!, budget) };
}

/**
 * The pool with each face replaced. `replace` is called once for each face, from the lowest up.
 * Faces that are `listedFirst` keep their order among the new ones.
 */
export function replaceFaces(
  { domain, parts }: FacePool,
  replace: (face: Face) => Face,
  budget: Budget,
  listedFirst: readonly Face[] = [],
): FacePool {
  const table = new FaceTable(budget);
  for (const face of listedFirst) table.positionOf(face);
  const positions = new Map(
    poolFaces(parts).map((code) => [code, table.positionOf(replace(faceAt(domain, code)))]),
  );
  const { domain: replaced, codes } = table.finish();
  const recode = (code: number): number => codes[positions.get(code)!]!;
  return { domain: replaced, parts: mapFaces(parts, recode, budget) };
}

/** A pool that has lost all its faces but integers becomes a pool of integers. */
export function narrowed(pool: FacePool, budget: Budget): FacePool {
  const { domain, parts } = pool;
  const highest = poolFaces(parts).at(-1);
  if (domain.kind !== "names" || highest === undefined) return pool;
  if (typeof faceAt(domain, highest) !== "number") return pool;
  return replaceFaces(pool, (face) => face, budget);
}

/** The same for a roll. */
export function narrowedRoll(roll: Roll, budget: Budget): Roll {
  const { domain, distribution } = roll;
  if (domain.kind !== "names" || typeof faceAt(domain, distribution.maximum()) !== "number")
    return roll;
  return rollOfPositions(domain.faces, distribution, budget);
}

/** The pools over one domain, so that equal faces have equal codes. */
export function overOneDomain(
  pools: readonly FacePool[],
  budget: Budget,
): { domain: Domain; pools: Pool[] } {
  const first = pools[0]?.domain ?? INTEGERS;
  if (pools.every(({ domain }) => domain === first)) {
    return { domain: first, pools: pools.map(({ parts }) => parts) };
  }
  const table = new FaceTable(budget);
  const positions = pools.map(
    ({ domain, parts }) =>
      new Map(poolFaces(parts).map((code) => [code, table.positionAt(domain, code)])),
  );
  const { domain, codes } = table.finish();
  return {
    domain,
    pools: pools.map(({ parts }, at) =>
      mapFaces(parts, (code) => codes[positions[at]!.get(code)!]!, budget),
    ),
  };
}
