// What a program has shown so far, and what happened on the way that a note must tell.
// report.ts turns this into a report, with the help of notes.ts and yes-or-no.ts.
import type { Budget } from "../../../../common/budget.js";
import type {
  Call,
  Definition,
  Expression,
  OutputStatement,
} from "../../../../grammar/anydice/tree.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import type { Relation } from "../../../odds/distributions/operators.js";
import { quotientCost } from "../../../odds/numbers/costs.js";
import type { Fraction } from "../../../odds/numbers/fraction.js";
import { bitLength } from "../../../odds/numbers/integers.js";
import { dieOfElements } from "../values/dice.js";
import { EmptyDie, isSequence, LikeDice, rollOf, type Value } from "../values/values.js";
import { inTitle } from "./titles.js";

export interface Side {
  readonly node: Expression;
  readonly value: Value;
}

/** The two sides of an output that is a comparison. */
export interface ShownTest {
  readonly left: Side;
  readonly relation: Relation;
  readonly right: Side;
}

export interface Shown {
  readonly statement: OutputStatement;
  readonly title: string;
  readonly roll: Distribution;
  /** It was dice, and not a number or a sequence. */
  readonly isDice: boolean;
}

/** The least and the greatest share of a function's runs that gave no result, over its calls. */
export interface Shares {
  readonly least: number;
  readonly most: number;
}

const WHAT = "Showing this many results";

export class Transcript {
  readonly shown: Shown[] = [];
  titleBytes = 0;
  /** The outputs that had no values. */
  readonly empty = { count: 0, firstTitle: "" };
  /** Of the first output, as only a lone test is shown with its roll. */
  firstTest: ShownTest | undefined;
  /** The first output that tests a pool's total, where other rollers would count its dice. */
  totalTest: ShownTest | undefined;
  readonly explodeDepths = new Set<number>();
  depthReached: { readonly call: Call; readonly depth: number } | undefined;
  readonly leftOut = new Map<Definition, Shares>();
  /** Functions that were expanded, and that assign to a parameter. */
  readonly settingParameters = new Set<Definition>();
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** A sequence is shown as a die of its elements: the one place where it is not added up. */
  show(
    statement: OutputStatement,
    titleParts: readonly (string | Value)[],
    value: Value,
    test: ShownTest | undefined,
  ): void {
    const { budget } = this;
    const title = titleParts
      .map((part) => (typeof part === "string" ? part : inTitle(part)))
      .join("");
    budget.spend(100 + 10 * titleParts.length + title.length / 4, WHAT);
    const roll = shownRoll(value, budget);
    if (!roll) {
      if (this.empty.count++ === 0) this.empty.firstTitle = title;
      return;
    }
    budget.checkOutputs(this.shown.length + 1);
    budget.allocate(2 * title.length, WHAT);
    this.titleBytes += 2 * title.length;
    if (this.shown.length === 0) this.firstTest = test;
    if (test && looksLikeCounting(test)) this.totalTest ??= test;
    this.shown.push({ statement, title, roll, isDice: value instanceof LikeDice });
  }

  noteDepthReached(call: Call, depth: number): void {
    this.depthReached ??= { call, depth };
  }

  noteLeftOut(definition: Definition, chance: Fraction): void {
    const bits = chance.isZero() ? 0 : bitLength(chance.denominator);
    this.budget.spend(10 + quotientCost(bits, bits), WHAT);
    // A share too small for a double still counts as something left out.
    const share = chance.isZero() ? 0 : Math.max(chance.toNumber(), Number.MIN_VALUE);
    const { least = share, most = share } = this.leftOut.get(definition) ?? {};
    this.leftOut.set(definition, { least: Math.min(least, share), most: Math.max(most, share) });
  }

  rolls(): Distribution[] {
    return this.shown.map(({ roll }) => roll);
  }
}

function shownRoll(value: Value, budget: Budget): Distribution | null {
  if (value instanceof EmptyDie) return null;
  return isSequence(value) ? dieOfElements(value, budget) : rollOf(value, budget);
}

/** `3d6 >= 5`: dice written out, against a number that one of them could show. */
function looksLikeCounting({ left, right }: ShownTest): boolean {
  const isWrittenDice = left.node.kind === "chain" && left.node.links[0]?.operator === "d";
  if (!isWrittenDice || !(left.value instanceof LikeDice) || left.value.count < 2) return false;
  return typeof right.value === "number" && left.value.die.support.includes(right.value);
}
