import type { UserLimits } from "../../common/settings.js";
import { counted } from "../../common/wording.js";
import { MEMORY_DAYS } from "./threads/memory.js";

export const UNAVAILABLE = "Sorry, I cannot take requests just now. Please try again in a minute.";

export function tooFast({ perMinute }: UserLimits): string {
  const limit = counted(perMinute, "request");
  return `You have reached the limit of ${limit} in a minute. Try again shortly.`;
}

export function tooManyWaiting({ running, waiting }: UserLimits): string {
  return (
    `I am still working on your earlier requests, and the limit is ${running} running and ` +
    `${waiting} waiting. Ask this one again when they are answered.`
  );
}

export const NOTHING_TO_FOLLOW =
  "I found no script for this to follow. Send a follow-up under the script or its answer.";

export const FOLLOWS_OWN = "This follows your last answer in this channel.";

export const WAS_EDITED = "The script has been edited, so this starts again from its new text.";

export const PARTLY_READ =
  "I could not read all of this thread, so I may have missed a newer script, and used the last " +
  "that I know of. For another, open its message's menu and choose Dice odds.";

export const LAST_WAS_PRIVATE =
  "Your last answer here was private, so I will not build on it in public. Use its buttons, or " +
  "send the whole question.";

export const MENTION_IS_PUBLIC =
  "Everyone here sees my reply to a message. For a private answer, type /dice private and your " +
  "question, or send me a direct message.";

export const EDITOR_NEEDS_COMMAND =
  "A message cannot open the editor. Press Edit under an answer or a rule, or type /dice edit.";

export const NOT_YOUR_BUTTON = "That button is for the person who asked.";

export function nothingToSave(name: string): string {
  return `I found nothing here to save. Reply to an answer or a script, or type save ${name} = and the rule.`;
}

export function namesAnotherRule(name: string): string {
  return `There, ${name} is someone else's rule, or an earlier version of yours. Send the whole question.`;
}

export const EXPIRED =
  `Sorry, that answer has expired: I keep a script for ${MEMORY_DAYS} days at most. ` +
  "Ask again with /dice for a fresh one.";

export const NOT_YOURS = "That answer is private, so only the person who asked can use it.";

export const NOTHING_TO_READ =
  "I found no dice in that message. I read text such as 2d6+3, code blocks and .dice files.";

export const EDITOR = {
  title: "Dice odds",
  label: "A question, a roll or a script",
  placeholder: "d20+7 vs AC 15 with advantage",
};

export const NAME_FORM = {
  title: "Save this rule",
  label: "A name to run it by",
  placeholder: "greatsword",
  maxLength: 32,
};

export const TOO_LONG_TO_EDIT =
  "That script is too long for the editor. Change it as a file, and send that to me.";

export const NO_EDITOR = "Sorry, the editor did not open. Please try again.";
