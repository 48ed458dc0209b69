// `npm run soak [-- REQUESTS]`: mixed requests (traffic.ts) over two workers while everything breaks
// in turn (chaos.ts). It fails on any outcome that the faults do not explain (verdict.ts).
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Cluster } from "../support/cluster.js";
import { Chaos } from "./chaos.js";
import { soak } from "./soak.js";
import { outcomeOf } from "./verdict.js";

const requests = Number(process.argv[2] ?? 2000);

// A small cache is full early, and so cannot hide a leak or pass for one.
const cluster = await Cluster.start({ CACHE_MB: "2" });
try {
  const chaos = await Chaos.start(cluster, 2);
  chaos.upsetPlatforms();
  const result = await soak(chaos, { requests, isStormy: true });
  console.table(chaos.counts);
  print(result);
  if (result.failures.length > 0) {
    const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "dice-odds-soak-")), "log");
    fs.writeFileSync(file, cluster.log);
    console.log(`The processes' logs are in ${file}`);
    process.exitCode = 1;
  }
} finally {
  await cluster.remove();
}

function print({ sent, faulty, memory, orphans, violations, failures }) {
  const none = () => ({ discord: 0, slack: 0 });
  const table = { answered: none(), lost: none(), duplicated: none() };
  for (const request of sent) (table[outcomeOf(request)] ??= none())[request.platform] += 1;
  console.table(table);
  for (const { outcome, sentAt, way, text, replies } of faulty) {
    console.log(
      outcome,
      new Date(sentAt),
      way,
      text,
      replies().map((reply) => reply.text),
    );
  }
  if (memory)
    console.log("Resident MB of the bots and of each worker:", memory.before, "then", memory.after);
  else console.log("Memory was not judged: the run was too short");
  console.log("Orphans:", orphans, "Breaches of the platforms' rules:", violations);
  console.log(failures.length === 0 ? "Passed" : `Failed: ${failures.join(", ")}`);
}
