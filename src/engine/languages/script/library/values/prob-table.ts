import {
  builtin,
  Dict,
  failure,
  isNumeric,
  isSequence,
  ITEMS,
  listBytes,
  ObjectValue,
  required,
  type Builtin,
  type Numeric,
  type Value,
} from "../../starlark/index.js";
import { advised } from "../arguments/types.js";

export type Row = readonly [label: string, value: Numeric];

export class ProbTable extends ObjectValue {
  readonly rows: readonly Row[];

  constructor(rows: readonly Row[]) {
    super();
    this.rows = rows;
  }

  get typeName(): string {
    return "ProbTable";
  }

  override get description(): string {
    return "a table";
  }

  bytes(): number {
    return this.rows.length * listBytes(2);
  }

  override contents(): readonly Row[] {
    return this.rows;
  }
}

function rowOf(row: Value, index: number): Row {
  const items = isSequence(row) ? row.items : [];
  const [label, value = null] = items;
  if (items.length === 2 && typeof label === "string" && isNumeric(value)) return [label, value];
  throw failure(
    `Row ${index + 1} of the table must be a label in quotes and a number, ` +
      'such as (f"Need {target}", roll.p_ge(target)).',
  );
}

export const PROB_TABLE: Builtin = builtin({
  name: "prob_table",
  parameters: [
    required("rows", advised(ITEMS, Dict, "A dict needs no prob_table.", "Give it to output.")),
  ],
  summary: "A table of (label, chance) pairs, to pass to output. They need not add up to 1.",
  example: 'output("To hit", prob_table([(f"AC {ac}", d20 + 5 >= ac) for ac in range(12, 19)]))',
  run({ budget }, rows) {
    if (rows.length === 0) throw failure("prob_table() needs at least one row.");
    budget.spend(10 * rows.length, "Making this table");
    budget.allocate(rows.length * listBytes(2), "Making this table");
    return new ProbTable(rows.map(rowOf));
  },
});
