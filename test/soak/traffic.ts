import { MENTION as DISCORD_MENTION } from "../stand-ins/discord/index.js";
import { MENTION as SLACK_MENTION, wordsOf } from "../stand-ins/slack/index.js";
import { questionFor } from "./questions.js";

const isPicture = ({ data }) => data.toString("latin1", 1, 4) === "PNG";

function onDiscord({ discord }, asked, isAcknowledged = () => asked.callback !== undefined) {
  function replies() {
    const said = discord.answersTo(asked);
    // Small print is the placeholder of a private refusal. It counts only if nothing followed it.
    const proper = said.filter(({ content }) => !/^-# .*$/.test(content));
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
    // A post through `response_url`, which never has a file, cannot be looked for afterwards.
    mayBeDoubled: () => slack.answersTo(asked).every(({ files }) => files.length === 0),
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

/** Sends the soak's requests, each from a new user in a new channel, and keeps them for judging. */
export class Traffic {
  sent = [];
  cluster;

  constructor(cluster) {
    this.cluster = cluster;
  }

  send(number) {
    const [way, ask] = WAYS[number % WAYS.length];
    const question = questionFor(number);
    this.record(way, question, ask(this.cluster, question.text));
  }

  record(way, { text, ...expected }, exchange) {
    const request = { sentAt: Date.now(), way, text, expected, ...exchange };
    this.sent.push(request);
    return request;
  }
}
