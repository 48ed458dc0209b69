// Saved rules as text and as files: `saved`, `show` and `export`.
import { counted } from "../../../common/wording.js";
import type { Question } from "../../../engine/questions/question.js";
import type { Paragraph } from "../../../render/reply.js";
import type { Owner, Rule } from "../../../storage/lasting/rules.js";
import { commandButton } from "../posts/buttons.js";
import { paragraph, textFile, withScript } from "../posts/post.js";
import { type Said, say } from "../reaction.js";
import { writeSave } from "./commands.js";
import { type ReachedRule, type SavedRules, summarise } from "./saved-rules.js";

/** Past this many rules, a list has only their names. */
const MAX_SUMMARISED = 15;
/** A message takes ten files, and one is the whole record. */
const MAX_RULE_FILES = 8;
const HOW_TO_SAVE = "Save one like this: save greatsword = 2d6+4";

export function listRules(rules: readonly ReachedRule[], serverWord: string): Said {
  if (rules.length === 0) return say(`You have no saved rules yet. ${HOW_TO_SAVE}`);
  const section = (title: string, kind: Owner["kind"]): Paragraph[] => {
    const listed = rules.filter(({ owner }) => owner.kind === kind);
    if (listed.length === 0) return [];
    const width = Math.max(...listed.map(({ name }) => name.length));
    const lines =
      rules.length > MAX_SUMMARISED
        ? paragraph("body", listed.map(({ name }) => name).join(", "))
        : paragraph(
            "code",
            listed.map((rule) => `${rule.name.padEnd(width)}  ${summarise(rule)}`).join("\n"),
          );
    return [paragraph("headline", title), lines];
  };
  return say([
    ...section("Your rules", "user"),
    ...section(`This ${serverWord}'s rules`, "server"),
    paragraph("note", "Run one by its name. Type help saved for what else you can do."),
  ]);
}

export function showRule(rule: ReachedRule, rules: SavedRules, opening = ""): Said {
  const { name, question, owner } = rule;
  const edit = `edit ${owner.kind === "server" ? "server " : ""}${name}`;
  const heading = say([paragraph("headline", `${opening}${rules.whose(rule)} ${name}`)], {
    buttons: [[commandButton("Edit", edit, rules.actor.user)]],
  });
  const shown = withScript(heading, withCopies(question));
  const advice = `Run it as ${name}, alone or followed by a change.`;
  return { ...heading, ...shown, text: [...shown.text, paragraph("note", advice)] };
}

export function exportRules(
  own: readonly Rule[],
  published: readonly { server: Owner; rule: Rule }[],
): Said {
  if (own.length + published.length === 0) return say(`You have no saved rules. ${HOW_TO_SAVE}`);
  const inOneFile = own.map(({ name, question }) => writeSave(name, withCopies(question)));
  const texts =
    own.length > MAX_RULE_FILES
      ? [textFile("saved-rules.txt", `${inOneFile.join("\n\n")}\n`, "Your rules")]
      : own.map(({ name, question }) =>
          textFile(`${name}.dice`, `${withCopies(question)}\n`, name),
        );
  const record = JSON.stringify({ version: 1, rules: own, published }, null, 2);
  return say(
    `Here is what I hold: ${counted(own.length, "rule")} of your own, and ${published.length} that ` +
      "you published. saved-rules.json has them all, with their earlier versions.",
    { attachments: [...texts, textFile("saved-rules.json", record, "All of your rules")] },
  );
}

/** A rule's text, and as comments that of each rule of which it keeps a copy. */
function withCopies({ source, rules = [] }: Question): string {
  const copies = rules.map(({ name, question }) =>
    `where ${name} is:\n${withCopies(question)}`.replace(/^/gm, "# "),
  );
  return [source, ...copies].join("\n");
}
