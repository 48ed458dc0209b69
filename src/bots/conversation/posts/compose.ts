// Makes the post for a reply, and first stores what it promises: its buttons, its place as the
// thread's latest, and a rule that was to be saved.
import type { Request } from "../../../queue/contracts.js";
import { toPlain } from "../../../render/format/plain.js";
import type { Paragraph, Reply } from "../../../render/reply.js";
import type { Services } from "../../platform.js";
import type { Destination } from "../destination.js";
import { NOTHING_TO_FOLLOW } from "../notices.js";
import { keepSaving, saveOnDelivery } from "../rules/saving.js";
import { AnswerMemory, nameBefore, nameOwnInChannel } from "../threads/memory.js";
import { buttonRows, commandButton, MAX_BUTTON_ID } from "./buttons.js";
import { paragraph, type Post, type Remark, withScript } from "./post.js";

type AnyRequest = Request<Destination<unknown>>;

/** What the conversation adds under a reply. */
interface Additions {
  readonly showScript: boolean;
  readonly note: string | undefined;
}

/** It may be called again for the same request. It rejects only if a rule could not be stored. */
export async function compose(
  request: AnyRequest,
  computed: Reply,
  services: Services,
): Promise<Post> {
  const reply = keepSaving(computed, request.question.saveAs);
  const { askedBy, isPrivate, onlySaves } = request.destination;
  const view = reply.view ?? request.view;
  const isAnswer = reply.kind === "answer";
  const additions = additionsTo(reply, request.destination);
  const saving = await saveOnDelivery(request, reply, askerOf(request), services);
  if (onlySaves && isAnswer && reply.resolved) {
    return withScript({ ...saving, attachments: [] }, reply.resolved.script.trim());
  }
  const key = await remember(request, reply, additions, services).catch((err: unknown) => {
    // The store logs its own outage, once.
    services.log.debug({ err, requestId: request.id }, "Posting an answer without its buttons");
  });

  const text = explainAlone(reply, request);
  const offer = offerMeant(reply, request);
  const post = {
    text: [...saving.text, ...text, ...offer.text],
    attachments: [...reply.charts, ...reply.files],
    buttons: [
      ...saving.buttons,
      ...offer.buttons,
      ...(key ? buttonRows(reply, view, isPrivate, key) : []),
    ],
  };
  const script = additions.showScript && isAnswer ? reply.resolved?.script.trim() : undefined;
  const shown = script && !isStatedIn(text, script) ? withScript(post, script) : post;

  const notes = additions.note === undefined ? [] : [additions.note];
  if (askedBy !== undefined && isAnswer && !isPrivate) {
    notes.push(`${view === "roll" ? "Rolled" : "Asked"} by ${askedBy}`);
  }
  const closing = notes.map((note) => paragraph(isAnswer ? "note" : "body", note));
  return { ...shown, text: [...shown.text, ...closing] };
}

/** What is stored for whoever made the request. */
export function memoryOf(request: AnyRequest, services: Services): AnswerMemory {
  return new AnswerMemory(services, askerOf(request));
}

function askerOf({ destination, user }: AnyRequest): string {
  return destination.asker ?? user ?? destination.platform;
}

/** Where the script came from matters only if the message followed it, and no newer one was found. */
function additionsTo(reply: Reply, plan: Destination<unknown>): Additions {
  const { showScript = false, note, whichScript } = plan;
  const mustSayWhich = whichScript !== undefined && reply.continues && reply.post === undefined;
  return mustSayWhich ? { showScript: true, note: whichScript } : { showScript, note };
}

/** A message that was refused for want of a script is told why it had none. */
function explainAlone(reply: Reply, { destination, question }: AnyRequest): readonly Paragraph[] {
  const { whyAlone } = destination;
  const wasAlone = question.source === "" && reply.post === undefined;
  if (reply.kind !== "refusal" || !wasAlone) return reply.text;
  if (reply.continues) return [paragraph("body", whyAlone ?? NOTHING_TO_FOLLOW)];
  if (whyAlone === undefined) return reply.text;
  return [paragraph("body", `${whyAlone}\nTaken alone, your message gives this:`), ...reply.text];
}

function offerMeant({ kind }: Reply, request: AnyRequest): Remark {
  const { meant, isPrivate } = request.destination;
  const isOffered = kind === "refusal" || (kind === "answer" && meant?.evenIfAnswered);
  if (!meant || !isOffered) return { text: [], buttons: [] };
  const command = toPlain(meant.command);
  const button = commandButton(command, command, askerOf(request), isPrivate);
  return {
    text: [paragraph("body", `Did you mean ${command}?`)],
    buttons: button.id.length <= MAX_BUTTON_ID ? [[button]] : [],
  };
}

/** The headline opens with the script, a line closes with it, or a line spells out its call. */
function isStatedIn(text: readonly Paragraph[], script: string): boolean {
  const words = script.split(" ");
  const spellsOut = (line: string): boolean =>
    line.startsWith(`${words[0]} `) &&
    line.includes("=") &&
    words.every((word) => line.split(" ").includes(word));
  const closesWith = (line: string): boolean =>
    line.endsWith(`: ${script}`) || line.endsWith(` rule ${script}.`);
  const lines = text.flatMap((each) => each.text.split("\n"));
  return (
    text[0]?.text.startsWith(`${script}:`) ||
    lines.some((line) => line === script || closesWith(line) || spellsOut(line))
  );
}

/** Gives the key for the reply's buttons, if it is to have any. */
async function remember(
  request: AnyRequest,
  reply: Reply,
  additions: Additions,
  services: Services,
): Promise<string | undefined> {
  const { kind, resolved, suggestions } = reply;
  if (!resolved || (kind !== "answer" && kind !== "refusal")) return undefined;
  const { isPrivate, refusesPrivately, viewOf } = request.destination;
  if (kind === "answer" && viewOf !== undefined) return viewOf;

  const memory = memoryOf(request, services);
  const owner = isPrivate || (kind === "refusal" && refusesPrivately) ? memory.user : null;
  const key = await memory.remember({ kind, owner, ...resolved, suggestions, ...additions });
  if (kind === "answer" && key) await makeLatest(key, reply, request.destination, memory);
  return key;
}

async function makeLatest(
  key: string,
  { post }: Reply,
  destination: Destination<unknown>,
  memory: AnswerMemory,
): Promise<void> {
  const { isPrivate, thread, channel, messageId, previous, postOrigins } = destination;
  const writes = channel ? [memory.setLatest(nameOwnInChannel(channel, memory.user), { key })] : [];
  if (!isPrivate) {
    // A follow-up keeps the thread's origin, so that a later edit of that message is still seen.
    const origin =
      (post === undefined ? destination.origin : postOrigins?.[post]) ??
      (thread === undefined ? undefined : (await memory.latest(thread))?.origin);
    const names = [...new Set([thread, messageId])].filter((name) => name !== undefined);
    writes.push(...names.map((name) => memory.setLatest(name, { key, messageId, origin })));
    if (previous && messageId) writes.push(memory.setLatest(nameBefore(messageId), previous));
  }
  await Promise.all(writes);
}
