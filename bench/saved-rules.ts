// Listing and autocomplete, in both kinds of lasting storage, with 100,000 rules stored.
import { pino } from "pino";
import { SavedRules } from "../src/bots/conversation/rules/saved-rules.js";
import { RULEBOOKS } from "../src/storage/lasting/rulebook.js";
import { type Owner, RuleStore } from "../src/storage/lasting/rules.js";
import { KINDS, LIMITS } from "../test/storage/lasting/support.js";
import { figure, printTable } from "./measure.js";

const USERS = 1000;
const RUNS = 200;
const LIMIT_MS = 20;

const LINE = 'output("Hit", (d(20) + 5).p_ge(15))\n';

/** Stores an owner's rules in one write, which is quicker than saving each. */
function fill(records, { kind, id }: Owner, count: number, lines: number): Promise<void> {
  const rules = Array.from({ length: count }, (_, index) => ({
    name: `rule${String(index).padStart(3, "0")}`,
    question: { source: LINE.repeat(lines), language: "script" },
    author: id,
    savedAt: Date.now(),
  }));
  const text = JSON.stringify({ version: 1, rules, publishedIn: [] });
  return records.update(`${RULEBOOKS.prefix}${kind}.${id}`, () => text);
}

/** The median and the 99th percentile, in milliseconds. */
async function time(work: (run: number) => Promise<unknown>): Promise<[number, number]> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  times.sort((a, b) => a - b);
  return [times[RUNS / 2], times[Math.floor(RUNS * 0.99) - 1]];
}

export async function savedRules(): Promise<void> {
  const user = (index: number): Owner => ({ kind: "user", id: `discord-${index}` });
  const usual: Owner = { kind: "server", id: "usual" };
  const full: Owner = { kind: "server", id: "full" };
  const rows: string[][] = [];
  for (const { kind, open } of KINDS.slice(0, 2)) {
    const { records, remove } = await open();
    try {
      for (let index = 0; index < USERS; index++)
        await fill(records, user(index), LIMITS.perUser, 5);
      await fill(records, usual, LIMITS.perServer, 5);
      await fill(records, full, LIMITS.perServer, 130);
      const services = { rules: new RuleStore(records, LIMITS), log: pino() };
      const calls = {
        List: (reach: SavedRules) => reach.list(),
        Autocomplete: (reach: SavedRules) => reach.complete("rule"),
      };
      for (const [what, call] of Object.entries(calls)) {
        for (const [size, server] of [
          ["200 short rules", usual],
          ["1 MB of rules", full],
        ] as const) {
          const [median, worst] = await time(async (run) => {
            const actor = {
              platform: "discord",
              tenant: server.id,
              user: user((run * 37) % USERS).id,
              managesTenant: async () => false,
            };
            const found = await call(new SavedRules(services, actor));
            if (found.length < 200) throw new Error("The rules were not stored");
          });
          rows.push([
            kind,
            what,
            size,
            figure(median),
            figure(worst),
            worst < LIMIT_MS ? "yes" : "NO",
          ]);
        }
      }
    } finally {
      await remove();
    }
  }
  const header = [
    "Kept in",
    "Call",
    "The server has",
    "Median ms",
    "99th percentile",
    `Under ${LIMIT_MS} ms`,
  ];
  printTable("A user's 100 rules and a server's, among 100,000", header, rows);
}
