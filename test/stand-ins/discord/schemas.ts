// The limits that Discord's documentation sets on what a bot sends.
import { z } from "zod";

const text = (most: number, least = 1) => z.string().min(least).max(most);
/** Discord takes these, but they reorder or hide what a reader sees, so they are an offence here. */
const shown = (most: number, least = 1) =>
  text(most, least).refine(
    (value) => !/[^\P{Cc}\n]|\p{Bidi_Control}/u.test(value),
    "it holds a control character",
  );
const customId = text(100);

const button = z.strictObject({
  type: z.literal(2),
  style: z.number().min(1).max(4),
  label: shown(80),
  custom_id: customId,
  disabled: z.boolean().optional(),
});

const rows = z
  .array(z.strictObject({ type: z.literal(1), components: z.array(button).min(1).max(5) }))
  .max(5)
  .refine((all) => {
    const ids = all.flatMap((row) => row.components.map(({ custom_id }) => custom_id));
    return new Set(ids).size === ids.length;
  }, "a custom_id is repeated");

export const messageBody = z.strictObject({
  content: shown(2000, 0).default(""),
  components: rows.optional(),
  attachments: z
    .array(
      z.object({ id: z.string(), filename: text(1024), description: text(1024, 0).optional() }),
    )
    .max(10)
    .optional(),
  // Discord's default pings, so leaving this out is an offence here.
  allowed_mentions: z.strictObject({ parse: z.array(z.never()) }),
  flags: z.number().optional(),
  nonce: text(25).optional(),
  enforce_nonce: z.boolean().optional(),
  message_reference: z
    .object({ message_id: z.string(), fail_if_not_exists: z.boolean().default(true) })
    .optional(),
});

export type MessageBody = z.infer<typeof messageBody>;

const textInput = z.object({
  type: z.literal(4),
  custom_id: customId,
  style: z.number(),
  value: text(4000).optional(),
  placeholder: text(100).optional(),
  max_length: z.number().max(4000).optional(),
  required: z.boolean().default(true),
});
const select = z.strictObject({
  type: z.literal(3),
  custom_id: customId,
  required: z.boolean().default(true),
  options: z
    .array(z.strictObject({ label: text(100), value: text(100), default: z.boolean().optional() }))
    .min(1)
    .max(25),
});
const upload = z.strictObject({
  type: z.literal(19),
  custom_id: customId,
  required: z.boolean().default(true),
  max_values: z.number().min(1).max(10).optional(),
});
const checkbox = z.strictObject({
  type: z.literal(23),
  custom_id: customId,
  default: z.boolean().optional(),
});
const field = z.discriminatedUnion("type", [textInput, select, upload, checkbox]);

export type Field = z.infer<typeof field>;

export const modal = z.strictObject({
  custom_id: customId,
  title: text(45),
  components: z
    .array(z.object({ type: z.literal(18), label: text(45), component: field }))
    .min(1)
    .max(5),
});

const choices = z.array(z.strictObject({ name: shown(100), value: text(100) })).max(25);

export const callback = z.discriminatedUnion("type", [
  z.object({ type: z.literal(4), data: messageBody }),
  z.object({
    type: z.literal(5),
    data: z.strictObject({ flags: z.literal(64).optional() }).optional(),
  }),
  z.object({ type: z.literal(6) }),
  z.object({ type: z.literal(8), data: z.object({ choices }) }),
  z.object({ type: z.literal(9), data: modal }),
]);

export type Callback = z.infer<typeof callback>;

const slashName = z.string().regex(/^[a-z_-]{1,32}$/);
const where = { integration_types: z.array(z.number()), contexts: z.array(z.number()) };
const option = z.strictObject({
  type: z.number(),
  name: slashName,
  description: text(100),
  autocomplete: z.boolean().optional(),
  required: z.boolean().optional(),
  choices: choices.optional(),
});

export const commands = z.array(
  z.discriminatedUnion("type", [
    z.strictObject({
      type: z.literal(1),
      name: slashName,
      description: text(100),
      options: z
        .array(option)
        .max(25)
        .refine(
          (all) => all.every(({ required }, at) => !required || at === 0 || all[at - 1].required),
          "a required option follows an optional one",
        )
        .default([]),
      ...where,
    }),
    z.strictObject({ type: z.literal(3), name: text(32), ...where }),
  ]),
);

export type Commands = z.infer<typeof commands>;
