// Decides what the bot does about one input: ask the sandbox, or respond at once.
import { findPreset } from "../../engine/questions/presets/catalogue.js";
import type { Question } from "../../engine/questions/question.js";
import type { Ask, View } from "../../render/reply.js";
import type { ReplyPlan, Venue } from "./destination.js";
import { help, helpAskedFor } from "./help/help.js";
import { readOptions } from "./input/command.js";
import { type Addressed, Declined, type Input, type Pressed, type Typed } from "./input/input.js";
import { scriptFile } from "./input/script-files.js";
import * as notices from "./notices.js";
import { tagOf } from "./posts/press.js";
import { type Reaction, say } from "./reaction.js";
import { checkName, FORGET_ALL, readRuleCommand, type SaveCommand } from "./rules/commands.js";
import type { RuleManager } from "./rules/manager.js";
import type { SavedRules } from "./rules/saved-rules.js";
import { guessCommand } from "./rules/slips.js";
import type { SharedScript, SharedScripts } from "./threads/shared-script.js";

export type Turn = AskingTurn | Reaction;

interface AskingTurn {
  readonly kind: "ask";
  readonly ask: Ask;
  readonly plan: ReplyPlan;
}

/** Who is asking and where, and what they can reach from there. */
export interface TurnScope {
  readonly user: string;
  readonly place: Venue;
  readonly scripts: SharedScripts;
  readonly rules: SavedRules;
  readonly manager: RuleManager;
}

/** One line that opens with `name=`. Beside a preset it completes the call. */
const VALUES = /^\w+\s*=(?!=).*$/;
const NAME_AND_NUMBERS = /^([\w-]+)(?:,? \d+)+$/;
const EDIT = /^(?:edit)?$/i;
const SHOW_SCRIPT: ReplyPlan = { showScript: true };

/** Rejects with a `Declined` when the user must be told that it cannot be done. */
export async function decide(input: Input, scope: TurnScope): Promise<Turn> {
  switch (input.kind) {
    case "typed":
      return onTyped(input, scope);
    case "addressed":
      return onAddressed(input, scope);
    case "pressed":
      return onPressed(input, scope);
    case "pointed": {
      const { question, origin } = await scope.scripts.in(input.message);
      if (!question) throw new Declined(notices.NOTHING_TO_READ);
      return askSandbox({ question, view: "exactly" }, { origin });
    }
    case "named": {
      const saveAs = checkName(input.name.trim());
      const { question } = await scope.scripts.recall(input.key);
      return askSandbox(
        { question: { ...question, saveAs }, view: "exactly" },
        { onlySaves: true },
      );
    }
    case "declined":
      throw new Declined(input.reason);
  }
}

async function onTyped(input: Typed, scope: TurnScope): Promise<Turn> {
  const { file, preset, view, isFromEditor } = input;
  const text = input.text.trim();
  if (preset !== undefined) return callPreset(preset, text, view, scope);
  const uploaded = file && (await scope.scripts.inFile(file));
  if (!uploaded && EDIT.test(text)) {
    return isFromEditor ? say(await help("")) : { kind: "edit", script: "", view };
  }

  const findLast = async (): Promise<SharedScript> => {
    const own = await scope.scripts.ownLatest({ surroundings: {} });
    return own.question || own.whyAlone ? own : scope.scripts.around({ surroundings: {} });
  };
  const turn = await runCommand(
    text,
    scope,
    uploaded ? async () => ({ question: uploaded }) : findLast,
  );
  if (turn) return turn.kind === "edit" && isFromEditor ? say(await help("saved")) : turn;
  if (uploaded) return askOfFile(uploaded, text, view, SHOW_SCRIPT, scope);
  const question = await scope.rules.attach({ source: input.text }, [text]);
  return askSandbox(
    { question, view },
    { ...SHOW_SCRIPT, meant: await guessCommand(text, scope.rules) },
  );
}

/** Discord may send a choice's whole label, which goes on after a colon. */
async function callPreset(
  chosen: string,
  text: string,
  view: View,
  scope: TurnScope,
): Promise<Turn> {
  const name = chosen.replace(/:.*/s, "").trim();
  const isKnown = findPreset(name) ?? (await scope.rules.find(name));
  if (!isKnown || /^help$/i.test(text)) return giveHelp(name, scope);
  if (!VALUES.test(text)) {
    const question = await scope.rules.attach({ source: name }, [name]);
    return askOfFile(question, text, view, SHOW_SCRIPT, scope);
  }
  const source = `${name} ${text}`;
  return askSandbox(
    { question: await scope.rules.attach({ source }, [source]), view },
    SHOW_SCRIPT,
  );
}

