// What a script's function can be given, listed so that the calls can be made in batches.
import type { Budget } from "../../../../../common/budget.js";
import type { HandTable } from "../../../../odds/evaluation/hand-table.js";
import type { Domain, Face } from "../../../../odds/faces/face.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { toWays, type Ways } from "../../../../odds/numbers/ways.js";
import {
  chargeList,
  List,
  store,
  type Call,
  type Stored,
  type Value,
} from "../../starlark/index.js";
import { valueOfFace, valuesOfCodes } from "../values/faces.js";

/** The values that one parameter can take. */
export interface Choices {
  /** For a single call. */
  valueAt(position: number): Value;
  /** For a batch. Undefined if they cannot be given to one. */
  stored(): Stored | undefined;
}

/** The ways for one roll, pool or deal to fall. */
export interface Listing {
  /** One for each hand of a deal, and otherwise just one. */
  readonly parameters: readonly Choices[];
  readonly ways: readonly Ways[] | Float64Array;
  /** At least the length of the sum of the ways. */
  readonly bits: number;
}

export function choicesOf(values: readonly Value[], budget: Budget): Choices {
  let stored: Stored | undefined;
  return {
    valueAt: (position) => values[position]!,
    stored: () => (stored ??= store(values, budget)),
  };
}

export function listingOfRoll({ domain, distribution }: Roll, call: Call): Listing {
  const { support, ways, bits } = distribution;
  const values = domain.kind === "integers" ? support : support.map(valuesOfCodes(domain, call));
  return { parameters: [choicesOf(values, call.budget)], ways: ways.map(toWays), bits };
}

/** Each state has one way, so the results of a rule on it are weighed by the other listings alone. */
export function listingOfStates(states: readonly Face[], { budget }: Call): Listing {
  chargeList(budget, 0, states.length);
  const parameters = [choicesOf(states.map(valueOfFace), budget)];
  return { parameters, ways: states.map(() => 1), bits: 1 };
}

/** Each hand has one list of codes for each of the `sizes`, one after another. */
export function listingOfHands(
  { faces: cells, ways, bits }: HandTable,
  sizes: readonly number[],
  domain: Domain,
  call: Call,
): Listing {
  const { budget } = call;
  const stride = sizes.reduce((sum, size) => sum + size, 0);
  const valueOf = valuesOfCodes(domain, call);
  const table = domain.kind === "integers" ? undefined : domain.faces.map((_, at) => valueOf(at));
  let dealt = 0;
  const parameters = sizes.map((size): Choices => {
    const first = dealt;
    dealt += size;
    let stored: Stored | undefined;
    const placeOf = (_: unknown, place: number): Stored => {
      return { kind: "cells", cells: cells.subarray(first + place), stride, table };
    };
    return {
      valueAt(position) {
        chargeList(budget, size);
        const items: Value[] = [];
        const start = position * stride + first;
        for (let cell = start; cell < start + size; cell++) items.push(valueOf(cells[cell]!));
        return new List(items);
      },
      stored: () => (stored ??= { kind: "lists", places: Array.from({ length: size }, placeOf) }),
    };
  });
  return { parameters, ways, bits };
}
