// Saved rules in chat. A user has their own, which follow them on their platform, and those that
// were published to the server they are in. Their own name wins.
//
// commands.ts reads what was typed, and slips.ts guesses at a mistyped command or name. saving.ts
// stores a rule once the sandbox has run it, and manager.ts and listings.ts do the rest. This file
// finds the rules that one user can reach, and attaches those that a text names to its question,
// where the engine runs them as it runs presets.
import { isDeepStrictEqual } from "node:util";
import type { Question, SavedRule } from "../../../engine/questions/question.js";
import { shorten, toPlain } from "../../../render/format/plain.js";
import type { Owner, Rule, RuleStore } from "../../../storage/lasting/rules.js";
import type { Services } from "../../platform.js";
import type { Actor } from "../input/actor.js";

export interface ReachedRule extends Rule {
  readonly owner: Owner;
}

/** A name that autocomplete offers. */
export interface Completion {
  readonly name: string;
  readonly summary: string;
}

const OWN = "Your rule";
const MAX_SUMMARY = 60;

/** The rules that one user can reach from where they are. */
export class SavedRules {
  readonly actor: Actor;
  readonly own: Owner;
  /** Undefined outside any server. */
  readonly server: Owner | undefined;
  /** What the platform calls a server. */
  readonly serverWord: string;
  private readonly store: RuleStore;
  private readonly log: Services["log"];
  private reading: Promise<ReachedRule[]> | undefined;

  constructor({ rules, log }: Pick<Services, "rules" | "log">, actor: Actor) {
    this.store = rules;
    this.log = log;
    this.actor = actor;
    this.own = { kind: "user", id: actor.user };
    this.server = actor.tenant === undefined ? undefined : { kind: "server", id: actor.tenant };
    this.serverWord = actor.platform === "slack" ? "workspace" : "server";
  }

  /** The user's own and then the server's, as they were when first read for this event. */
  list(): Promise<ReachedRule[]> {
    const owners = this.server ? [this.own, this.server] : [this.own];
    const rulesOf = async (owner: Owner): Promise<ReachedRule[]> =>
      (await this.store.list(owner)).map((rule) => ({ ...rule, owner }));
    return (this.reading ??= Promise.all(owners.map(rulesOf)).then((lists) => lists.flat()));
  }

  async find(name: string, isServers = false): Promise<ReachedRule | undefined> {
    const wanted = name.toLowerCase();
    return (await this.list()).find(
      (rule) => rule.name === wanted && (!isServers || rule.owner.kind === "server"),
    );
  }

  /** As a sentence begins: "Your rule". */
  whose({ owner }: ReachedRule): string {
    return owner.kind === "user" ? OWN : `This ${this.serverWord}'s rule`;
  }

  /**
   * Gives a question the rules that its new texts name. Those that it came with stay for its older
   * texts, but a name that is typed anew reaches only what this user may.
   */
  async attach(question: Question, newTexts: readonly string[]): Promise<Question> {
    const words = wordsIn(newTexts.join(" "));
    const named = new Map<string, SavedRule>();
    for (const rule of await this.list().catch((err: unknown) => this.doWithout(err))) {
      const { name } = rule;
      if (!words.has(name) || named.has(name)) continue;
      named.set(name, { name, whose: this.whose(rule), question: rule.question });
    }
    const kept = (question.rules ?? []).filter(({ name }) => !words.has(name));
    const rules = [...kept, ...named.values()];
    return { ...question, rules: rules.length > 0 ? rules : undefined };
  }

  /** A name in the text that meant another rule in the question before it than it does now. */
  async findClash({ rules = [] }: Question, text: string): Promise<string | undefined> {
    const words = wordsIn(text);
    for (const { name, question } of rules.filter((rule) => words.has(rule.name))) {
      if (!isDeepStrictEqual((await this.find(name))?.question, question)) return name;
    }
    return undefined;
  }

  /** The rules whose names hold the text, those that begin with it first. */
  async complete(typed: string): Promise<Completion[]> {
    const wanted = typed.trim().toLowerCase();
    const matches = new Map<string, Completion>();
    for (const rule of await this.list()) {
      const { name } = rule;
      if (!name.includes(wanted) || matches.has(name)) continue;
      matches.set(name, { name, summary: `${this.whose(rule)}, ${summarise(rule)}` });
    }
    const begins = ({ name }: Completion): number => Number(name.startsWith(wanted));
    return [...matches.values()].sort((a, b) => begins(b) - begins(a));
  }

  /** Most questions name no rule, and must be answered while the rules cannot be read. */
  private doWithout(err: unknown): ReachedRule[] {
    this.log.warn({ err }, "Could not read the saved rules");
    return [];
  }
}

/** A rule's first line, which for a script is most often a comment that says what it is. */
export function summarise({ question }: Rule): string {
  const [line = "", next] = question.source.trim().split("\n", 2);
  return shorten(toPlain(next === undefined ? line : `${line} …`), MAX_SUMMARY);
}

function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().split(/[^\w-]+/));
}

/** A stored question, for someone other than its asker, to whom its rules are not "yours". */
export function asSeenByAnother(question: Question): Question {
  const rules = question.rules?.map((rule) =>
    rule.whose === OWN ? { ...rule, whose: "Another player's rule" } : rule,
  );
  return rules ? { ...question, rules } : question;
}
