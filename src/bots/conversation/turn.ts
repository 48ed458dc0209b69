import type { Question } from "../../engine/questions/question.js";
import type { Ask, View } from "../../render/reply.js";
import type { Manner } from "./destination.js";
import { help, helpAskedFor } from "./help.js";
import { type Addressed, Declined, type Input, type Pressed, type Typed } from "./input.js";
import { NOTHING_TO_FOLLOW, NOTHING_TO_READ } from "./notices.js";
import { type Post, textPost } from "./post.js";
import { findPreset, readPresetCall } from "./presets.js";
import { scriptFile, type SharedScripts } from "./threads/shared-script.js";

/** What the bot does about an input. */
type Turn = { readonly kind: "ask"; readonly ask: Ask; readonly manner: Manner } | Reaction;

/** What an adapter does by itself, without the queue. */
export type Reaction =
  | ({ readonly kind: "say" } & Post)
  | { readonly kind: "name"; readonly key: string }
  | { readonly kind: "edit"; readonly script: string; readonly view: View }
  | { readonly kind: "ignore" };

/** Beside a file, text without any of these is only a greeting. */
const SIGN_OF_CODE = /[\d=(<>`]/;
/** What `>= 15` and `dc = 18` look like. Only the sandbox may parse them. */
const CONTINUATION = /^(?:[-+*/]|[<>!=]=?|vs)\s*d?\d/i;
const ASSIGNMENT = /^\w+\s*=(?!=)[^\n;]*$/;

/** Rejects with a `Declined` when the user must be told that it cannot be done. */
export async function decide(input: Input, scripts: SharedScripts, thread?: string): Promise<Turn> {
  switch (input.kind) {
    case "typed":
      return typed(input, scripts);
    case "addressed":
      return addressed(input, scripts, thread);
    case "pressed":
      return pressed(input, scripts);
    case "named":
      return { kind: "ignore" };
    case "pointed": {
      const question = await scripts.in(input.message);
      if (!question) throw new Declined(NOTHING_TO_READ);
      return ask(question);
    }
  }
}

async function typed(input: Typed, scripts: SharedScripts): Promise<Turn> {
  const { text: untrimmed, file, preset: name, view } = input;
  const text = untrimmed.trim();
  const show = { showScript: true };
  if (file) return ask(followed(await scripts.inFile(file), text), view, show);
  if (name !== undefined) {
    const preset = findPreset(name.trim());
    if (!preset || /^help$/i.test(text)) return { kind: "say", ...textPost(help(name)) };
    const call = readPresetCall(`${preset.name} ${text}`);
    if (call) return ask(call.question, view, { note: call.caption });
    return ask(followed({ source: preset.source }, text), view, show);
  }
  if (/^(?:edit)?$/i.test(text)) {
    return input.isFromEditor
      ? { kind: "say", ...textPost(help("")) }
      : { kind: "edit", script: "", view };
  }
  return command(text, view) ?? ask({ source: untrimmed }, view, show);
}

async function addressed(input: Addressed, scripts: SharedScripts, thread?: string): Promise<Turn> {
  const { message, by } = input;
  const { text } = message;
  const file = scriptFile(message);
  if (file) return ask(followed(await scripts.inFile(file), SIGN_OF_CODE.test(text) ? text : ""));
  // Content that the platform blanked may have been anything, and is most often thanks.
  if (by === "reply" && text === "") return { kind: "ignore" };
  return command(text, "exactly") ?? followUp(input, scripts, thread);
}

/** Runs a message against the script around it. Only the engine can tell whether it needs one. */
async function followUp(input: Addressed, scripts: SharedScripts, thread?: string): Promise<Turn> {
  const { message, by, surroundings } = input;
  const { text } = message;
  const mayBeTalk = by === "reply";
  let shared: Question | undefined;
  let whyAlone: string | undefined;
  try {
    shared = await scripts.around(surroundings, thread);
    if (!shared && (CONTINUATION.test(text) || ASSIGNMENT.test(text))) whyAlone = NOTHING_TO_FOLLOW;
  } catch (error) {
    // Alone, `+ 2` would get an answer, and a wrong one.
    if (!(error instanceof Declined) || text === "" || CONTINUATION.test(text)) throw error;
    whyAlone = error.message;
  }
  if (text === "") return shared ? ask(shared) : { kind: "say", ...textPost(help("")) };

  const search = by === "name" || by === "direct-message";
  const question =
    shared || mayBeTalk ? followed({ source: "", ...shared }, text) : { source: text };
  return {
    kind: "ask",
    ask: { question: { ...question, search }, view: "exactly", ...(mayBeTalk && { mayBeTalk }) },
    manner: { whyAlone },
  };
}

async function pressed({ press }: Pressed, scripts: SharedScripts): Promise<Turn> {
  const { question, script, owner, showScript, note } = await scripts.recall(press.key);
  if (press.action === "edit") return { kind: "edit", script, view: press.view };
  const isShared = owner !== null && !press.isPrivate;
  return ask(question, press.view, isShared || press.replaces ? { showScript, note } : {});
}

/** Help, or a preset with its values. */
function command(text: string, view: View): Turn | undefined {
  const bare = text.replace(/^`([^`]+)`$/, "$1");
  // `blades 3` does not say which value is meant, and the preset's page lists them.
  const [, name = ""] = /^([\w-]+)(?:,? \d+)+$/.exec(bare) ?? [];
  const topic = helpAskedFor(bare) ?? findPreset(name)?.name;
  if (topic !== undefined) return { kind: "say", ...textPost(help(topic)) };
  const call = readPresetCall(bare);
  return call && ask(call.question, view, { note: call.caption });
}

function followed(question: Question, reply: string): Question {
  return reply === ""
    ? question
    : { ...question, followUps: [...(question.followUps ?? []), reply] };
}

function ask(question: Question, view: View = "exactly", manner: Manner = {}): Turn {
  return { kind: "ask", ask: { question, view }, manner };
}
