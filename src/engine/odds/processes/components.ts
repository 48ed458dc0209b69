import type { Budget } from "../../../common/budget.js";
import type { Chain } from "./chain.js";

const UNSEEN = -1;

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
  const path: { readonly state: number; edge: number }[] = [];
  let seen = 0;
  const enter = (state: number): void => {
    budget.spend(30 + steps[state]!.support.length, "Ordering these states");
    seenAt[state] = earliest[state] = seen++;
    unassigned.push(state);
    path.push({ state, edge: 0 });
  };

  steps.forEach((step, root) => {
    if (step && seenAt[root] === UNSEEN) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { state } = top;
      const next = steps[state]!.support[top.edge];
      if (next === undefined) {
        path.pop();
        if (earliest[state] !== seenAt[state]) continue;
        const component = unassigned.splice(unassigned.lastIndexOf(state));
        for (const member of component) earliest[member] = Infinity;
        components.push(component);
      } else if (steps[next] && seenAt[next] === UNSEEN) {
        // The edge is met again on the way back, and then taken into account.
        enter(next);
      } else {
        if (steps[next]) earliest[state] = Math.min(earliest[state]!, earliest[next]!);
        top.edge++;
      }
    }
  });
  return components.reverse();
}
