// The bot on a terminal or a pipe, for when no platform's token is set. entries.ts gathers lines
// into messages, and printer.ts shows the replies. A number stands in for a button.
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import readline from "node:readline";
import type { Readable, Writable } from "node:stream";
import { type Request, Undeliverable } from "../../queue/contracts.js";
import { type Reply, VIEWS } from "../../render/reply.js";
import { Conversation } from "../conversation/conversation.js";
import type { Destination } from "../conversation/destination.js";
import type { Actor } from "../conversation/input/actor.js";
import type { Input } from "../conversation/input/input.js";
import type { Button } from "../conversation/posts/buttons.js";
import { compose } from "../conversation/posts/compose.js";
import { type Post, textPost } from "../conversation/posts/post.js";
import { opensForm, readPress } from "../conversation/posts/press.js";
import { say } from "../conversation/reaction.js";
import { AnswerMemory } from "../conversation/threads/memory.js";
import type { Platform, Services } from "../platform.js";
import { Entries } from "./entries.js";
import { isTerminal, Printer } from "./printer.js";

interface ConsoleSettings {
  readonly input: Readable;
  readonly output: Writable;
  /** Where charts are saved. */
  readonly folder: string;
}

interface ConsolePlatform extends Platform {
  /** Resolves when the input has ended and all of it is answered. */
  readonly finished: Promise<void>;
}

const GREETING =
  "Ask in words (d20+7 vs AC 15), or type a roll (4d6kh3), a follow-up (with advantage), the\n" +
  "name of a .dice file, or help.\n" +
  "Put a script of several lines between ``` lines. For another view of the last answer, type\n" +
  `${VIEWS.map((view) => `:${view}`).join(" ")}. Ctrl-D quits.`;

/** A file's name, alone or as the text of a rule to save. */
const SCRIPT_FILE = /^(save\s+[\w-]+\s*=\s*)?(.+\.dice)$/i;

/** Whoever is at the console is its one user, and manages it. */
const OPERATOR: Actor = {
  platform: "console",
  tenant: "console",
  user: "console",
  isOperator: true,
  managesTenant: async () => true,
};

export function createConsole(settings: ConsoleSettings, services: Services): ConsolePlatform {
  return new ConsoleBot(settings, services);
}

/** A session is one thread, in which each entry is answered before the next is read. */
class ConsoleBot implements ConsolePlatform {
  readonly name = "console";
  readonly finished: Promise<void>;
  private readonly settings: ConsoleSettings;
  private readonly services: Services;
  private readonly conversation: Conversation;
  private readonly printer: Printer;
  private readonly thread = `console-${randomBytes(4).toString("hex")}`;
  /** Emits a request's id when it is answered, and `finished` when all are. */
  private readonly progress = new EventEmitter();
  private lines: readline.Interface | undefined;
  /** The buttons that the last reply numbered. */
  private offers: readonly Button[] = [];
  private count = 0;
  private isStopped = false;

  constructor(settings: ConsoleSettings, services: Services) {
    this.settings = settings;
    this.services = services;
    this.conversation = new Conversation(services);
    this.printer = new Printer(settings.output, settings.folder);
    this.finished = once(this.progress, "finished").then(() => {});
  }

  async start(): Promise<void> {
    this.converse()
      .catch((err: unknown) => this.services.log.error({ err }, "The console could not be read"))
      .finally(() => this.progress.emit("finished"));
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.lines?.close();
  }

  isReady(): boolean {
    return this.lines !== undefined && !this.isStopped;
  }

  readonly deliver = async (request: Request, reply: Reply): Promise<void> => {
    if (!request.id.startsWith(this.thread)) throw new Undeliverable("That console has closed");
    const post = await compose(request as Request<Destination<null>>, reply, this.services);
    await this.show(post, reply.textChart, request.id);
    this.progress.emit(request.id);
  };

  private async converse(): Promise<void> {
    const { input, output } = this.settings;
    const isTyped = isTerminal(input) && isTerminal(output);
    const lines = readline.createInterface({ input, output: isTyped ? output : undefined });
    const entries = new Entries();
    let isOpen = true;
    this.lines = lines.once("close", () => (isOpen = false));
    const prompt = (): void => {
      lines.setPrompt(entries.isOpen ? "  ... " : "dice> ");
      if (isTyped && isOpen) lines.prompt();
    };

    if (isTyped) this.printer.text([{ style: "note", text: GREETING }]);
    prompt();
    for await (const line of lines) {
      await this.answer(entries.add(line));
      prompt();
    }
    await this.answer(entries.end());
  }

  private async answer(entry: string | undefined): Promise<void> {
    if (entry === undefined || this.isStopped) return;
    const id = `${this.thread}-${++this.count}`;
    const input = await this.read(entry, id);
    if (!input) return this.printer.text(say("There is no answer to show yet.").text);

    const delivered = new Promise((resolve) => this.progress.once(id, resolve));
    const destination = {
      platform: this.name,
      route: null,
      isPrivate: false,
      thread: this.thread,
    };
    const disposition = await this.conversation.receive({
      id,
      actor: OPERATOR,
      input,
      destination,
    });
    if (disposition.kind === "say") await this.show(disposition, "", id);
    if (disposition.kind === "queued") await delivered;
    this.progress.removeAllListeners(id);
  }

  private show(post: Post, textChart: string, id: string): Promise<void> {
    this.offers = post.buttons.flat().filter(isOffer);
    const lines = this.offers.map(({ label }, index) => `${index + 1}. ${label}`);
    const menu =
      lines.length === 0
        ? []
        : textPost([
            { style: "body", text: "Type a number for:" },
            { style: "code", text: lines.join("\n") },
          ]).text;
    return this.printer.post(post, textChart, id, menu);
  }

  /** Undefined for a view of the last answer, before there is one. */
  private async read(entry: string, id: string): Promise<Input | undefined> {
    const offer = this.offers.find((_, index) => entry.trim().replace(/^:/, "") === `${index + 1}`);
    if (offer) return { kind: "pressed", press: readPress(offer.id) };
    const view = VIEWS.find((name) => entry.trim() === `:${name}`);
    if (view) {
      const memory = new AnswerMemory(this.services, OPERATOR.user);
      const key = (await memory.latest(this.thread).catch(() => undefined))?.key;
      if (key === undefined) return undefined;
      const press = { action: "show", view, isPrivate: false, replaces: false, key } as const;
      return { kind: "pressed", press };
    }
    const [, saving = "", name] = SCRIPT_FILE.exec(entry.trim()) ?? [];
    const files = name === undefined ? [] : [{ name, open: () => fs.createReadStream(name) }];
    const text = name === undefined ? entry : saving;
    const message = { id, text, files, isOwn: false, mentionsBot: true };
    return { kind: "addressed", by: "console", message, surroundings: {} };
  }
}

/** Views have names to type, and the console has no forms. */
function isOffer({ id }: Button): boolean {
  const press = readPress(id);
  return ["suggest", "command"].includes(press.action) && !opensForm(press);
}
