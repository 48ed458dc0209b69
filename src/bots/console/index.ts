import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import readline from "node:readline";
import type { Readable, Writable } from "node:stream";
import { type Request, Undeliverable } from "../../queue/contracts.js";
import { type Reply, VIEWS } from "../../render/reply.js";
import { Conversation, say } from "../conversation/conversation.js";
import type { Destination } from "../conversation/destination.js";
import type { Input } from "../conversation/input.js";
import { Memory } from "../conversation/threads/memory.js";
import { compose } from "../conversation/post.js";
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
  "Type a roll such as 4d6kh3, a follow-up such as >= 15, the name of a .dice file, or help.\n" +
  "Put a script of several lines between ``` lines. For another view of the last answer, type\n" +
  `${VIEWS.map((view) => `:${view}`).join(" ")}. Ctrl-D quits.`;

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
    await this.printer.post(post, reply.textChart, request.id);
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

    const delivered = once(this.progress, id);
    const destination = {
      platform: this.name,
      route: null,
      isPrivate: false,
      thread: this.thread,
    };
    const outcome = await this.conversation.hear({ id, user: null, input, destination });
    if (outcome.kind === "say") this.printer.text(outcome.text);
    if (outcome.kind === "queued") await delivered;
    this.progress.removeAllListeners(id);
  }

  /** Undefined for a view of the last answer, before there is one. */
  private async read(entry: string, id: string): Promise<Input | undefined> {
    const view = VIEWS.find((name) => entry.trim() === `:${name}`);
    if (view) {
      const memory = new Memory(this.services.store);
      const key = (await memory.latest(this.thread).catch(() => undefined))?.key;
      if (key === undefined) return undefined;
      const press = { action: "show", view, isPrivate: false, replaces: false, key } as const;
      return { kind: "pressed", press };
    }
    const name = /^.+\.dice$/i.exec(entry.trim())?.[0];
    const files = name === undefined ? [] : [{ name, open: () => fs.createReadStream(name) }];
    const text = name === undefined ? entry : "";
    const message = { id, text, files, isOwn: false, mentionsBot: true };
    return { kind: "addressed", by: "console", message, surroundings: {} };
  }
}
