// How the bot converses, the same on every platform. An adapter gives it an event: an actor, an
// input and a destination. It then either responds at once, or queues a request whose reply comes
// back through posts/compose.ts to the adapter's delivery. Nothing here parses a question: only the
// sandbox does.
//
//   input/     what an adapter hands over: who asks, their text, its options and its files
//   views.ts   the views that buttons, commands and forms offer
//   turn.ts    decides what to do about it
//   threads/   finds the script that a message follows, and stores what buttons need
//   rules/     the commands about saved rules
//   help/      the pages of help
//   posts/     what an adapter gets back: a message in plain text, with its buttons
import { LRUCache } from "lru-cache";
import { presetsMatching } from "../../engine/questions/presets/catalogue.js";
import type { Admission } from "../../queue/contracts.js";
import type { Services } from "../platform.js";
import type { Destination } from "./destination.js";
import type { Actor } from "./input/actor.js";
import { Declined, type Input } from "./input/input.js";
import { tooFast, tooManyWaiting, UNAVAILABLE } from "./notices.js";
import { withScript } from "./posts/post.js";
import { type Reaction, type Said, say } from "./reaction.js";
import { RuleManager } from "./rules/manager.js";
import { type Completion, SavedRules } from "./rules/saved-rules.js";
import { Steps } from "./steps.js";
import { AnswerMemory } from "./threads/memory.js";
import { SharedScripts } from "./threads/shared-script.js";
import { decide, type TurnScope } from "./turn.js";

/** Discord takes a reply for 15 minutes, which leaves ten for the apology. */
export const PATIENCE_MS = 5 * 60 * 1000;

/** One event from a platform. */
interface ChatEvent<Route> {
  /** The same for every delivery of the event. Letters, digits and `-`. */
  readonly id: string;
  readonly actor: Actor;
  readonly input: Input;
  readonly destination: Destination<Route>;
}

/** What is left for the adapter to do. After `queued`, the reply comes through its delivery. */
export type Disposition = Reaction | { readonly kind: "queued" };

/** The intake that all platforms share: from an event to a queued request or a prompt response. */
export class Conversation {
  private readonly services: Services;
  /** Catches the redeliveries that the queue cannot: of what it never took. */
  private readonly seen = new LRUCache<string, true>({ max: 5000 });

  constructor(services: Services) {
    this.services = services;
  }

  /** Never rejects: whatever goes wrong becomes something to say. */
  async receive<Route>(event: ChatEvent<Route>): Promise<Disposition> {
    if (this.seen.has(event.id)) return { kind: "ignore" };
    this.seen.set(event.id, true);

    return this.act(event).catch((err: unknown) => {
      if (err instanceof Declined) return decline(err.message, event.input);
      this.services.log.warn({ err, requestId: event.id }, "Could not take a request");
      return decline(UNAVAILABLE, event.input);
    });
  }

  /** Lets the event be received again, as what was to be said about it could not be posted. */
  forget(id: string): void {
    this.seen.delete(id);
  }

  /** The saved rules and presets that someone may be typing the name of. Never rejects. */
  async complete(typed: string, actor: Actor): Promise<Completion[]> {
    const rules = await new SavedRules(this.services, actor).complete(typed).catch(() => []);
    const presets = presetsMatching(typed).map(({ name, question }) => ({
      name,
      summary: question,
    }));
    return [...rules, ...presets];
  }

  private async act<Route>(event: ChatEvent<Route>): Promise<Disposition> {
    const { id, actor, input, destination } = event;
    const turn = await decide(input, this.scopeOf(event));
    if (turn.kind !== "ask") return turn;

    const planned: Destination<Route> = { ...destination, ...turn.plan, asker: actor.user };
    const admission = await this.services.submit({
      version: 1,
      id,
      user: actor.isOperator ? null : actor.user,
      tenant: actor.tenant,
      deadline: Date.now() + PATIENCE_MS,
      destination: planned,
      ...turn.ask,
    });
    return this.dispositionOf(admission);
  }

  private scopeOf({ id, actor, destination: place }: ChatEvent<unknown>): TurnScope {
    const { services } = this;
    const memory = new AnswerMemory(services, actor.user);
    const rules = new SavedRules(services, actor);
    return {
      user: actor.user,
      place,
      rules,
      scripts: new SharedScripts(memory, rules, place, services.limits.fileBytes),
      manager: new RuleManager(services.rules, rules, memory, new Steps(services.store, id)),
    };
  }

  private dispositionOf(admission: Admission): Disposition {
    switch (admission) {
      case "queued":
        return { kind: "queued" };
      case "duplicate":
        return { kind: "ignore" };
      case "too-fast":
        throw new Declined(tooFast(this.services.userLimits));
      case "too-many-waiting":
        throw new Declined(tooManyWaiting(this.services.userLimits));
      case "unavailable":
        throw new Declined(UNAVAILABLE);
    }
  }
}

/** The editor has closed by now, so what was typed into it is handed back. */
function decline(reason: string, input: Input): Said {
  const said = say(reason);
  const typed = input.kind === "typed" && input.isFromEditor ? input.text : "";
  return typed.trim() === "" ? said : { ...said, ...withScript(said, typed) };
}