async function onAddressed(input: Addressed, scope: TurnScope): Promise<Turn> {
  const { message, by, surroundings } = input;
  const mayBeTalk = by === "reply";
  // A reply that the platform blanked may have been anything, and is most often thanks.
  if (mayBeTalk && message.text === "" && !scriptFile(message)) return { kind: "ignore" };
  if (message.hidden !== undefined) throw new Declined(message.hidden);
  const { text, view = "exactly", isPrivate } = readOptions(message.text);
  if (isPrivate && by !== "direct-message" && by !== "console") {
    throw new Declined(notices.MENTION_IS_PUBLIC);
  }

  const file = scriptFile(message);
  const uploaded = file && (await scope.scripts.inFile(file));
  const find = async (): Promise<SharedScript> => {
    if (uploaded) return { question: uploaded };
    // Slack opens a thread on a mention, where an edit of it would find what it had followed.
    const isInOpen = by === "name" && !surroundings.first && !surroundings.repliedTo;
    if (isInOpen && text !== "") return scope.scripts.ownLatest(input);
    const shared = await scope.scripts.around(input);
    const isAlone = !shared.question && !shared.whyAlone && !surroundings.first;
    return isAlone && text !== "" ? scope.scripts.ownLatest(input) : shared;
  };
  const turn = await runCommand(text, scope, find, mayBeTalk);
  if (turn) return turn.kind === "edit" ? say(notices.EDITOR_NEEDS_COMMAND) : turn;
  if (uploaded) return askOfFile(uploaded, text, view, {}, scope);
  if (/^edit$/i.test(text)) return say(notices.EDITOR_NEEDS_COMMAND);

  const shared = await find();
  if (text === "" && !shared.question && !shared.posts?.length) {
    return say(shared.whyAlone ?? (await help("")));
  }
  const meant = await guessCommand(text, scope.rules);
  return askOfShared(shared, text, { view, ...(mayBeTalk && { mayBeTalk }) }, scope, { meant });
}

async function onPressed({ press }: Pressed, scope: TurnScope): Promise<Turn> {
  const { action, key, view, detail = "" } = press;
  if (action === "command") {
    if (key !== tagOf(scope.user)) throw new Declined(notices.NOT_YOUR_BUTTON);
    if (detail === FORGET_ALL) return scope.manager.forgetAll();
    return onTyped({ kind: "typed", text: detail, view }, scope);
  }
  const { question, script, owner, suggestions, showScript, note } =
    await scope.scripts.recall(key);
  switch (action) {
    case "edit":
      return { kind: "edit", script, view };
    case "save":
      return { kind: "name", key };
    case "suggest": {
      const suggestion = suggestions?.[Number(detail)];
      if (!suggestion) throw new Declined(notices.EXPIRED);
      return askSandbox({ question: suggestion.question, view }, SHOW_SCRIPT);
    }
    case "show":
      // Share makes a public answer of a private one, which needs a record of its own.
      if (owner !== null && !press.isPrivate) return askSandbox({ question, view }, SHOW_SCRIPT);
      return askSandbox(
        { question, view },
        { viewOf: key, ...(press.replaces && { showScript, note }) },
      );
  }
}

/** Help, or a command about saved rules. Undefined if the text is neither. */
async function runCommand(
  text: string,
  scope: TurnScope,
  findShared: () => Promise<SharedScript>,
  mayBeTalk = false,
): Promise<Turn | undefined> {
  const bare = text.replace(/^`([^`]+)`$/, "$1");
  // `blades 3` does not say which value is meant, and the preset's page lists them.
  const topic = helpAskedFor(bare) ?? findPreset(NAME_AND_NUMBERS.exec(bare)?.[1] ?? "")?.name;
  if (topic !== undefined) return giveHelp(topic, scope);
  const command = readRuleCommand(bare);
  if (command?.verb === "save") return save(command, scope, findShared);
  return command && scope.manager.run(command, mayBeTalk);
}

async function giveHelp(topic: string, { manager }: TurnScope): Promise<Reaction> {
  return (await manager.describe(topic)) ?? say(await help(topic));
}

/** The rule goes to the sandbox, and is stored when its answer comes back. */
async function save(
  { name, text }: SaveCommand,
  scope: TurnScope,
  findShared: () => Promise<SharedScript>,
): Promise<Turn> {
  const saveAs = checkName(name);
  if (text !== "") {
    const question = await scope.rules.attach({ source: text, saveAs }, [text]);
    return askSandbox({ question, view: "exactly" }, SHOW_SCRIPT);
  }
  const { question, whyAlone = notices.nothingToSave(saveAs), ...shared } = await findShared();
  if (!question && !shared.posts?.length) throw new Declined(whyAlone);
  const toSave = { source: "", ...question, saveAs };
  return askOfShared(
    { ...shared, whyAlone, question: toSave },
    "",
    { view: "exactly" },
    scope,
    SHOW_SCRIPT,
  );
}

/** The text beside a file changes it, or is only a greeting. */
async function askOfFile(
  script: Question,
  text: string,
  view: View,
  plan: ReplyPlan,
  { rules }: TurnScope,
): Promise<Turn> {
  const question = await rules.attach(script, [script.source, text]);
  if (text === "") return askSandbox({ question, view }, plan);
  return askSandbox(
    { question: { ...question, followUps: [text] }, view, mayBeGreeting: true },
    plan,
  );
}

/** Runs a text against what is around it. Only the sandbox can tell whether it needs any of that. */
async function askOfShared(
  around: SharedScript,
  text: string,
  how: Omit<Ask, "question">,
  { rules }: TurnScope,
  plan: ReplyPlan = {},
): Promise<Turn> {
  // One name cannot stand for two rules in a question, so such a text must stand alone.
  const clash = around.question && (await rules.findClash(around.question, text));
  const {
    question: shared,
    posts = [],
    ...found
  } = clash
    ? { ...around, question: undefined, whyAlone: notices.namesAnotherRule(clash) }
    : around;
  const { source = "", followUps = [] } = shared ?? {};
  // An empty follow-up asks for the same again, and so is refused if there is nothing to follow.
  const followed = { ...shared, source, followUps: [...followUps, text] };
  const question = await rules.attach(followed, [text]);
  return askSandbox(
    { ...how, question, ...(posts.length > 0 && { posts }) },
    { ...found, ...plan },
  );
}

function askSandbox(ask: Ask, plan: ReplyPlan): AskingTurn {
  return { kind: "ask", ask, plan };
}
