// How every part of the service connects to Redis.
import { once } from "node:events";
import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";
import { SettingsError } from "../common/settings.js";

const OPTIONS = {
  // A command fails promptly and is never sent late: a user is waiting to hear how it went.
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  commandTimeout: 1500,
  connectTimeout: 3000,
  retryStrategy: (tries) => Math.min(tries * 50, 500),
  // That check calls INFO, which some hosts withhold.
  enableReadyCheck: false,
} satisfies RedisOptions;

/** The event of a client that reconnects because it reached a replica. It carries Redis's error. */
export const REACHED_REPLICA = "reached-replica";

/**
 * Connects to a URL or a socket's path. A Redis that is away is no failure: commands reject until
 * it is back, and the client keeps trying.
 * @throws SettingsError if Redis refuses the user name or the password.
 */
export async function connectRedis(address: string): Promise<Redis> {
  // After a failover the old primary may stay up as a replica, while the address leads to the new.
  const reconnectOnError = (error: Error): boolean => {
    const isReplica = isRedisError(error, "READONLY");
    if (isReplica) redis.emit(REACHED_REPLICA, error);
    return isReplica;
  };
  const options = { ...OPTIONS, reconnectOnError, ...serverName(address) };
  const redis: Redis = new Redis(address, options);
  // Callers learn of an outage from their commands. With no listener, ioredis prints every try.
  redis.on("error", () => {});
  try {
    await once(redis, "ready");
    await redis.ping();
  } catch (error) {
    if (isRedisError(error, "WRONGPASS") || isRedisError(error, "NOAUTH")) {
      redis.disconnect();
      throw new SettingsError("Redis refused the user name or password in REDIS_URL.");
    }
  }
  return redis;
}

/** Some hosts route connections by the name in the TLS handshake, which ioredis leaves out. */
function serverName(address: string): Pick<RedisOptions, "tls"> {
  if (!address.startsWith("rediss:")) return {};
  const { hostname } = new URL(address);
  const isName = isIP(hostname.replace(/^\[|\]$/g, "")) === 0;
  return isName ? { tls: { servername: hostname } } : {};
}

/** Whether Redis answered with this code. Before version 7, it wraps the errors of scripts. */
export function isRedisError(error: unknown, code: string): boolean {
  return error instanceof Error && new RegExp(`\\b${code}\\b`).test(error.message);
}

/**
 * Makes a Lua script run while Redis is at its memory limit. Redis judges a script by its first
 * write alone, and allows one that takes no memory: here, renaming a key to itself, whose failure
 * is ignored.
 */
export function runEvenIfFull(script: string): string {
  return `redis.pcall("RENAMENX", KEYS[1], KEYS[1])\n${script}`;
}
