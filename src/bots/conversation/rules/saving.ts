// Stores a rule when its answer comes back from the sandbox, so that one that does not run is
// never saved, and "Saved" is said only of what is already stored.
import type { RuleLimits } from "../../../common/settings.js";
import { counted, grouped } from "../../../common/wording.js";
import type { Question, Resolved } from "../../../engine/questions/question.js";
import type { Request } from "../../../queue/contracts.js";
import type { Reply } from "../../../render/reply.js";
import type { Services } from "../../platform.js";
import { type Button, commandButton } from "../posts/buttons.js";
import { paragraph, type Remark } from "../posts/post.js";
import { Steps } from "../steps.js";
import { writeSave } from "./commands.js";

/** What to put above the reply. It rejects while the rule cannot be stored, to be tried again. */
export async function saveOnDelivery(
  { id, question: { saveAs: name } }: Request,
  { kind, resolved }: Reply,
  user: string,
  { rules, store }: Services,
): Promise<Remark> {
  if (name !== undefined && kind === "refusal") return remark(`I have not saved ${name}.`);
  if (name === undefined || kind !== "answer" || !resolved) return { text: [], buttons: [] };

  const saved = `Saved. Run it as ${name}.`;
  // A post that is tried again must not bring back what a later save or forget has replaced.
  const steps = new Steps(store, id);
  if (await steps.isTaken("saved").catch(() => false)) return remark(saved);
  const owner = { kind: "user", id: user } as const;
  const result = await rules.save(owner, name, ruleOf(resolved), { user, isManager: false });
  if (result === "too-many" || result === "too-large") {
    return remark(`I have not saved ${name}. ${explainLimit(result, "you", rules.limits)}`);
  }
  await steps.take("saved").catch(() => {});
  if (result !== "replaced") return remark(saved);
  return remark(`Saved, in place of your earlier ${name}.`, undoButton(name, false, user));
}

/** Makes Edit and the suggestions under a refused save run the whole command, and so save. */
export function keepSaving(reply: Reply, saveAs: string | undefined): Reply {
  const { kind, resolved, suggestions } = reply;
  if (saveAs === undefined || kind !== "refusal" || !resolved) return reply;
  return {
    ...reply,
    // A reply to the refusal is a new question, which must not be saved unasked.
    resolved: {
      question: { ...resolved.question, saveAs: undefined },
      script: writeSave(saveAs, resolved.script),
    },
    suggestions: suggestions?.map(({ label, question }) => ({
      label: writeSave(saveAs, label),
      question: { ...question, saveAs },
    })),
  };
}

/** `holder` is "you", or what the platform calls a server. */
export function explainLimit(
  limit: "too-many" | "too-large",
  holder: string,
  { perUser, perServer, bytes }: RuleLimits,
): string {
  const isUser = holder === "you";
  const whose = isUser ? "a user" : `a ${holder}`;
  const reached =
    limit === "too-many"
      ? `${counted(isUser ? perUser : perServer, "rule")} for ${whose} (${isUser ? "RULES_PER_USER" : "RULES_PER_SERVER"})`
      : `${grouped(bytes / 1024)} KiB of rules for ${whose} (RULES_KB)`;
  return `The limit is ${reached}. Type saved to list them, and forget one to make room.`;
}

export function undoButton(name: string, isServers: boolean, user: string): Button {
  return commandButton("Undo", `undo ${isServers ? "server " : ""}${name}`, user);
}

/**
 * A rule is one text, so that what `show` shows is what runs. It keeps a copy of each rule that it
 * calls, which it needs wherever it is published.
 */
function ruleOf({ question, script }: Resolved): Question {
  const { source, language, followUps = [], overrides = [], options } = question;
  const rules = question.rules?.map((rule) => ({ ...rule, whose: "A saved copy of" }));
  const isOneText = followUps.length + overrides.length === 0 && !question.search;
  return { ...(isOneText ? { source, language } : { source: script }), options, rules };
}

function remark(text: string, button?: Button): Remark {
  return { text: [paragraph("body", text)], buttons: button ? [[button]] : [] };
}
