import { isDeepStrictEqual } from "node:util";
import type { RuleLimits } from "../../common/settings.js";
import type { Question } from "../../engine/questions/question.js";
import { type Records, RecordTable } from "./records.js";
import {
  EMPTY_RULEBOOK,
  type Rule,
  type Rulebook,
  RULEBOOKS,
  ruleNamed,
  versionOf,
  withoutRule,
  withRule,
} from "./rulebook.js";

export type { Rule } from "./rulebook.js";

/** Whose rules they are: a user's, or a server's or workspace's. */
export interface Owner {
  readonly kind: "user" | "server";
  /** It includes the platform, as in `discord-123`. */
  readonly id: string;
}

/** Who makes a change. A manager may change a rule of which they are not the author. */
export interface Editor {
  /** The user's id as an owner. */
  readonly user: string;
  readonly isManager: boolean;
}

export type SaveResult =
  "saved" | "replaced" | "unchanged" | "not-allowed" | "too-many" | "too-large";
export type UndoResult = "undone" | "missing" | "no-previous" | "not-allowed";
export type ForgetResult = "forgotten" | "missing" | "not-allowed";

/** How a change ended, and the new rulebook if there is one. */
type Decision<Result> = readonly [result: Result, book?: Rulebook];

/**
 * Saved rules. Each change is checked and made in one atomic step, and has survived a kill by the
 * time it resolves. Names are compared exactly. Calls reject while the storage is unreachable.
 */
export class RuleStore {
  readonly limits: RuleLimits;
  private readonly books: RecordTable<Rulebook>;

  constructor(records: Records, limits: RuleLimits) {
    this.limits = limits;
    this.books = new RecordTable(records, RULEBOOKS);
  }

  /** In the order of their names. */
  async list(owner: Owner): Promise<readonly Rule[]> {
    return (await this.read(owner)).rules;
  }

  /** The rules that have any of these names. */
  async find(owner: Owner, names: Iterable<string>): Promise<Rule[]> {
    const wanted = new Set(names);
    return (await this.list(owner)).filter(({ name }) => wanted.has(name));
  }

  /** Saving the same question again changes nothing, so a retry loses no previous version. */
  async save(owner: Owner, name: string, question: Question, by: Editor): Promise<SaveResult> {
    if (owner.kind === "user") return this.put(owner, name, question, by);
    // `forgetUser` must be able to find every published rule. The first note covers a crash after
    // the write, and the second a `forgetUser` that deleted the first note before the write.
    await this.notePublication(by.user, owner.id);
    const result = await this.put(owner, name, question, by);
    await this.notePublication(by.user, owner.id);
    return result;
  }

  /** Swaps a rule with its previous version, so a second undo takes back the first. */
  undo(owner: Owner, name: string, by: Editor): Promise<UndoResult> {
    return this.change(owner, (book): Decision<UndoResult> => {
      const rule = ruleNamed(book, name);
      if (!rule) return ["missing"];
      if (!mayChange(rule, by)) return ["not-allowed"];
      if (!rule.previous) return ["no-previous"];
      const revived = { name, ...rule.previous, savedAt: Date.now(), previous: versionOf(rule) };
      return ["undone", withRule(book, revived)];
    });
  }

  /** Deletes a rule with its previous version. */
  forget(owner: Owner, name: string, by: Editor): Promise<ForgetResult> {
    return this.change(owner, (book): Decision<ForgetResult> => {
      const rule = ruleNamed(book, name);
      if (!rule) return ["missing"];
      return mayChange(rule, by) ? ["forgotten", withoutRule(book, name)] : ["not-allowed"];
    });
  }

  /** The rules of which the user is the author, in every server. */
  async publishedBy(user: string): Promise<{ server: Owner; rule: Rule }[]> {
    const published: { server: Owner; rule: Rule }[] = [];
    for (const server of await this.serversOf(user)) {
      for (const rule of await this.list(server)) {
        if (rule.author === user) published.push({ server, rule });
      }
    }
    return published;
  }

  /** Deletes the user's rules, and every version that they published anywhere. */
  async forgetUser(user: string): Promise<void> {
    // The user's record names the servers, so it stays until they are clear, for another try.
    await this.withdraw(user, await this.serversOf(user));
    const servers = await this.change({ kind: "user", id: user }, (book) => [
      serversIn(book),
      EMPTY_RULEBOOK,
    ]);
    // Nothing now leads to a rule that was published in the meantime.
    await this.withdraw(user, servers);
  }

  private put(owner: Owner, name: string, question: Question, by: Editor): Promise<SaveResult> {
    const asStored: unknown = JSON.parse(JSON.stringify(question));
    const mostRules = owner.kind === "user" ? this.limits.perUser : this.limits.perServer;
    return this.change(owner, (book): Decision<SaveResult> => {
      const old = ruleNamed(book, name);
      if (old && !mayChange(old, by)) return ["not-allowed"];
      if (old && isDeepStrictEqual(old.question, asStored)) return ["unchanged"];
      if (!old && book.rules.length >= mostRules) return ["too-many"];
      const version = { question, author: by.user, savedAt: Date.now() };
      const changed = withRule(book, { name, ...version, previous: old && versionOf(old) });
      if (Buffer.byteLength(JSON.stringify(changed.rules)) > this.limits.bytes) {
        return ["too-large"];
      }
      return [old ? "replaced" : "saved", changed];
    });
  }

  private async withdraw(user: string, servers: readonly Owner[]): Promise<void> {
    for (const server of servers) {
      await this.change(server, (book) => ["forgotten", withoutAuthor(book, user)]);
    }
  }

  private async read(owner: Owner): Promise<Rulebook> {
    return (await this.books.read(idOf(owner))) ?? EMPTY_RULEBOOK;
  }

  private async serversOf(user: string): Promise<Owner[]> {
    return serversIn(await this.read({ kind: "user", id: user }));
  }

  private notePublication(user: string, server: string): Promise<void> {
    return this.books.update(idOf({ kind: "user", id: user }), (book = EMPTY_RULEBOOK) => ({
      ...book,
      publishedIn: [...new Set([...book.publishedIn, server])],
    }));
  }

  /** An owner who is left with nothing has no record. */
  private async change<Result>(
    owner: Owner,
    decide: (book: Rulebook) => Decision<Result>,
  ): Promise<Result> {
    let result!: Result;
    await this.books.update(idOf(owner), (stored = EMPTY_RULEBOOK) => {
      const [outcome, book = stored] = decide(stored);
      result = outcome;
      return book.rules.length + book.publishedIn.length > 0 ? book : undefined;
    });
    return result;
  }
}

function idOf({ kind, id }: Owner): string {
  return `${kind}.${id}`;
}

function serversIn({ publishedIn }: Rulebook): Owner[] {
  return publishedIn.map((id) => ({ kind: "server", id }));
}

function mayChange({ author }: Rule, { user, isManager }: Editor): boolean {
  return isManager || author === user;
}

function withoutAuthor(book: Rulebook, user: string): Rulebook {
  const rules = book.rules
    .filter(({ author }) => author !== user)
    .map((rule) => (rule.previous?.author === user ? { ...rule, previous: undefined } : rule));
  return { ...book, rules };
}
