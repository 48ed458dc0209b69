// The words for modifiers and conditions.
import { listed } from "../../../../common/wording.js";
import type { Relation, Validator } from "../../../../grammar/notation/tree.js";
import type {
  Condition,
  DiceSource,
  ExplosionPlan,
  Plan,
  Rules,
  Scoring,
  SetPlan,
} from "../plan/plan.js";
import { judgesSet } from "../plan/rules.js";

export function comparedTo(relation: Relation, value: number): string {
  switch (relation) {
    case "=":
      return String(value);
    case "!=":
      return `anything but ${value}`;
    case "<":
      return `${value - 1} or less`;
    case "<=":
      return `${value} or less`;
    case ">":
      return `${value + 1} or more`;
    case ">=":
      return `${value} or more`;
  }
}

function validatorWords(validator: Validator): string {
  const nested = (part: Validator): string =>
    part.kind === "either" || part.kind === "every"
      ? `(${validatorWords(part)})`
      : validatorWords(part);
  switch (validator.kind) {
    case "compare": {
      const { relation, value, modulus } = validator;
      if (modulus === null) return comparedTo(relation, value);
      if (modulus === 2 && relation === "=" && (value === 0 || value === 1)) {
        return value === 0 ? "an even number" : "an odd number";
      }
      return `a number that leaves ${comparedTo(relation, value)} when divided by ${modulus}`;
    }
    case "range":
      return `${validator.low} to ${validator.high}`;
    case "every":
      return validator.parts.map(nested).join(" and also ");
    case "either":
      return validator.rest.reduce(
        (words, { exclusive, part }) =>
          `${words}${exclusive ? ", or else but not both," : " or"} ${nested(part)}`,
        nested(validator.first),
      );
  }
}

/** What single dice must show. */
export function shown({ scope, validator }: Condition): string {
  return `${validatorWords(validator)}${scope === "die" ? " as rolled" : ""}`;
}

/** What follows "if". */
export function conditionWords({ scope, validator }: Condition): string {
  const subject = {
    each: "it is",
    die: "it is",
    all: "every die shows",
    any: "any die shows",
    total: "the dice add up to",
  };
  return `${subject[scope]} ${validatorWords(validator)}`;
}

export function modifierWords(
  { source, rules }: SetPlan,
  describe: (limit: Plan) => string,
): string[] {
  return [...(source.kind === "dice" ? rollingWords(source, describe) : []), ...ruleWords(rules)];
}

function rollingWords(
  { faces, reroll, unique, explosion, batches }: DiceSource,
  describe: (limit: Plan) => string,
): string[] {
  const words: string[] = [];
  if (reroll) {
    words.push(
      `reroll ${validatorWords(reroll.validator)} ${reroll.once ? "once" : "as often as it comes up"}`,
    );
  }
  if (unique)
    words.push(unique.once ? "reroll a repeated face once" : "reroll repeats until all differ");
  if (explosion) words.push(explosionWords(explosion, highestFace(faces), describe));
  if (batches) words.push("roll as many again whenever they all match");
  return words;
}

function explosionWords(
  { trigger, compounds, penetrates, limit }: ExplosionPlan,
  highest: string,
  describe: (limit: Plan) => string,
): string {
  const face = trigger ? validatorWords(trigger) : highest;
  const action = compounds ? "rolling again and adding to the same die" : "rolling another die";
  const times =
    limit && (limit.kind === "constant" && limit.value === 1 ? "once" : `${describe(limit)} times`);
  const details = [
    action,
    penetrates && "1 less for each added roll",
    times && `at most ${times} for each die`,
  ].filter(Boolean);
  return `explode on ${face} (${details.join(", ")})`;
}

function highestFace(faces: DiceSource["faces"]): string {
  if (faces.kind === "faces") return String(faces.die.maximum());
  return faces.kind === "constant" ? String(faces.value) : "the highest face";
}

function ruleWords({ floor, ceiling, replacements, filter, selections, order }: Rules): string[] {
  const words: string[] = [];
  if (floor !== null) words.push(`raise each die to at least ${floor}`);
  if (ceiling !== null) words.push(`cap each die at ${ceiling}`);
  if (replacements.length > 0) {
    words.push(
      `treat ${listed(
        replacements.map(({ condition, value }) => `${shown(condition)} as ${value}`),
        "and",
      )}`,
    );
  }
  if (filter) {
    words.push(
      judgesSet(filter)
        ? `keep them only if ${conditionWords(filter)}`
        : `keep only dice that show ${shown(filter)}`,
    );
  }
  for (const { keeps, end, count } of selections) {
    words.push(`${keeps ? "keep" : "drop"} the ${end}${count === 1 ? "" : ` ${count}`}`);
  }
  if (order) words.push(`sort from ${order === "ascending" ? "low to high" : "high to low"}`);
  return words;
}

/** Empty for a plain total. */
export function scoringWords(scoring: Scoring): string {
  switch (scoring.kind) {
    case "sum":
      return "";
    case "count": {
      const { successes, failures } = scoring;
      if (judgesSet(successes)) return `score 1 if ${conditionWords(successes)} and otherwise 0`;
      const isOneFace =
        successes.validator.kind === "compare" &&
        successes.validator.relation === "=" &&
        successes.validator.modulus === null;
      return `count ${isOneFace ? "each " : ""}${shown(successes)}${failures ? `, less one for each ${shown(failures)}` : ""}`;
    }
    case "occurrences": {
      const faces = scoring.among ? `the faces of ${shown(scoring.among)}` : "the faces";
      return `count ${faces} that come up ${scoring.width === 1 ? "at all" : `${scoring.width} or more times`}`;
    }
    case "groups":
      return `count the most groups that can each add up to ${scoring.target} or more`;
  }
}
