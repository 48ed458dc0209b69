import type { Validator } from "../../../../grammar/notation/tree.js";
import { RELATIONS } from "../../../odds/distributions/operators.js";
import { remainder } from "../../../odds/numbers/outcome-math.js";

/** Turns a written condition, such as `>=5|1`, into a test of one value. */
export function matcher(validator: Validator): (value: number) => boolean {
  switch (validator.kind) {
    case "compare": {
      const { modulus, value: bound } = validator;
      const holds = RELATIONS[validator.relation];
      if (modulus === null) return (value) => holds(value, bound);
      return (value) => holds(remainder(value, modulus), bound);
    }
    case "range":
      return (value) => value >= validator.low && value <= validator.high;
    case "every": {
      const parts = validator.parts.map(matcher);
      return (value) => parts.every((part) => part(value));
    }
    case "either": {
      const first = matcher(validator.first);
      const rest = validator.rest.map(({ exclusive, part }) => ({
        exclusive,
        test: matcher(part),
      }));
      return (value) => {
        let holds = first(value);
        for (const { exclusive, test } of rest) {
          holds = exclusive ? holds !== test(value) : holds || test(value);
        }
        return holds;
      };
    }
  }
}
