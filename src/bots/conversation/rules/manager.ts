// Carries out the commands about saved rules that need no sandbox.
import { nearest } from "../../../common/spelling.js";
import { counted } from "../../../common/wording.js";
import { findPreset } from "../../../engine/questions/presets/catalogue.js";
import type { Editor, RuleStore } from "../../../storage/lasting/rules.js";
import { help } from "../help/help.js";
import { Declined } from "../input/input.js";
import { commandButton } from "../posts/buttons.js";
import { type Reaction, type Said, say } from "../reaction.js";
import type { Steps } from "../steps.js";
import type { AnswerMemory } from "../threads/memory.js";
import { FORGET_ALL, type ManagingCommand, type NamingCommand, writeSave } from "./commands.js";
import { exportRules, listRules, showRule } from "./listings.js";
import type { ReachedRule, SavedRules } from "./saved-rules.js";
import { explainLimit, undoButton } from "./saving.js";

/** Acts for one user, on one event. */
export class RuleManager {
  private readonly store: RuleStore;
  private readonly rules: SavedRules;
  private readonly memory: AnswerMemory;
  private readonly steps: Steps;
  private readonly user: string;

  constructor(store: RuleStore, rules: SavedRules, memory: AnswerMemory, steps: Steps) {
    this.store = store;
    this.rules = rules;
    this.memory = memory;
    this.steps = steps;
    this.user = rules.actor.user;
  }

  /** Undefined if the text turns out to be no command, as `show 2d6` is none. */
  async run(command: ManagingCommand, mayBeTalk: boolean): Promise<Reaction | undefined> {
    switch (command.verb) {
      case "list":
        return listRules(await this.rules.list(), this.rules.serverWord);
      case "export":
        return exportRules(
          await this.store.list(this.rules.own),
          await this.store.publishedBy(this.user),
        );
      case "offer-to-forget-all":
        return this.offerToForgetAll();
      default:
        return this.runNaming(command, mayBeTalk);
    }
  }

  async forgetAll(): Promise<Said> {
    await this.store.forgetUser(this.user);
    await this.memory.forget();
    return say("Done. I have deleted your rules, those that you published, and your answers.");
  }

  /** The help for a rule. Undefined if the user can reach none of that name. */
  async describe(name: string): Promise<Said | undefined> {
    const rule = name === "" ? undefined : await this.rules.find(name).catch(() => undefined);
    return rule && showRule(rule, this.rules);
  }

  private async runNaming(
    command: NamingCommand,
    mayBeTalk: boolean,
  ): Promise<Reaction | undefined> {
    const { verb, name, isServers } = command;
    const rule = await this.rules.find(name, isServers);
    if (!rule) return mayBeTalk ? undefined : this.withoutRule(command);
    switch (verb) {
      case "show":
        return showRule(rule, this.rules);
      case "edit":
        return { kind: "edit", script: writeSave(name, rule.question.source), view: "exactly" };
      case "publish":
        return this.publish(rule);
      case "undo":
        return this.undo(rule);
      case "forget":
        return this.forget(rule);
    }
  }

  private async withoutRule({
    verb,
    name,
    isServers,
  }: NamingCommand): Promise<Reaction | undefined> {
    if (name === "") return say(`Type ${verb} and a rule's name. Type saved to list them.`);
    if (verb === "show" && findPreset(name)) return say(await help(name));
    if (verb === "edit" && /\d/.test(name)) return { kind: "edit", script: name, view: "exactly" };
    // `show 2d6` and `show table` are questions.
    if (verb === "show" && /\d|^(?:table|csv|roll|exactly|at-\w+)$/.test(name)) return undefined;
    const meant = nearest(
      name,
      (await this.rules.list()).map((rule) => rule.name),
    );
    const none = isServers ? `This ${this.rules.serverWord} has no` : "I have no";
    const missing = `${none} rule named ${name}${isServers ? "" : " for you"}.`;
    if (meant === undefined) return say(`${missing} Type saved to list them.`);
    const mend = `${verb} ${isServers ? "server " : ""}${meant}`;
    return say(`${missing} Did you mean ${meant}?`, {
      buttons: [[commandButton(mend, mend, this.user)]],
    });
  }

  private async publish({ name, question, owner }: ReachedRule): Promise<Said> {
    const { server, serverWord } = this.rules;
    if (!server)
      throw new Declined(`Type publish ${name} in the ${serverWord} that is to have it.`);
    if (owner.kind === "server") {
      throw new Declined(
        `This ${serverWord} has ${name} already, and you have none of your own to put in its place.`,
      );
    }
    const result = await this.asEditor(name, (by) => this.store.save(server, name, question, by));
    if (result === "too-many" || result === "too-large") {
      throw new Declined(
        `I have not published ${name}. ${explainLimit(result, serverWord, this.store.limits)}`,
      );
    }
    const published = `Published. Everyone in this ${serverWord} can run ${name}`;
    if (result !== "replaced") return say(`${published}.`);
    return say(`${published}, in place of the earlier one.`, {
      buttons: [[undoButton(name, true, this.user)]],
    });
  }

  private async undo(rule: ReachedRule): Promise<Reaction> {
    const { name, owner } = rule;
    // A second undo takes back the first, so an event that comes twice must act once.
    if (!(await this.steps.take("undo"))) return { kind: "ignore" };
    const result = await this.asEditor(name, (by) => this.store.undo(owner, name, by));
    if (result !== "undone") {
      throw new Declined(`${name} has no earlier version. To delete it, type forget ${name}.`);
    }
    const [restored = rule] = await this.store.find(owner, [name]);
    return showRule({ ...restored, owner }, this.rules, "Undone. ");
  }

  private async forget(rule: ReachedRule): Promise<Said> {
    const { name, owner } = rule;
    await this.asEditor(name, (by) => this.store.forget(owner, name, by));
    const published = owner.kind === "user" && (await this.rules.find(name, true));
    const left = published ? ` ${this.rules.whose(published)} ${name} is still there.` : "";
    return say(`${this.rules.whose(rule)} ${name} is deleted.${left}`);
  }

  private async offerToForgetAll(): Promise<Said> {
    const own = counted((await this.store.list(this.rules.own)).length, "saved rule");
    const published = (await this.store.publishedBy(this.user)).length;
    return say(
      `Delete all that I hold of yours? That is ${own}, ${published} that you published, and the ` +
        "scripts behind your answers' buttons. It cannot be undone. Type export first for a copy.",
      { buttons: [[commandButton("Delete everything", FORGET_ALL, this.user)]] },
    );
  }

  /** Whether the user manages the server is looked up only if being the author is not enough. */
  private async asEditor<Result extends string>(
    name: string,
    change: (by: Editor) => Promise<Result>,
  ): Promise<Result> {
    const { user, rules } = this;
    const result = await change({ user, isManager: false });
    if (result !== "not-allowed") return result;
    if (await rules.actor.managesTenant()) return change({ user, isManager: true });
    throw new Declined(
      `Someone else published ${name} here. Only its author, or a manager of this ` +
        `${rules.serverWord}, can replace or delete it.`,
    );
  }
}
