// Turns a script's tree into closures, each of which takes a frame and gives a value.
//
// resolve.ts goes first, and gives every local name a slot. Then expression.ts and statement.ts
// hand each node to the file for its kind. While compiling, the work of each block is added up, so
// that running it costs one charge to the budget and not one for every node.
import type { Block, Expression, Statement } from "../../../../../grammar/script/tree.js";
import type { Execute } from "../functions/function.js";
import { Compiler } from "./compiler.js";
import { compileExpression } from "./expression.js";
import type { Operand } from "./operand.js";
import { compileStatement, compileStatements } from "./statement.js";

export class ModuleCompiler extends Compiler {
  expression(node: Expression): Operand {
    return compileExpression(node, this);
  }

  block(statements: Block): Execute {
    return compileStatements(statements, this);
  }

  /** An expression that stands alone gives its value, unless it is a docstring. */
  topLevel(node: Statement): Execute {
    const isBare =
      node.kind === "expression" &&
      !(node.value.kind === "constant" && typeof node.value.value === "string");
    return isBare ? this.expression(node.value).evaluate : compileStatement(node, this);
  }
}
