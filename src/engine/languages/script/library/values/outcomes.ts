import type { Distribution } from "../../../../odds/distributions/distribution.js";
import {
  byName,
  method,
  required,
  STRING,
  typeWhere,
  type Builtin,
  type MethodTable,
} from "../../starlark/index.js";
import { NO_DECKS, RollValue } from "./dice.js";
import { chanceOf } from "./provenance.js";
import type { Scale } from "./scale.js";

/** A roll whose faces are the steps of a scale. It keeps those that never come up. */
export class Outcomes extends RollValue {
  readonly scale: Scale;

  /** `ranks` is a roll of positions on the scale. */
  constructor(scale: Scale, ranks: Distribution) {
    const faces = scale.steps.map(({ label }) => label);
    super({ domain: { kind: "names", faces }, distribution: ranks }, undefined, NO_DECKS);
    this.scale = scale;
  }

  override get typeName(): string {
    return "Outcomes";
  }

  override get description(): string {
    return "named results";
  }

  /** Its scale is left out of a roll's. */
  override fingerprint(): undefined {}

  override methods(): MethodTable {
    return (allMethods ??= new Map([...super.methods(), ...byName(OUTCOMES_METHODS)]));
  }
}

let allMethods: MethodTable | undefined;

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
    run(call, outcomes, label) {
      const asked = outcomes.scale.rankOf(label, call);
      const { distribution } = outcomes.roll(call.budget);
      return chanceOf(distribution, (rank) => holds(rank, asked), call);
    },
  });
}

export const OUTCOMES_METHODS: readonly Builtin[] = [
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
];
