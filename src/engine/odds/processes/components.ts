import type { Budget } from "../../../common/budget.js";
import type { Chain } from "./chain.js";

const UNSEEN = -1;

interface Visit {
  readonly state: number;
  edge: number;
}

/**
 * The strongly connected components of the states that are not done: sets in which each state can
 * lead to all the others. Each comes before those that it leads to. This is Tarjan's algorithm,
 * with a stack of its own, as a chain can be far longer than the call stack.
 */
export function componentsInOrder({ steps }: Chain, budget: Budget): number[][] {
  const components: number[][] = [];
  const seenAt = new Int32Array(steps.length).fill(UNSEEN);
  /** The earliest unassigned state that each can reach. Infinite once it is assigned itself. */
  const earliest = new Float64Array(steps.length);
  const unassigned: number[] = [];
  const path: Visit[] = [];
  let seen = 0;
  const enter = (state: number): void => {
    budget.spend(30 + steps[state]!.support.length, "Ordering these states");
    seenAt[state] = earliest[state] = seen++;
    unassigned.push(state);
    path.push({ state, edge: 0 });
  };

  /** Goes on along a state's edges to one that is unseen, which is met again on the way back. */
  const nextUnseen = (visit: Visit): number | undefined => {
    const { support } = steps[visit.state]!;
    for (; visit.edge < support.length; visit.edge++) {
      const next = support[visit.edge]!;
      if (!steps[next]) continue;
      if (seenAt[next] === UNSEEN) return next;
      if (earliest[next]! < earliest[visit.state]!) earliest[visit.state] = earliest[next]!;
    }
    return undefined;
  };

  steps.forEach((step, root) => {
    if (step && seenAt[root] === UNSEEN) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { state } = top;
      const next = nextUnseen(top);
      if (next !== undefined) {
        enter(next);
        continue;
      }
      path.pop();
      if (earliest[state] !== seenAt[state]) continue;
      const component = unassigned.splice(unassigned.lastIndexOf(state));
      for (const member of component) earliest[member] = Infinity;
      components.push(component);
    }
  });
  return components.reverse();
}
