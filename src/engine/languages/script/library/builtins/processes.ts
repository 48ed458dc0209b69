// Repeating a step until it ends: fights, races and games of chance.
import { LimitError, reworded } from "../../../../../common/errors.js";
import { eitherCut } from "../../../../odds/distributions/remaining.js";
import { isRoll } from "../../../../odds/faces/mixture.js";
import { certainRoll } from "../../../../odds/faces/roll.js";
import type { Fraction } from "../../../../odds/numbers/fraction.js";
import { listStates, type Chain } from "../../../../odds/processes/chain.js";
import { solveProcess, type Solution } from "../../../../odds/processes/solve.js";
import { stepCounts } from "../../../../odds/processes/steps.js";
import {
  ANY,
  builtin,
  byName,
  failure,
  Float,
  FUNCTION,
  method,
  optional,
  required,
  typeWhere,
  warn,
  type Builtin,
  type Call,
  type Callable,
  type MethodTable,
  type Value,
} from "../../starlark/index.js";
import { branchOf, predicateOf } from "../arguments/callback.js";
import { explainingTotals, oneOrList, remainingOf, ROLLED } from "../arguments/expanded.js";
import { FROM_ZERO } from "../arguments/types.js";
import { forEachResultByFirst } from "../calling/combinations.js";
import { listingOfRoll, listingOfStates } from "../calling/listing.js";
import { Rule } from "../calling/rule.js";
import { decksOf, NO_DECKS, RollValue, type DiceValue } from "../values/dice.js";
import { writtenFace } from "../values/faces.js";
import { Provenance } from "../values/provenance.js";
import { capped, NOTICEABLE_CUT } from "./capped-rolls.js";

/** The roll of the state in which a process ends, which also knows how it got there. */
class Process extends RollValue {
  readonly chain: Chain;
  readonly meanSteps: Fraction;

  constructor(chain: Chain, { end, meanSteps }: Solution) {
    super(end, undefined, NO_DECKS);
    this.chain = chain;
    this.meanSteps = meanSteps;
  }

  override bytes(): number {
    return super.bytes() + this.chain.bytes;
  }

  /** Its chain is left out of a roll's. */
  override fingerprint(): undefined {}

  override methods(): MethodTable {
    return (allMethods ??= new Map([...super.methods(), ...byName(PROCESS_METHODS)]));
  }
}

let allMethods: MethodTable | undefined;

const PROCESS = typeWhere("what repeat_until gave", (value) => value instanceof Process);

const FEWER_STATES = "Give it fewer states: cap its counters, and leave out what no step needs.";
const FEWER_STEPS = "Lower max_steps, or ask for .mean_steps().";

/** Replaces the general advice of a limit that the work meets. */
function advising<T>(advice: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof LimitError ? reworded(error, { advice }) : error;
  }
}

function repeatUntil(
  call: Call,
  start: Value,
  stepFn: Callable,
  doneFn: Callable,
  rolls: readonly DiceValue[] = [],
): Process {
  const { budget } = call;
  const first = branchOf(start, "The start of repeat_until is", budget);
  decksOf(rolls, call);
  const inputs = rolls.map((value) => value.roll(budget));
  const listings = inputs.map((roll) => listingOfRoll(roll, call));
  const rule = new Rule(stepFn, call, "the state, and then one result for each of the rolls");
  const chain = listStates(
    {
      start: isRoll(first) ? first : certainRoll(first, budget),
      remaining: remainingOf(inputs, budget),
      isDone: predicateOf(doneFn, call, "the state"),
      step(states, next) {
        explainingTotals(rolls, () =>
          forEachResultByFirst(rule, [listingOfStates(states, call), ...listings], {
            read: (value) =>
              next.numbered(branchOf(value, "The step of repeat_until returned", budget)),
            add: next.add,
          }),
        );
      },
    },
    budget,
  );
  const solution = advising(FEWER_STATES, () => solveProcess(chain, budget));
  if ("end" in solution) return new Process(chain, solution);
  throw failure(
    `This process can get to the state ${writtenFace(solution.neverEnds)}, and from there it never ends.`,
    "Give that state a way out, or count it as done.",
  );
}

export const REPEAT_UNTIL: Builtin = builtin({
  name: "repeat_until",
  parameters: [
    required("start", ANY),
    required("step_fn", FUNCTION),
    required("done_fn", FUNCTION),
    optional("rolls", oneOrList(ROLLED)),
  ],
  summary:
    "Calls step_fn(state, *results) for the next state, rolling the rolls afresh, until " +
    "done_fn(state). Gives the exact roll of the last state, however long it can take.",
  example:
    "purse = repeat_until(3, lambda coins, flip: coins + 2 * flip - 3, lambda coins: coins in (0, 10), rolls=d2)\n" +
    'output("Ten coins before none", purse.pmf(10))',
  run: repeatUntil,
});

const OGRE =
  "fight = repeat_until(59, lambda hp, damage: hp - damage, lambda hp: hp <= 0, rolls=2d6 + 3)";

export const PROCESS_METHODS: readonly Builtin[] = [
  method(PROCESS, {
    name: "mean_steps",
    parameters: [],
    summary: "The exact average number of steps.",
    example: `${OGRE}\noutput("Hits to drop an ogre", fight.mean_steps())`,
    run: ({ budget }, process) =>
      new Float(process.meanSteps, Provenance.of(process.roll(budget).distribution, "statistic")),
  }),
  method(PROCESS, {
    name: "steps",
    parameters: [optional("max_steps", FROM_ZERO, 100)],
    summary: "The roll of the number of steps. Longer runs count as max_steps.",
    example: `${OGRE}\noutput("Hits to drop an ogre", fight.steps())`,
    run(call, process, most) {
      const { budget } = call;
      const counts = advising(FEWER_STEPS, () => stepCounts(process.chain, most, budget));
      if (counts.remaining.toNumber() > NOTICEABLE_CUT) {
        warn(call, `the count stops at ${most} steps, so it comes out too low. Raise max_steps.`);
      }
      const { remaining } = process.roll(budget).distribution;
      const cut = eitherCut(counts.remaining, remaining, budget);
      return RollValue.total(capped(call, counts.withRemaining(cut)));
    },
  }),
];
