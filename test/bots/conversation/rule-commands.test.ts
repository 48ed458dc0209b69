import { expect, test } from "vitest";
import { readRuleCommand, writeSave } from "../../../src/bots/conversation/rules/commands.js";

test.each([
  ["save axe = d12+4", "axe", "d12+4"],
  ["Save Axe=d20+5 >= 15", "Axe", "d20+5 >= 15"],
  ["save axe =\n  x = 1\n  output(x)\n", "axe", "  x = 1\n  output(x)"],
  ["save axe\n```\nd12\n```", "axe", "```\nd12\n```"],
  ["save as axe", "axe", ""],
  ["save this as axe.", "axe", ""],
  ["save as axe = d12", "axe", "d12"],
  ["save axe = blades dice=3", "axe", "blades dice=3"],
])("%j saves %s as %j", (typed, name, text) => {
  expect(readRuleCommand(typed)).toEqual({ verb: "save", name, text });
  expect(readRuleCommand(writeSave(name, text))).toEqual({ verb: "save", name, text });
});

test.each([
  ["Show Axe", { verb: "show", name: "axe", isServers: false }],
  ["forget  server axe.", { verb: "forget", name: "axe", isServers: true }],
  ["unpublish axe", { verb: "forget", name: "axe", isServers: true }],
  ["Forget everything!", { verb: "offer-to-forget-all" }],
  ["forget everything now", { verb: "offer-to-forget-all" }],
  ["delete axe", { verb: "forget", name: "axe", isServers: false }],
  ["saved", { verb: "list" }],
])("%j is a command", (typed, command) => expect(readRuleCommand(typed)).toEqual(command));

test.each([
  "save",
  "save dc=15",
  "save DC = 15 bonus=2",
  "save with advantage dc=15",
  "save +2, DC 15, 8d6",
  "save d20+2 >= 15",
  "save d20>=15",
  "save d20+2=15",
  "save = 3",
  "save x == 3",
  "saved = 3",
  "show me 2d6 please",
  "constructor",
])("%j is left to the engine", (text) => expect(readRuleCommand(text)).toBeUndefined());
