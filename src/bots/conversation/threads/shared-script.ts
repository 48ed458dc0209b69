import type { Question } from "../../../engine/questions/question.js";
import { type ChatMessage, Declined, type ScriptFile, type Surroundings } from "../input.js";
import type { Memory, Remembered } from "./memory.js";
import { EXPIRED, NOT_YOURS } from "../notices.js";
import { readPresetCall } from "../presets.js";
import { readScript } from "../script-files.js";

// Only the sandbox may parse, so these judge by looks which message is worth sending to it.
const SCRIPT = /```|\boutput\s*\(/;
const DIE = /(?<![a-z])[dw](?:\d|%|f\b|\{)/i;
const WORD_OF_TALK = /(?<!\w)(?!(?:vs|adv|dis)\b)[a-z']{2,}(?!\w)/i;
const TEXT_FILE = /\.(?:txt|md|py|star)$|^[^.]*$/i;

/** The attachment that holds a message's script, if one does. */
export function scriptFile({ files, text }: ChatMessage): ScriptFile | undefined {
  const diceFile = files.find(({ name }) => /\.dice$/i.test(name));
  if (diceFile || SCRIPT.test(text)) return diceFile;
  return files.find(({ name, isSnippet }) => isSnippet || TEXT_FILE.test(name));
}

/** It was posted to be run, where talk may only happen to name a die. */
function sharesScript(message: ChatMessage): boolean {
  const { text } = message;
  const isNotation = DIE.test(text) && !WORD_OF_TALK.test(text);
  return isNotation || SCRIPT.test(text) || scriptFile(message) !== undefined;
}

/** Finds the script that a user's message or button refers to. */
export class SharedScripts {
  private readonly memory: Memory;
  private readonly user: string | null;
  private readonly fileBytes: number;

  constructor(memory: Memory, user: string | null, fileBytes: number) {
    this.memory = memory;
    this.user = user;
    this.fileBytes = fileBytes;
  }

  async inFile(file: ScriptFile): Promise<Question> {
    return { source: await readScript(file, this.fileBytes) };
  }

  /** What stands behind the buttons with this key. */
  async recall(key: string): Promise<Remembered> {
    const remembered = await this.memory.recall(key);
    if (!remembered) throw new Declined(EXPIRED);
    if (remembered.owner !== null && remembered.owner !== this.user) throw new Declined(NOT_YOURS);
    return remembered;
  }

  /** The script that a reply answers, else its thread's latest, else the thread's first message. */
  async around(surroundings: Surroundings, thread?: string): Promise<Question | undefined> {
    const repliedTo = await surroundings.repliedTo?.();
    const answered = repliedTo && (await this.answered(repliedTo));
    if (answered) return answered;
    const latest = await this.latest(surroundings, thread);
    if (latest) return latest;
    const first = (await surroundings.first?.()) ?? repliedTo;
    return first && this.in(first);
  }

  /** The script in one message. Undefined if it has none. */
  async in(message: ChatMessage): Promise<Question | undefined> {
    if (message.isOwn) return this.behindOwn(message);
    if (message.hidden !== undefined) throw new Declined(message.hidden);
    const file = scriptFile(message);
    if (file) return this.inFile(file);
    if (message.text === "") return undefined;
    return readPresetCall(message.text)?.question ?? { source: message.text, search: true };
  }

  /** A request stands for its answer, and talk without dice stands for nothing. */
  private async answered(message: ChatMessage): Promise<Question | undefined> {
    const latest = message.mentionsBot ? await this.memory.latest(message.id) : undefined;
    if (latest) return (await this.recall(latest.key)).question;
    const isTalk = !sharesScript(message) && !DIE.test(message.text);
    return isTalk && !message.isOwn && !message.hidden ? undefined : this.in(message);
  }

  private async behindOwn({ answerKey, id }: ChatMessage): Promise<Question | undefined> {
    const key = answerKey ?? (await this.memory.latest(id))?.key;
    if (key === undefined) return undefined;
    const { kind, question } = await this.recall(key);
    // A reply to a refusal tries again, in place of the follow-up that was refused.
    return kind === "answer"
      ? question
      : { ...question, followUps: question.followUps?.slice(0, -1) ?? [] };
  }

  /** The newer of the last answer and the last script that someone shared. */
  private async latest(surroundings: Surroundings, thread?: string): Promise<Question | undefined> {
    const latest = thread === undefined ? undefined : await this.memory.latest(thread);
    const earlier = surroundings.history?.() ?? (await surroundings.earlier?.()) ?? [];
    for await (const message of earlier) {
      if (latest && (message.id === latest.messageId || message.answerKey === latest.key)) break;
      if (!message.isOwn && !message.mentionsBot && sharesScript(message)) return this.in(message);
    }
    return latest && (await this.memory.recall(latest.key))?.question;
  }
}
