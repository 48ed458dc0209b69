import { describe, expect, onTestFinished, test } from "vitest";
import { Cluster } from "../support/cluster.js";
import { noRedis } from "../support/redis.js";
import { Chaos, sharesFile } from "./chaos.js";
import { mean, percent } from "./questions.js";
import { soak } from "./soak.js";
import { memoryTrend, unexplained } from "./verdict.js";

describe.skipIf(noRedis)("a short soak", { timeout: 120_000 }, () => {
  async function run(sabotage) {
    const cluster = await Cluster.start({ SANDBOXES: "1" });
    onTestFinished(() => cluster.remove());
    const chaos = await Chaos.start(cluster, 1);
    sabotage(cluster);
    return soak(chaos, { requests: 27, isStormy: false });
  }

  test("passes a sound bot", async () => {
    const { failures, faulty, sent } = await run(() => {});
    expect(sent.map(({ way }) => way)).toContainEqual(expect.stringContaining("saved rule"));
    expect(faulty.map(({ text, replies }) => [text, replies()[0]?.text])).toEqual([]);
    expect(failures).toEqual([]);
  });

  test("fails a bot whose uploads are broken", async () => {
    const { failures } = await run(({ discord, slack }) => {
      for (const standIn of [discord, slack]) {
        standIn.faults.choose = () => (sharesFile(standIn.calls.at(-1)) ? "permanent" : undefined);
      }
    });
    expect(failures).toContain("unexplained: apology");
  });
});

describe("the verdict", () => {
  const spells = [{ from: 10_000, to: 12_000, excuses: ["turned away"] }];
  function judge(...requests) {
    const sent = requests.map(({ texts, hasChart = true, isAcknowledged = true, ...rest }) => ({
      platform: "discord",
      sentAt: 11_000,
      expected: { figures: [mean(7)], hasChart: true },
      isAcknowledged: () => isAcknowledged,
      replies: () => texts.map((text) => ({ text, hasChart })),
      ...rest,
    }));
    const faults = { spells, lostAnswers: 1, spoiledPosts: { discord: 1, slack: 0 } };
    return unexplained(sent, faults).map(({ outcome }) => outcome);
  }

  test("never excuses a reply that is lost, doubled or wrong", () => {
    const requests = [["mean 7.00"], [], ["mean 7", "mean 7"], ["7d1+7: mean 14"]];
    expect(judge(...requests.map((texts) => ({ texts })))).toEqual(["lost", "duplicated", "wrong"]);
  });

  test("excuses one apology or missing chart for each spoiled post on its platform", () => {
    const apology = { texts: ["Sorry"] };
    expect(judge(apology)).toEqual([]);
    expect(judge(apology, { texts: ["mean 7"], hasChart: false })).toEqual(["no chart"]);
    expect(judge({ ...apology, platform: "slack" })).toEqual(["apology"]);
  });

  test("excuses no more doubled texts on Slack than there were chances to lose an answer", () => {
    const doubled = { platform: "slack", texts: ["mean 7", "mean 7"], hasChart: false };
    expect(judge(doubled, doubled, doubled)).toEqual(["duplicated in the window"]);
    expect(judge({ ...doubled, hasChart: true })).toEqual(["duplicated"]);
  });

  test("excuses the rest only during a fault that causes it", () => {
    const turnedAway = { texts: ["I cannot take requests"] };
    expect(judge(turnedAway)).toEqual([]);
    expect(judge({ ...turnedAway, sentAt: 20_000 })).toEqual(["turned away"]);
    expect(judge({ texts: [], isAcknowledged: false })).toEqual(["never acknowledged"]);
  });

  test("takes no part of a number for a figure", () => {
    expect(["mean 7.50", "mean 70", "mean 7,000"].filter((text) => mean(7).test(text))).toEqual([]);
    expect(["45%", "2.5%", "5.0%"].filter((text) => percent(5).test(text))).toEqual(["5.0%"]);
    expect(mean(1234.5).test("Mean 1,234.50.")).toBe(true);
  });

  test("tells memory that grows from memory that settles", () => {
    const samples = (sizes) => sizes.map((size) => [100, size]);
    expect(memoryTrend(samples([100, 200, 300, 300, 310, 300, 300, 320, 300])).grew).toBe(false);
    expect(memoryTrend(samples([100, 125, 150, 175, 200, 225, 250, 275, 300])).grew).toBe(true);
  });
});
