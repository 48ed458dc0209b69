import type {
  Expression,
  Modifier,
  Primary,
  Step,
  Suffix,
  Term,
} from "../../../../grammar/notation/tree.js";
import { isRelation } from "../../../odds/distributions/operators.js";

const SET_KINDS = new Set<Primary["kind"]>(["dice", "group", "list", "previous", "borrowed"]);

/** A term of an expression, with the operator before it. */
export interface Link {
  readonly operator: Step["operator"] | null;
  readonly term: Term;
}

export function linksOf({ first, steps }: Expression): Link[] {
  return [{ operator: null, term: first }, ...steps];
}

export function isComparison(link: Link | undefined): boolean {
  return link?.operator ? isRelation(link.operator.sign) : false;
}

export function isModifier(suffix: Suffix): suffix is Modifier {
  return suffix.kind !== "label" && suffix.kind !== "branch" && suffix.kind !== "unknown";
}

export function hasSuffix({ suffixes }: Term, ...kinds: Suffix["kind"][]): boolean {
  return suffixes.some(({ kind }) => kinds.includes(kind));
}

export function isSet({ kind }: Primary): boolean {
  return SET_KINDS.has(kind);
}

/** The terms that are dice, through brackets, groups and functions. */
export function diceTermsIn(term: Term): Term[] {
  const within = (expressions: readonly Expression[]): Term[] =>
    expressions.flatMap(linksOf).flatMap((link) => diceTermsIn(link.term));
  const { primary } = term;
  switch (primary.kind) {
    case "dice":
      return [term];
    case "brackets":
      return within([primary.inner]);
    case "group":
      return within(primary.members);
    case "call":
      return within(primary.operands);
    default:
      return [];
  }
}

export type ModifierOf<Kind extends Modifier["kind"]> = Extract<Modifier, { kind: Kind }>;

export function allOf<Kind extends Modifier["kind"]>(
  modifiers: readonly Modifier[],
  ...kinds: Kind[]
): ModifierOf<Kind>[] {
  const wanted: readonly string[] = kinds;
  return modifiers.filter((modifier): modifier is ModifierOf<Kind> =>
    wanted.includes(modifier.kind),
  );
}
