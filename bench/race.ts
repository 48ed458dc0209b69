// Times the workloads here and in Icepool, and checks that both give the same chances.
import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { evaluate } from "../dist/index.js";
import { FIRST_SET } from "./forum/first-set.js";
import { FRESH_SET } from "./forum/fresh-set.js";
import { SECOND_SET } from "./forum/second-set.js";
import { THIRD_SET } from "./forum/third-set.js";
import { bestOf, figure, printTable } from "./measure.js";
import { WORKLOADS, type Workload } from "./workloads.js";

interface PeerRun {
  readonly ms: number;
  readonly weights: readonly (readonly [value: number, hex: string])[];
}

/** Icepool remembers results, so each run is a new process, timed after its imports. */
function runPeer({ icepool }: Workload): PeerRun {
  const script = path.join(import.meta.dirname, "peer.py");
  return JSON.parse(
    execFileSync("python3", ["-B", script, icepool], { encoding: "utf8", maxBuffer: 2 ** 26 }),
  );
}

function checkSameChances({ name, source }: Workload, { weights }: PeerRun): void {
  const output = evaluate(source).outputs.at(-1);
  const ours = output?.kind === "roll" && !output.estimate ? output.distribution : undefined;
  const theirTotal = weights.reduce((sum, [, hex]) => sum + BigInt(hex), 0n);
  const agrees =
    ours?.weights.size === weights.length &&
    weights.every(
      ([value, hex]) => (ours.weights.get(value) ?? 0n) * theirTotal === BigInt(hex) * ours.total,
    );
  if (!agrees) throw new Error(`${name}: the weights differ from Icepool's.`);
}

export function race(): Promise<void> {
  return raceOn("Beside Icepool", WORKLOADS);
}

export async function forum(): Promise<void> {
  await raceOn("Forum questions, first set", FIRST_SET);
  await raceOn("Forum questions, second set", SECOND_SET);
  await raceOn("Forum questions, third set", THIRD_SET);
  await raceOn("Forum questions, fresh set", FRESH_SET);
}

async function raceOn(title: string, workloads: readonly Workload[]): Promise<void> {
  const hasPeer = spawnSync("python3", ["-B", "-c", "import icepool"]).status === 0;
  const rows: string[][] = [];
  const ratios: number[] = [];
  for (const workload of workloads) {
    const ours = await bestOf(5, () => evaluate(workload.source));
    const row = [`\`${workload.name}\``, figure(ours)];
    rows.push(row);
    if (!hasPeer) continue;
    const runs = [runPeer(workload), runPeer(workload), runPeer(workload)] as const;
    checkSameChances(workload, runs[0]);
    const theirs = Math.min(...runs.map(({ ms }) => ms));
    ratios.push(theirs / ours);
    row.push(figure(theirs), `${figure(theirs / ours)}×`);
  }
  printTable(title, ["Workload", "ms", ...(hasPeer ? ["Icepool, ms", "Ratio"] : [])], rows);
  if (!hasPeer) {
    console.log("\nPython cannot import icepool, so its column is left out.");
    return;
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`\nGeometric mean ${figure(mean)}×, least ${figure(Math.min(...ratios))}×.`);
}
