import { nearest } from "../../../../../common/spelling.js";
import { listed } from "../../../../../common/wording.js";
import {
  BOOL,
  builtin,
  byName,
  chargeList,
  failure,
  listBytes,
  method,
  ObjectValue,
  optional,
  required,
  rest,
  STRING,
  typeWhere,
  type Builtin,
  type Call,
  type MethodTable,
  type ParameterType,
} from "../../starlark/index.js";
import { Band } from "./band.js";
import { shortened } from "./faces.js";

interface Step {
  readonly label: string;
  readonly band: Band | undefined;
  readonly early: boolean;
}

const LABELS_SHOWN = 12;

/** A ladder of named results. */
export class Scale extends ObjectValue {
  readonly steps: readonly Step[];

  constructor(steps: readonly Step[]) {
    super();
    this.steps = steps;
  }

  get typeName(): string {
    return "Scale";
  }

  override get description(): string {
    return "a scale";
  }

  bytes(): number {
    return listBytes(this.steps.length);
  }

  override contents(): string[] {
    return this.steps.map(({ label }) => label);
  }

  override methods(): MethodTable {
    return SCALE_METHODS;
  }

  find(label: string, { budget }: Call): number {
    budget.spend(this.steps.length * (2 + label.length / 16), "Looking through this scale");
    return this.steps.findIndex((step) => step.label === label);
  }

  /** The position of a label that must be on the scale. */
  rankOf(label: string, call: Call): number {
    const rank = this.find(label, call);
    if (rank >= 0) return rank;
    const shown = shortened(label);
    throw failure(`"${shown}" is not a label on this scale.`, this.adviceFor(shown));
  }

  private adviceFor(unknown: string): string {
    const labels = this.steps.slice(0, LABELS_SHOWN).map(({ label }) => shortened(label));
    const meant = nearest(unknown, labels);
    if (meant) return `Did you mean "${meant}"?`;
    if (labels.length === 0 || this.steps.length > LABELS_SHOWN) return "Add it with .step(…).";
    const quoted = labels.map((label) => `"${label}"`);
    return `It has ${listed(quoted, "and")}.`;
  }
}

export const SCALE: ParameterType<Scale> = typeWhere(
  "a scale, made with scale().step(…)",
  (value) => value instanceof Scale,
);
const BAND = typeWhere("a range, such as 7..9, 10.. or 20..20", (value) => value instanceof Band);

export const SCALE_FUNCTION: Builtin = builtin({
  name: "scale",
  parameters: [],
  usage: 'Add its labels one by one with .step, as in scale().step("Low").step("High").',
  summary: "An empty ladder of named results. Add steps to it from worst to best.",
  example: 'ladder = scale().step("Miss", ..6).step("Hit", 7..)\noutput(bucket(2d6, ladder))',
  run({ budget }) {
    chargeList(budget, 0);
    return new Scale([]);
  },
});

export const SCALE_METHODS: MethodTable = byName([
  method(SCALE, {
    name: "step",
    parameters: [required("label", STRING), rest("band", BAND), optional("early", BOOL, false)],
    summary:
      "The scale with one more label on top. Where ranges overlap, early steps win, then earlier ones.",
    example:
      'ladder = scale().step("Miss", ..9).step("Hit", 10..).step("Critical", 20..20, early=True)\n' +
      "output(bucket(d20, ladder))",
    run(call, scale, label, bands, early) {
      if (label === "") throw failure("A step needs a label that is not empty.");
      if (bands.length > 1) throw failure("A step takes one range at most.");
      if (scale.find(label, call) >= 0) {
        throw failure(
          `"${shortened(label)}" is already on this scale.`,
          "Give each step its own label.",
        );
      }
      chargeList(call.budget, scale.steps.length + 1);
      return new Scale([...scale.steps, { label, band: bands[0], early }]);
    },
  }),
]);
