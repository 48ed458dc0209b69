import { MENTION as DISCORD_MENTION } from "../stand-ins/discord/index.js";
import { buttonsOf, MENTION as SLACK_MENTION, wordsOf } from "../stand-ins/slack/index.js";
import { dialogueFor, questionFor } from "./questions.js";
import { outcomeOf } from "./verdict.js";

const DIALOGUE_EVERY = 5;

const isPicture = ({ data }) => data.toString("latin1", 1, 4) === "PNG";

/** Small print stands in for a private refusal on Discord. It counts only if nothing follows it. */
const isPlaceholder = (text) => /^-# .*$/.test(text);

function onDiscord({ discord }, asked, isAcknowledged = () => asked.callback !== undefined) {
  function replies() {
    const said = discord.answersTo(asked);
    const proper = said.filter(({ content }) => !isPlaceholder(content));
    return (proper.length > 0 ? proper : said).map((message) => ({
      message,
      text: message.content.replaceAll(/\\(?=\W)/g, ""),
      hasChart: message.files.some(isPicture),
    }));
  }
  return { platform: "discord", isAcknowledged, replies, redeliver: () => discord.announce(asked) };
}

function onSlack({ slack }, asked) {
  return {
    platform: "slack",
    isAcknowledged: () => slack.exchangeOf(asked).isAcknowledged,
    replies: () =>
      slack.answersTo(asked).map((message) => ({
        message,
        text: wordsOf(message),
        hasChart: message.files.some(isPicture),
      })),
    redeliver: () => void slack.redeliver(asked),
  };
}

const WAYS = Object.entries({
  "Discord /dice": (cluster, script) => onDiscord(cluster, cluster.discord.slash({ script })),
  "Discord /dice, private": (cluster, script) =>
    onDiscord(cluster, cluster.discord.slash({ script, private: true })),
  "Discord message command": (cluster, script) =>
    onDiscord(cluster, cluster.discord.messageCommand(cluster.discord.say(script))),
  "Discord thread": (cluster, script) => {
    const { discord } = cluster;
    const asked = discord.say(DISCORD_MENTION, { channel: discord.thread(discord.say(script)) });
    // Discord takes no acknowledgement of a message, so joining the queue stands for one.
    return onDiscord(cluster, asked, () =>
      cluster.log.includes(`${asked.id}","admission":"queued"`),
    );
  },
  "Slack shortcut": (cluster, script) =>
    onSlack(cluster, cluster.slack.shortcut(cluster.slack.say(script))),
  "Slack /dice": (cluster, script) => onSlack(cluster, cluster.slack.slash(script)),
  "Slack thread": (cluster, script) =>
    onSlack(cluster, cluster.slack.say(SLACK_MENTION, { thread: cluster.slack.say(script) })),
});

/** A new user on each platform, who stays for more than one turn. */
const SPEAKERS = Object.entries({
  Discord(cluster) {
    const { discord } = cluster;
    const scene = { user: discord.user(), channel: discord.channel() };
    return {
      type: (script) => onDiscord(cluster, discord.slash({ script }, scene)),
      hasButtons: (message) => message.components.length > 0,
      press: (message, label) => onDiscord(cluster, discord.press(message, label, scene)),
    };
  },
  Slack(cluster) {
    const { slack } = cluster;
    const scene = { user: slack.user(), channel: slack.channel() };
    return {
      type: (script) => onSlack(cluster, slack.slash(script, scene)),
      hasButtons: (message) => buttonsOf(message).length > 0,
      press: (message, label) => onSlack(cluster, slack.press(message, label, scene)),
    };
  },
});

/** Slack's replies name no request, so two turns in one channel are told apart by their text. */
function separateReplies(first, second, firstText) {
  const [ofFirst, ofSecond] = [first.replies, second.replies];
  first.replies = () => ofFirst().filter(({ text }) => text === firstText);
  second.replies = () => ofSecond().filter(({ text }) => text !== firstText);
}

/** Sends the soak's requests, each from a new user in a new channel, and keeps them for judging. */
export class Traffic {
  sent = [];
  /** The dialogues whose first turn has no reply yet. */
  waiting = new Set();
  cluster;

  constructor(cluster) {
    this.cluster = cluster;
  }

  send(number) {
    this.continueDialogues();
    if (number % DIALOGUE_EVERY === 0) return this.startDialogue(number / DIALOGUE_EVERY);
    const [way, ask] = WAYS[number % WAYS.length];
    const question = questionFor(number);
    this.record(way, question, ask(this.cluster, question.text));
  }

  startDialogue(number) {
    const [platform, createSpeaker] = SPEAKERS[number % SPEAKERS.length];
    const [speaker, dialogue] = [createSpeaker(this.cluster), dialogueFor(number)];
    const request = this.record(
      `${platform} dialogue`,
      dialogue.first,
      speaker.type(dialogue.first.text),
    );
    this.waiting.add({ ...dialogue, speaker, request });
  }

  /** The second turn follows only a first that went well. A reply has no buttons while Redis is full. */
  continueDialogues() {
    for (const dialogue of this.waiting) {
      const { speaker, request, second, isPressed } = dialogue;
      const [reply] = request.replies();
      if (!reply || isPlaceholder(reply.text)) continue;
      this.waiting.delete(dialogue);
      if (outcomeOf(request) !== "answered") continue;
      if (isPressed && !speaker.hasButtons(reply.message)) continue;

      const next = isPressed
        ? speaker.press(reply.message, second.text)
        : speaker.type(second.text);
      if (request.platform === "slack") separateReplies(request, next, reply.text);
      this.record(`${request.way}, ${isPressed ? "suggestion" : "saved rule"}`, second, next);
    }
  }

  record(way, { text, ...expected }, exchange) {
    const request = { sentAt: Date.now(), way, text, expected, ...exchange };
    this.sent.push(request);
    return request;
  }
}
