import { BoundMethod, methodsOf, noSuchMethod } from "./attributes.js";
import { builtin, type Builtin, byName } from "../functions/builtin.js";
import { chargeList } from "../values/costs.js";
import { ANY, optional, required, STRING } from "../functions/parameters.js";
import { List, truth, typeName } from "../values/values.js";
import { COLLECTION_BUILTINS } from "./collections.js";
import { NUMBER_BUILTINS } from "./numbers.js";
import { TEXT_BUILTINS } from "./text.js";

/** The functions that a script has under any host. */
export const UNIVERSE: ReadonlyMap<string, Builtin> = byName([
  ...COLLECTION_BUILTINS,
  ...NUMBER_BUILTINS,
  ...TEXT_BUILTINS,
  builtin({ name: "bool", parameters: [optional("x", ANY, false)], run: (_call, x) => truth(x) }),
  builtin({ name: "type", parameters: [required("x", ANY)], run: (_call, x) => typeName(x) }),
  builtin({
    name: "dir",
    parameters: [required("x", ANY)],
    run(call, value) {
      const methods = methodsOf(value);
      chargeList(call.budget, methods.size, 10);
      return new List([...methods.keys()].sort());
    },
  }),
  builtin({
    name: "hasattr",
    parameters: [required("x", ANY), required("name", STRING)],
    run: (_call, value, name) => methodsOf(value).has(name),
  }),
  builtin({
    name: "getattr",
    parameters: [required("x", ANY), required("name", STRING), optional("default", ANY)],
    run(call, value, name, fallback) {
      const method = methodsOf(value).get(name);
      if (method) return new BoundMethod(value, method, call);
      if (fallback === undefined) throw noSuchMethod(value, name);
      return fallback;
    },
  }),
]);

/** For a host's builtin that extends a universal one, and hands it the ordinary cases. */
export function universal(name: string): Builtin {
  const found = UNIVERSE.get(name);
  if (!found) throw new RangeError(`No universal function is named ${name}.`);
  return found;
}
