import { randomUUID } from "node:crypto";
import type { InternalRequest } from "discord.js";
import type { Attachment } from "../../render/reply.js";

/**
 * The body of a call that uploads files. The SDK would build it from web streams, which cost
 * over a millisecond of processor time for each chart.
 */
export function toMultipart(
  payload: object,
  files: readonly Attachment[],
): Pick<InternalRequest, "body" | "headers" | "passThroughBody"> {
  const boundary = randomUUID();
  const part = (disposition: string, type: string, data: Uint8Array): Uint8Array[] => [
    Buffer.from(`--${boundary}\r\nContent-Disposition: form-data; ${disposition}\r\n`),
    Buffer.from(`Content-Type: ${type}\r\n\r\n`),
    data,
    Buffer.from("\r\n"),
  ];
  const body = Buffer.concat([
    ...files.flatMap(({ name, contentType, data }, index) =>
      part(`name="files[${index}]"; filename="${encodeURIComponent(name)}"`, contentType, data),
    ),
    ...part('name="payload_json"', "application/json", Buffer.from(JSON.stringify(payload))),
    Buffer.from(`--${boundary}--\r\n`),
  ]);
  const headers = { "Content-Type": `multipart/form-data; boundary=${boundary}` };
  return { body, headers, passThroughBody: true };
}
