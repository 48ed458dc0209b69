// The bot on Discord. It only translates: what an event means is decided in ../conversation.
//
// gateway.ts holds the connection on which events come. intake/ turns each into an input for the
// conversation, and acknowledges it within Discord's three seconds. delivery/ posts the reply when
// the queue has one, through the REST calls of api.ts alone, so a worker needs no gateway.
import type { DiscordSettings } from "../../common/settings.js";
import type { Request } from "../../queue/contracts.js";
import type { Destination } from "../conversation/destination.js";
import type { Platform, Services } from "../platform.js";
import { DiscordApi, FOR_DELIVERY } from "./api.js";
import { deliver } from "./delivery/delivery.js";
import { Gateway } from "./gateway.js";
import { PLATFORM } from "./ids.js";
import type { DiscordRoute } from "./route.js";

export function createDiscord(settings: DiscordSettings, services: Services): Platform {
  const gateway = new Gateway(settings, services);
  const api = new DiscordApi(settings, FOR_DELIVERY);
  return {
    name: PLATFORM,
    start: () => gateway.open(),
    verify: () => gateway.readFlags(),
    stop: () => gateway.close(),
    isReady: () => gateway.isOpen(),
    deliver: (request, reply) =>
      deliver(api, services, request as Request<Destination<DiscordRoute>>, reply),
  };
}
