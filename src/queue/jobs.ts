// What the queues hold. It is stored, so later releases must still read it.
import type { Attachment, Reply } from "../render/reply.js";
import type { Request } from "./contracts.js";

/** A request that waits for a sandbox. */
export interface RequestJob {
  readonly version: 1;
  readonly request: Request;
  /** Milliseconds since the epoch. */
  readonly queuedAt: number;
  /** The key of the user's seat that the request holds until it is computed. */
  readonly seat: string | null;
}

/** A finished reply that waits to be posted, so that a retry computes nothing. */
export interface ReplyJob {
  readonly version: 1;
  readonly request: Request;
  readonly queuedAt: number;
  readonly reply: PackedReply;
}

type PackedAttachment = Omit<Attachment, "data"> & { readonly base64: string };

/** A reply that survives JSON. */
export interface PackedReply extends Omit<Reply, "charts" | "files"> {
  readonly charts: readonly PackedAttachment[];
  readonly files: readonly PackedAttachment[];
}

export function packReply(reply: Reply): PackedReply {
  const pack = ({ data, ...rest }: Attachment): PackedAttachment => ({
    ...rest,
    base64: Buffer.from(data).toString("base64"),
  });
  return { ...reply, charts: reply.charts.map(pack), files: reply.files.map(pack) };
}

export function unpackReply(reply: PackedReply): Reply {
  const unpack = ({ base64, ...rest }: PackedAttachment): Attachment => ({
    ...rest,
    data: Buffer.from(base64, "base64"),
  });
  return { ...reply, charts: reply.charts.map(unpack), files: reply.files.map(unpack) };
}
