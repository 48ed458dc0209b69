import {
  type Builtin,
  byName,
  failure,
  method,
  type MethodTable,
  ObjectValue,
  required,
  type Root,
  STRING,
  typeWhere,
  type Value,
} from "../starlark/index.js";
import { measured } from "./memory.js";
import { chanceOf, type Roll } from "./provenance.js";
import type { Scale } from "./scale.js";

/** The chance of each step of a scale. */
export class Outcomes extends ObjectValue {
  readonly scale: Scale;
  /** A roll of positions on the scale. */
  readonly ranks: Roll;

  constructor(scale: Scale, ranks: Roll) {
    super();
    this.scale = scale;
    this.ranks = ranks;
  }

  get typeName(): string {
    return "Outcomes";
  }

  override get description(): string {
    return "named results";
  }

  bytes(): number {
    return 100;
  }

  override contents(): Root[] {
    return [this.scale, measured(this.ranks.distribution)];
  }

  override methods(): MethodTable {
    return OUTCOMES_METHODS;
  }

  override compare(_operator: string, other: Value): undefined {
    if (typeof other !== "string") return;
    throw failure('For the chance of a named result, write .pmf("Hit") or .p_at_least("Hit").');
  }
}

const OUTCOMES = typeWhere("named results", (value) => value instanceof Outcomes);

function labelChance(
  name: string,
  summary: string,
  holds: (rank: number, asked: number) => boolean,
): Builtin {
  return method(OUTCOMES, {
    name,
    parameters: [required("label", STRING)],
    summary,
    example: `output(versus(2d6, d12).${name}("Tie"))`,
    run(call, { scale, ranks }, label) {
      const asked = scale.rankOf(label, call);
      return chanceOf(ranks, (rank) => holds(rank, asked), call);
    },
  });
}

export const OUTCOMES_METHODS: MethodTable = byName([
  labelChance("pmf", "The chance of exactly this label.", (rank, asked) => rank === asked),
  labelChance(
    "p_at_least",
    "The chance of this label or a later one.",
    (rank, asked) => rank >= asked,
  ),
  labelChance(
    "p_at_most",
    "The chance of this label or an earlier one.",
    (rank, asked) => rank <= asked,
  ),
]);
