// What the bot and its users may do, from what the gateway has told us of each server.
import { type Channel, type Guild, PermissionFlagsBits, PermissionsBitField } from "discord.js";

/** False only if the bot is known to lack the permission. */
export function mayPostIn(channel: Channel | null): boolean {
  const { SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
  return mayHave(channel, channel?.isThread() ? SendMessagesInThreads : SendMessages);
}

/** False only if the bot is known to lack the permission. */
export function mayAttachIn(channel: Channel | null): boolean {
  return mayHave(channel, PermissionFlagsBits.AttachFiles);
}

/** An interaction comes with its sender's permissions. */
export function grantsManagement(permissions: string | bigint | undefined): boolean {
  return new PermissionsBitField(BigInt(permissions ?? 0)).has(PermissionFlagsBits.ManageGuild);
}

/** A message comes only with its sender's roles. The role that everyone has bears the server's id. */
export function managesServer(guild: Guild, userId: string, roleIds: readonly string[]): boolean {
  const roles = [guild.id, ...roleIds].map((id) => guild.roles.cache.get(id));
  return (
    guild.ownerId === userId || roles.some((role) => grantsManagement(role?.permissions.bitfield))
  );
}

function mayHave(channel: Channel | null, permission: bigint): boolean {
  if (!channel || channel.isDMBased()) return true;
  const bot = channel.guild.members.me;
  return !bot || (channel.permissionsFor(bot)?.has(permission) ?? true);
}
