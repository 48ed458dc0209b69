// Attacks in D&D 5e, as a call of the attack preset.
import { counted } from "../../../../../common/wording.js";
import { countInWords } from "../conditions.js";
import type { FrameReader } from "../reader.js";
import { refuseCount, takeOutOf, takeRepeats } from "../repeats.js";
import { takeD20Values, takeDefenses, takeTrade } from "../rules.js";
import { constantOf, isD20Roll, isDice, termsText } from "../terms.js";
import { call, capitalised, specOf, type Written } from "../written.js";
import { takeResult, type AttackResult } from "./attack-rolls.js";
import { bonusText, hasDamage, takeBonus, takeDamage, takeDamageGoal } from "./combat.js";

const VERBS: Record<AttackResult, string> = { hits: "hit", misses: "miss", crits: "crit" };

export function isAttack(reader: FrameReader): boolean {
  if (reader.has("ac") || reader.has("critOn") || reader.has("count", ({ of }) => of === "crits"))
    return true;
  const isOfD20 = !reader.has("roll", (roll) => !isD20Roll(roll));
  if (reader.has("outcome", ({ name, isAsked }) => name === "crit" && (isAsked || isOfD20)))
    return true;
  if (reader.has("dc")) return false;
  const isToHit =
    reader.has("bonus", ({ role }) => role === "hit") ||
    reader.has("roll", (roll) => roll.role === "hit" && isD20Roll(roll));
  const hasBonus =
    reader.has("bonus", ({ role }) => role !== "damage") || reader.has("roll", isD20Roll);
  const hasDamageToo = reader.has("roll", ({ role }) => role === "damage") && reader.has("target");
  return (
    (isToHit && (reader.has("target") || hasDamage(reader))) ||
    (hasBonus && hasDamageToo) ||
    (reader.has("attacks") && !reader.has("test")) ||
    (hasBonus &&
      isOfD20 &&
      reader.asksAbout("hit", "miss") &&
      !reader.has("test") &&
      !reader.has("stage"))
  );
}

export function writeAttack(reader: FrameReader): Written {
  const bonus = takeBonus(reader, "hit");
  const ac = (reader.take("ac") ?? reader.take("target"))?.value;
  const terms = takeDamage(reader);
  const repeats = takeRepeats(reader, ["hits", "misses", "crits"]) ?? takeOutOf(reader);
  const rounds = reader.take("rounds")?.value ?? 1;
  const size = (repeats?.number ?? 1) * rounds;
  const crit = reader.take("critOn")?.value;
  const goal = terms && takeDamageGoal(reader);
  // With damage, "no crits" or "on a crit" is a house rule or a condition, and is left to be refused.
  const mayAskResult =
    !terms || ((reader.asks("chance") || reader.asks("count")) && !reader.mentions("damage"));
  const asked = mayAskResult ? takeResult(reader, repeats, size) : refuseCount(reader, repeats);
  const isOfCrits =
    asked?.result === "crits" || (!asked && !terms && ac === undefined && crit !== undefined);
  if (!isOfCrits && ac === undefined)
    throw reader.missing("What is the AC?", "AC 15", "AC 12 to 20");
  if (!isOfCrits && !bonus) throw reader.missing("What is the attack bonus?", "+5 to hit");
  if (
    !terms &&
    (reader.has("hp") ||
      reader.mentions("damage") ||
      reader.has("count", ({ of }) => of === "damage"))
  ) {
    throw reader.missing("What is the damage of a hit?", "1d8+3 damage");
  }
  reader.takeAll("topic", (topic) => topic === "each");
  reader.assumptions.add(
    `D&D 5e (2014): a natural 1 misses, and a natural ${crit && crit < 20 ? `${crit} or more` : 20} always hits${terms ? " and rolls the damage dice twice" : ""}`,
  );

  if (size > 1 && terms?.some((term) => isDice(term) && term.isNamed)) {
    const text =
      "Every hit deals the named dice here. The rules allow some, such as Sneak Attack, only once a turn.";
    reader.notes.push({ text, isWarning: true });
  }

  const trade = takeTrade(reader);
  const toHit = (bonus?.bonus ?? 0) + trade.toHit;
  const damage =
    terms && termsText(trade.damage === 0 ? terms : [...terms, constantOf(trade.damage)]);
  const d20 = { ...takeD20Values(reader), crit, extra: bonus?.extra };
  const defenses = terms ? takeDefenses(reader) : {};
  const target = { bonus: bonus && toHit, ac };
  const number = { attacks: repeats?.number, rounds: rounds === 1 ? undefined : rounds };
  const attacks =
    (repeats ? counted(repeats.number, "attack") : "an attack") +
    (rounds === 1 ? "" : ` a round for ${rounds} rounds`) +
    (bonus ? ` at ${bonusText(toHit, bonus.extra)}` : "") +
    (ac === undefined ? "" : ` against AC ${ac}`);

  if (damage !== undefined && (goal || !asked)) {
    if (asked)
      throw reader.refusal(
        "That asks about the hits and about the damage.",
        "Ask one of them at a time.",
      );
    const form = call("attack", {
      ...target,
      damage,
      ...number,
      ...d20,
      ...defenses,
      ...goal?.values,
    });
    const from = `${attacks}, for ${damage} a hit`;
    if (!goal) return { form, question: `The damage of ${from}`, isChance: false };
    return {
      form,
      question: `The chance of ${goal.event} from ${from}`,
      title: goal.event,
      isChance: true,
    };
  }
  const result = asked?.result ?? (isOfCrits ? "crits" : "hits");
  const wanted = asked?.wanted && specOf(reader, asked.wanted, size);
  const form = call("attack", { ...target, ...number, ...d20, ask: result, wanted });
  if (asked?.wanted) {
    const many = countInWords(asked.wanted);
    return {
      form,
      question: `The chance that ${many} ${VERBS[result]}, of ${attacks}`,
      title: capitalised(`${many} ${VERBS[result]}`),
      isChance: true,
    };
  }
  const question =
    size > 1
      ? `How many ${VERBS[result]}, of ${attacks}`
      : `The chance to ${VERBS[result]} with ${attacks}`;
  return { form, question, isChance: size <= 1 };
}
