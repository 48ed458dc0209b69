import type { WebSocket } from "ws";
import { APPLICATION_ID, BOT, GUILD_ID, guildJson, OTHER_GUILD_ID, snowflake } from "./world.js";

export const INTENTS = { guildMessages: 1 << 9, directMessages: 1 << 12, content: 1 << 15 };
const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalid: 9, hello: 10, ack: 11 };
const NORMAL_CLOSE = 1000;

interface Session {
  readonly id: string;
  readonly shard: number;
  readonly intents: number;
  /** Every dispatch so far, to replay after a resumption. */
  readonly sent: string[];
  socket: WebSocket;
}

interface GatewayRules {
  readonly token: string;
  readonly shards: number;
  readonly messageContent: boolean;
  readonly url: () => string;
  readonly changed: () => void;
  readonly violations: string[];
}

/** Discord's WebSocket. Both servers and all DMs are on shard 0. */
export class Gateway {
  /** The newest session of each shard. */
  readonly sessions = new Map<number, Session>();
  /** Fields to leave out of every event. */
  omitted: readonly string[] = [];
  readonly #rules: GatewayRules;

  constructor(rules: GatewayRules) {
    this.#rules = rules;
  }

  get isConnected(): boolean {
    const open = [...this.sessions.values()].filter(
      ({ socket }) => socket.readyState === socket.OPEN,
    );
    return open.length === this.#rules.shards;
  }

  /** The intents of the session that gets the events. */
  get intents(): number {
    return this.sessions.get(0)?.intents ?? 0;
  }

  /** An event is kept for a dropped session, and lost if there is none. */
  dispatch(name: string, data: object, session = this.sessions.get(0)): void {
    if (!session) return;
    const packet = JSON.stringify({
      op: OP.dispatch,
      t: name,
      s: session.sent.length + 1,
      d: Object.fromEntries(Object.entries(data).filter(([key]) => !this.omitted.includes(key))),
    });
    session.sent.push(packet);
    session.socket.send(packet, () => {});
  }

  /** Ends every connection with this code, as Discord does when a token is reset. */
  closeWith(code: number): void {
    for (const { socket } of this.sessions.values()) socket.close(code);
  }

  accept(socket: WebSocket): void {
    socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
    socket.on("message", (bytes: Buffer) => {
      const { op, d } = JSON.parse(bytes.toString());
      if (op === OP.heartbeat) socket.send(JSON.stringify({ op: OP.ack }));
      if (op === OP.identify) this.#identify(socket, d);
      if (op === OP.resume) this.#resume(socket, d);
      this.#rules.changed();
    });
    socket.on("close", (code) => {
      const session = [...this.sessions.values()].find((each) => each.socket === socket);
      if (session && code === NORMAL_CLOSE) this.sessions.delete(session.shard);
    });
  }

  #identify(socket: WebSocket, { token, intents, shard: [shard, count] = [0, 1] }): void {
    const rules = this.#rules;
    const close = (code: number, offence: string): void => {
      rules.violations.push(offence);
      socket.close(code);
    };
    if (token !== rules.token) return socket.close(4004);
    if (count < rules.shards) return close(4011, "did not shard");
    if (intents & INTENTS.content && !rules.messageContent) {
      return close(4014, "asked for an intent that the application lacks");
    }

    const session = { id: snowflake(), shard, intents, sent: [], socket };
    this.sessions.set(shard, session);
    const guildIds = shard === 0 ? [GUILD_ID, OTHER_GUILD_ID] : [];
    const ready = {
      v: 10,
      user: BOT,
      application: { id: APPLICATION_ID, flags: 0 },
      guilds: guildIds.map((id) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: rules.url(),
      shard: [shard, count],
    };
    this.dispatch("READY", ready, session);
    for (const id of guildIds) this.dispatch("GUILD_CREATE", guildJson(id));
  }

  #resume(socket: WebSocket, { session_id, seq }): void {
    const session = [...this.sessions.values()].find(({ id }) => id === session_id);
    if (!session) return socket.send(JSON.stringify({ op: OP.invalid, d: false }));
    session.socket = socket;
    for (const packet of session.sent.slice(seq)) socket.send(packet);
    this.dispatch("RESUMED", {}, session);
  }
}
