import type { FunctionLiteral } from "../../../../../grammar/script/tree.js";
import { type Code, type Evaluate, ScriptFunction } from "../functions/function.js";
import { chargeList } from "../values/costs.js";
import type { Compiler } from "./compiler.js";
import { valuesOf } from "./operand.js";

const CALL_UNITS = 4;

export function compileFunction(node: FunctionLiteral, compiler: Compiler): Evaluate {
  const parameters = node.parameters.filter(({ name }) => name !== null);
  const slotOf = (wanted: string): number | undefined => {
    const slot = parameters.findIndex(({ kind }) => kind === wanted);
    return slot < 0 ? undefined : slot;
  };
  const starred = node.parameters.findIndex(({ kind }) => kind !== "plain");
  const frameSize = compiler.resolution.frameSizes.get(node)!;
  const [[body, units], reads] = compiler.inFunction(() =>
    compiler.apart(() => compiler.block(node.body)),
  );
  const code: Code = {
    name: node.name,
    source: node,
    captures: [...reads.captures.values()],
    slotsRead: reads.slots,
    slots: new Map(
      parameters.flatMap(({ kind, name }, slot) => (kind === "plain" ? [[name!.name, slot]] : [])),
    ),
    positional: starred < 0 ? parameters.length : starred,
    restSlot: slotOf("*"),
    keywordsSlot: slotOf("**"),
    frameSize,
    units: CALL_UNITS + units + Math.ceil(frameSize / 4),
    body,
  };

  const { thread } = compiler;
  const fallbacks = compiler.operands(parameters.map(({ fallback }) => fallback));
  const hasDefaults = parameters.some(({ fallback }) => fallback);
  const noDefaults = hasDefaults ? undefined : parameters.map(() => undefined);
  return (frame) => {
    // The new function keeps this frame alive.
    chargeList(thread.budget, parameters.length + frame.slots.length, 2);
    const defaults =
      noDefaults ??
      valuesOf(fallbacks, frame, thread).map((value, slot) => {
        return parameters[slot]?.fallback ? value : undefined;
      });
    return new ScriptFunction(code, defaults, frame);
  };
}
