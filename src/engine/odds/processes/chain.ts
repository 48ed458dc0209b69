// A process takes random steps from state to state until it is done: an absorbing Markov chain.
// This file lists its states and the steps between them, once. solve.ts then finds where it ends,
// one strongly connected component at a time (components.ts), solving equations only where it can
// go round (elimination.ts). steps.ts follows it step by step, for how long it takes.
import type { Budget } from "../../../common/budget.js";
import { DiceError, reworded } from "../../../common/errors.js";
import { counted } from "../../../common/wording.js";
import type { Distribution } from "../distributions/distribution.js";
import { Mixture } from "../distributions/mixture.js";
import type { Face } from "../faces/face.js";
import { isRoll } from "../faces/mixture.js";
import type { Roll } from "../faces/roll.js";
import { FaceTable } from "../faces/table.js";
import { ROLL_BYTES, weightBytes } from "../numbers/costs.js";
import type { Cut } from "../numbers/cut.js";
import type { Ways } from "../numbers/ways.js";
import { WorkingMemory } from "../numbers/working-memory.js";

export interface ProcessRules {
  readonly start: Roll;
  isDone(state: Face): boolean;
  /** Tells `next` what can follow each of these states, one state after another. */
  step(states: readonly Face[], next: NextStates): void;
  /** That of the rolls that every step uses. */
  readonly remaining: Cut;
}

export interface NextStates {
  /** The number of a state, or the roll of the numbers of some. */
  numbered(branch: Face | Roll): number | Distribution;
  /** `from` is a position among the states that are stepping. */
  add(this: void, next: number | Distribution, ways: Ways, from: number): void;
}

/** States are numbered in the order that they were first met. */
export interface Chain {
  readonly states: readonly Face[];
  readonly start: Distribution;
  /** For each state, the roll of the next one. Null where the process is done. */
  readonly steps: readonly (Distribution | null)[];
  /** What it holds in memory. */
  readonly bytes: number;
}

/** So that a process whose states never run out meets a limit before it has stepped far past it. */
const MOST_STEPPED_AT_ONCE = 4096;

/**
 * Asks the rules about each reachable state, once. It asks whether many are done before any steps.
 * @throws DiceError of the kind `limit` if the states do not run out.
 */
export function listStates(rules: ProcessRules, budget: Budget): Chain {
  const table = new FaceTable(budget);
  const memory = new WorkingMemory("Keeping these states", budget);
  const start = table.adopt(rules.start);
  const steps: (Distribution | null)[] = [];
  let bytes = 0;
  const keep = (state: number, step: Distribution | null): void => {
    steps[state] = step;
    const added = 200 + (step ? ROLL_BYTES + weightBytes(step.ways.length, step.bits) : 0);
    bytes += added;
    memory.grow(added);
    budget.checkOutcomes(table.faces.length);
  };
  const stepFrom = (states: readonly number[]): void => {
    let stepped = 0;
    let mixture = new Mixture(budget);
    const finishState = (): void => {
      keep(states[stepped++]!, mixture.finish(rules.remaining));
      mixture = new Mixture(budget);
    };
    rules.step(
      states.map((state) => table.faces[state]!),
      {
        numbered: (branch) => (isRoll(branch) ? table.adopt(branch) : table.positionOf(branch)),
        add(next, ways, from) {
          if (from > stepped) finishState();
          mixture.add(next, ways);
        },
      },
    );
    finishState();
  };
  try {
    // The table grows while this goes through it.
    while (steps.length < table.faces.length) {
      const going: number[] = [];
      while (steps.length < table.faces.length && going.length < MOST_STEPPED_AT_ONCE) {
        const state = steps.push(null) - 1;
        if (rules.isDone(table.faces[state]!)) keep(state, null);
        else going.push(state);
      }
      if (going.length > 0) stepFrom(going);
    }
  } catch (error) {
    if (!(error instanceof DiceError) || error.kind !== "limit" || bytes === 0) throw error;
    throw withCappingAdvised(error, table.faces.length);
  }
  return { states: table.faces, start, steps, bytes };
}

function withCappingAdvised(error: DiceError, states: number): DiceError {
  const problem = `This process had ${counted(states, "state")} and more to come. ${error.problem}`;
  const advice =
    "Cap the counters in its state, as in min(count, 20), and leave out what no later step needs.";
  return reworded(error, { problem, advice });
}
