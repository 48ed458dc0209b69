import { LRUCache } from "lru-cache";
import type { Services } from "../platform.js";
import type { Actor } from "./actor.js";
import { textPost } from "./post.js";
import type { Destination } from "./destination.js";
import { Declined, type Input } from "./input.js";
import { Memory } from "./threads/memory.js";
import { tooFast, tooManyWaiting, UNAVAILABLE } from "./notices.js";
import { SharedScripts } from "./threads/shared-script.js";
import { decide, type Reaction } from "./turn.js";

/** Discord takes a reply for 15 minutes, which leaves ten for the apology. */
export const PATIENCE_MS = 5 * 60 * 1000;

/** One event from a platform. */
interface ChatEvent<Route> {
  /** The same for every delivery of the event. Letters, digits and `-`. */
  readonly id: string;
  readonly actor?: Actor;
  readonly user?: string | null;
  readonly input: Input;
  readonly destination: Destination<Route>;
}

/** What is left for the adapter to do. After `queued`, the reply comes through its delivery. */
export type Outcome = Reaction | { readonly kind: "queued" };

/** The intake that all platforms share: from an event to a queued request or a prompt response. */
export class Conversation {
  private readonly services: Services;
  private readonly memory: Memory;
  /** Catches the redeliveries that the queue cannot: of what it never took. */
  private readonly heard = new LRUCache<string, true>({ max: 5000 });

  constructor(services: Services) {
    this.services = services;
    this.memory = new Memory(services.store);
  }

  /** Never rejects: whatever goes wrong becomes something to say. */
  async hear<Route>(event: ChatEvent<Route>): Promise<Outcome> {
    if (this.heard.has(event.id)) return { kind: "ignore" };
    this.heard.set(event.id, true);

    return this.act(event).catch((err: unknown) => {
      if (err instanceof Declined) return say(err.message);
      this.services.log.warn({ err, requestId: event.id }, "Could not take a request");
      return say(UNAVAILABLE);
    });
  }

  /** Lets the event be heard again, as what was to be said about it could not be posted. */
  forget(id: string): void {
    this.heard.delete(id);
  }

  private async act<Route>(event: ChatEvent<Route>): Promise<Outcome> {
    const { id, actor, input, destination } = event;
    const user = actor?.user ?? event.user ?? null;
    const { limits, userLimits, submit } = this.services;
    const scripts = new SharedScripts(this.memory, user, limits.fileBytes);
    const turn = await decide(input, scripts, destination.thread);
    if (turn.kind !== "ask") return turn;

    const admission = await submit({
      version: 1,
      id,
      user,
      deadline: Date.now() + PATIENCE_MS,
      destination: { ...destination, ...turn.manner },
      ...turn.ask,
    });
    switch (admission) {
      case "queued":
        return { kind: "queued" };
      case "duplicate":
        return { kind: "ignore" };
      case "too-fast":
        return say(tooFast(userLimits));
      case "too-many-waiting":
        return say(tooManyWaiting(userLimits));
      case "unavailable":
        return say(UNAVAILABLE);
    }
  }
}

export function say(text: string): Reaction & { kind: "say" } {
  return { kind: "say", ...textPost([{ style: "body", text }]) };
}
