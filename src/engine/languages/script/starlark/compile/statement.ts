import type { Block, Choice, Statement } from "../../../../../grammar/script/tree.js";
import { compileTarget, compileUpdate } from "./assignment.js";
import { compileLoop } from "./loops.js";
import { chooseInLockstep, firstThatHolds } from "./operators.js";
import type { Compiler } from "./compiler.js";
import { SCRIPT } from "../values/costs.js";
import { BREAK, CONTINUE, type Execute, type Frame, type Signal } from "../functions/function.js";
import type { Call, Lockstep } from "../values/thread.js";
import { ObjectValue, type Value } from "../values/values.js";

const NOTHING: Execute = () => undefined;

export function compileStatements(block: Block, compiler: Compiler): Execute {
  const steps = block.map((statement) => compileStatement(statement, compiler));
  if (steps.length <= 1) return steps[0] ?? NOTHING;
  if (steps.length === 2) {
    const [first, second] = [steps[0]!, steps[1]!];
    return (frame) => {
      const signal = first(frame);
      return signal === undefined ? second(frame) : signal;
    };
  }
  return (frame) => {
    for (let place = 0; place < steps.length; place++) {
      const signal = steps[place]!(frame);
      if (signal !== undefined) return signal;
    }
    return undefined;
  };
}

export function compileStatement(node: Statement, compiler: Compiler): Execute {
  compiler.units += 1.5;
  switch (node.kind) {
    case "pass":
      return NOTHING;
    case "break":
      return () => BREAK;
    case "continue":
      return () => CONTINUE;
    case "return":
      return node.value ? compiler.expression(node.value).evaluate : () => null;
    case "expression": {
      const operand = compiler.expression(node.value);
      const call = compiler.callAt(node.span);
      return (frame) => discard(operand.valueIn(frame), call);
    }
    case "assign":
    case "def": {
      const operand = compiler.expression(node.value);
      const destination = compileTarget(node.target, compiler);
      return (frame) => destination.store(frame, operand.valueIn(frame));
    }
    case "update":
      return compileUpdate(node, compiler);
    case "if":
      return compileChoice(node, compiler);
    case "for":
      return compileLoop(node, () => compileStatements(node.body, compiler), compiler);
  }
}

export function discard(value: Value, call: Call): undefined {
  if (!(value instanceof ObjectValue)) return;
  const { host, lockstep } = call.thread;
  const sample = lockstep ? lockstep.settledType(value) : value;
  if (sample instanceof ObjectValue) host.discarded(call, sample);
}

interface Body {
  readonly execute: Execute;
  readonly units: number;
}

function compileChoice(node: Choice, compiler: Compiler): Execute {
  const { thread } = compiler;
  const { budget } = thread;
  const compileBody = (block: Block): Body => {
    const [execute, units] = compiler.apart(() => compileStatements(block, compiler));
    return { execute, units };
  };
  const branches = node.branches.map(({ condition, body }) => {
    return { condition, test: compiler.expression(condition), body: compileBody(body) };
  });
  const otherwise = node.otherwise.length > 0 ? compileBody(node.otherwise) : undefined;
  const run = (body: Body | undefined, frame: Frame): Signal => {
    if (!body) return undefined;
    budget.spend(body.units, SCRIPT);
    return body.execute(frame);
  };
  const runInLockstep = (frame: Frame, lockstep: Lockstep): Signal =>
    chooseInLockstep(branches, frame, lockstep, (branch) => run(branch?.body ?? otherwise, frame));
  return (frame) => {
    if (thread.lockstep) return runInLockstep(frame, thread.lockstep);
    return run(firstThatHolds(branches, frame)?.body ?? otherwise, frame);
  };
}
