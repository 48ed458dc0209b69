// Damage against a saving throw in D&D 5e, as a call of the save preset.
import { quote } from "../../quote.js";
import { takeFailure, takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import { takeD20Values, takeDefenses } from "../rules.js";
import { termsText } from "../terms.js";
import { call, notation, type Written } from "../written.js";
import { bonusText, hasDamage, takeBonus, takeDamage, takeDamageGoal } from "./combat.js";

export function isSave(reader: FrameReader): boolean {
  if (!hasDamage(reader) || reader.has("ac")) return false;
  const isNamed =
    reader.has("onSave") ||
    reader.has("bonus", ({ role }) => role === "save") ||
    reader.has("stage", ({ step }) => step === "save");
  const isDamage =
    reader.has("roll", ({ role }) => role === "damage") ||
    reader.mentions("save", "damage") ||
    reader.has("scale") ||
    reader.has("hp") ||
    reader.peek("roll").length > 1 ||
    !reader.has("roll");
  return isNamed || (reader.has("dc") && isDamage);
}

export function writeSave(reader: FrameReader): Written {
  const bonus = takeBonus(reader, "save");
  const dc = (reader.take("dc") ?? reader.take("target"))?.value;
  if (dc === undefined) throw reader.missing("What is the DC of the save?", "DC 15");
  if (!bonus) throw reader.missing("What is the bonus to the save?", "save +2", "save +0 to +8");
  const terms = takeDamage(reader);
  if (!terms) throw reader.missing("What is the damage?", "8d6 damage");
  const damage = termsText(terms);
  const onSave = reader.take("onSave")?.value;
  const half = onSave
    ? onSave === "half"
    : !!reader.take("scale", ({ operator, by, leads }) => operator === "/" && by === 2 && !leads);
  reader.take("given", (name) => name === "fail" && onSave !== undefined);
  const goal = takeDamageGoal(reader);
  const [d20, defenses] = [takeD20Values(reader), takeDefenses(reader)];
  const added = bonusText(bonus.bonus, bonus.extra);
  const save = `a save at ${added} against DC ${dc}`;

  if (reader.said("hp") && reader.asksAbout("pass", "fail")) {
    throw reader.refusal(
      "That asks about the save and about the damage.",
      "Ask for the chance to survive, or leave out the hit points.",
    );
  }
  // Unless "half" goes with it, a success may be meant as one that has happened.
  const [passed] = reader.peek(
    "outcome",
    ({ name, isAsked }, clause) =>
      name === "pass" &&
      !isAsked &&
      reader.before(clause)?.slot !== "scale" &&
      !reader.said("scale", (_, scale) => reader.isBefore(clause, scale)),
  );
  if (passed && !onSave && !reader.asks("chance")) {
    throw reader.refusal(
      `I cannot tell what ${quote(passed)} changes.`,
      "Say “half on a success”. For a save that has been made, ask for the dice: “half of 8d6”.",
      passed,
    );
  }
  if (!goal && reader.asksAbout("pass", "fail")) {
    const fails = takeFailure(reader) !== takeNegation(reader);
    const count = 1 + Math.abs(d20.advantage ?? 0);
    const die = `${count > 1 ? count : ""}d20${d20.lucky ? "ro1" : ""}${count === 1 ? "" : d20.advantage! > 0 ? "kh1" : "kl1"}`;
    const form = notation(`${die}${added} ${fails ? "<" : ">="} ${dc}`);
    return {
      form,
      question: `The chance to ${fails ? "fail" : "pass"} ${save}`,
      title: fails ? "Save fails" : "Save passes",
      isChance: true,
    };
  }
  reader.assumptions.add(
    `D&D 5e (2014): meeting the DC saves, and a success takes ${half ? "half, rounded down" : "no damage"}`,
  );
  const form = call("save", {
    dc,
    bonus: bonus.bonus,
    damage,
    half,
    ...d20,
    extra: bonus.extra,
    ...defenses,
    ...goal?.values,
  });
  if (!goal)
    return { form, question: `The damage taken from ${damage}, with ${save}`, isChance: false };
  return {
    form,
    question: `The chance of ${goal.event} from ${damage}, with ${save}`,
    title: goal.event,
    isChance: true,
  };
}
