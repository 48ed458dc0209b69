import type { Budget } from "../../../../../common/budget.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { rollBytes } from "../../../../odds/distributions/remembered.js";
import { faceBytes, type Domain } from "../../../../odds/faces/face.js";
import { weightBytes } from "../../../../odds/numbers/costs.js";
import { bitLength } from "../../../../odds/numbers/integers.js";
import { BRANCH_BYTES } from "../../../../odds/sources/branches.js";
import type { Branching } from "../../../../odds/sources/pool.js";
import { Measured } from "../../starlark/index.js";

/** A script's value with its small parts, apart from any distribution. */
export const VALUE_BYTES = 250;

/** Charges for the value that an operation on dice is about to return. */
export function chargeValue(budget: Budget): void {
  budget.spend(30, "Working with this many rolls");
  budget.allocate(VALUE_BYTES, "Keeping this many rolls");
}

/** What the mathematics holds for a value, and several values may share. */
type Shared = Distribution | Domain | Branching;

export function bytesOf(shared: Shared): number {
  if ("support" in shared) return rollBytes(shared);
  if ("kind" in shared) return domainBytes(shared);
  const { branches, ways } = shared;
  return branches.length * BRANCH_BYTES + weightBytes(branches.length, bitLength(ways));
}

/** A domain is measured for every value and remembered result that holds it. */
const DOMAIN_BYTES = new WeakMap<Domain, number>();

function domainBytes(domain: Domain): number {
  let bytes = DOMAIN_BYTES.get(domain);
  if (bytes === undefined) {
    bytes = domain.faces.reduce<number>((sum, face) => sum + faceBytes(face), 0);
    DOMAIN_BYTES.set(domain, bytes);
  }
  return bytes;
}

class Measure extends Measured {
  private readonly size: number;

  constructor(size: number) {
    super();
    this.size = size;
  }

  bytes(): number {
    return this.size;
  }
}

const MEASURES = new WeakMap<Shared, Measured>();

/** Stands for it in the census, so that it counts once however many values share it. */
export function measured(shared: Shared): Measured {
  const measure = MEASURES.get(shared) ?? new Measure(bytesOf(shared));
  MEASURES.set(shared, measure);
  return measure;
}
