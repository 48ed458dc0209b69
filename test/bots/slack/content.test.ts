import { expect, test } from "vitest";
import { textPost } from "../../../src/bots/conversation/posts/post.js";
import {
  fitForSlack,
  toContent,
  toPlainContent,
} from "../../../src/bots/slack/delivery/content.js";
import { blocks } from "../../stand-ins/slack/schemas.js";

const ROLL = {
  style: "headline",
  text: "11 = [6, 2, 5, 1]",
  struck: [
    [9, 10],
    [15, 16],
  ],
} as const;

test("a struck stretch keeps its paragraph's style", () => {
  const [bold, struck] = [{ bold: true }, { bold: true, strike: true }];
  const elements = [
    { text: "11 = [6, ", style: bold },
    { text: "2", style: struck },
    { text: ", 5, ", style: bold },
    { text: "1", style: struck },
    { text: "]", style: bold },
  ];
  expect(toContent({ ...textPost([]), text: [ROLL] }, "mark").blocks).toMatchObject([
    { elements: [{ elements }] },
  ]);
});

test("text without styles marks what is struck", () => {
  expect(toPlainContent([ROLL]).text).toContain("[6, ~2~, 5, ~1~]");
  expect(toContent({ ...textPost([]), text: [ROLL] }, "mark").text).toBe("11 = [6, ~2~, 5, ~1~]");
});

test("many notes leave room for every row of buttons", () => {
  const notes = Array.from({ length: 60 }, () => ({ style: "note", text: "A note." }) as const);
  const buttons = ["a", "b", "c"].map((id) => [{ id, label: id, isCurrent: false }]);
  const content = toContent(fitForSlack({ ...textPost(notes), buttons }, false), "mark");
  expect(blocks.parse(content.blocks).filter(({ type }) => type === "actions")).toHaveLength(3);
});
