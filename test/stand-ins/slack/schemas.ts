// The limits that Slack's documentation sets on Block Kit.
import { z } from "zod";

const text = (most: number) => z.string().min(1).max(most);
const plainText = (most: number) =>
  z.strictObject({
    type: z.literal("plain_text"),
    text: text(most),
    emoji: z.boolean().optional(),
  });
const blockId = { block_id: text(255).optional() };

const richText = z.strictObject({
  type: z.literal("rich_text"),
  ...blockId,
  elements: z.array(
    z.strictObject({
      type: z.enum(["rich_text_section", "rich_text_preformatted"]),
      elements: z.array(
        z.strictObject({
          type: z.literal("text"),
          text: z.string().min(1),
          style: z.partialRecord(z.enum(["bold", "italic", "strike"]), z.boolean()).optional(),
        }),
      ),
    }),
  ),
});

const context = z.strictObject({
  type: z.literal("context"),
  ...blockId,
  elements: z.array(plainText(3000)).min(1).max(10),
});

const button = z.strictObject({
  type: z.literal("button"),
  action_id: text(255),
  text: plainText(75),
  value: text(2000).optional(),
  style: z.enum(["primary", "danger"]).optional(),
});

const actions = z.strictObject({
  type: z.literal("actions"),
  ...blockId,
  elements: z
    .array(button)
    .min(1)
    .max(25)
    .refine(
      (all) => new Set(all.map(({ action_id }) => action_id)).size === all.length,
      "an action_id is repeated",
    ),
});

export const blocks = z.array(z.discriminatedUnion("type", [richText, context, actions])).max(50);

export type Blocks = z.infer<typeof blocks>;

const input = z.strictObject({
  type: z.literal("input"),
  block_id: text(255),
  label: plainText(2000),
  element: z.object({
    type: z.literal("plain_text_input"),
    action_id: text(255),
    initial_value: text(3000).optional(),
    max_length: z.number().max(3000).optional(),
    placeholder: plainText(150).optional(),
  }),
});

export const modal = z.strictObject({
  type: z.literal("modal"),
  callback_id: text(255),
  private_metadata: z.string().max(3000),
  title: plainText(24),
  submit: plainText(24),
  blocks: z.array(input).min(1).max(100),
});

export type Modal = z.infer<typeof modal>;
