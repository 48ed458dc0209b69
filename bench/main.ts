// `npm run bench` runs every part; `npm run bench -- race scaling` runs those.
import { cpus } from "node:os";
import { anydice } from "./anydice.js";
import { calibration } from "./calibration.js";
import { cards } from "./cards.js";
import { forum, race } from "./race.js";
import { chartCost, largeRolls, scaling, sweeps } from "./replies.js";
import { savedRules } from "./saved-rules.js";
import { wholeService } from "./service.js";

const PARTS = new Map([
  ["race", race],
  ["forum", forum],
  ["large", largeRolls],
  ["sweeps", sweeps],
  ["cards", cards],
  ["anydice", anydice],
  ["charts", chartCost],
  ["rules", savedRules],
  ["scaling", scaling],
  ["calibration", calibration],
  ["service", wholeService],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) {
  const part = PARTS.get(name);
  if (!part)
    throw new Error(`There is no part named ${name}. Try ${[...PARTS.keys()].join(", ")}.`);
  await part();
}
