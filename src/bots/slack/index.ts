import type { SlackSettings } from "../../common/settings.js";
import type { Request } from "../../queue/contracts.js";
import type { Destination } from "../conversation/destination.js";
import type { Platform, Services } from "../platform.js";
import { SlackApi } from "./api.js";
import { Connection } from "./connection.js";
import { Delivery } from "./delivery.js";
import { PLATFORM } from "./incoming.js";
import type { Route } from "./route.js";

export function createSlack(settings: SlackSettings, services: Services): Platform {
  const api = new SlackApi(settings, services.log);
  const connection = new Connection(settings, services, api);
  return {
    name: PLATFORM,
    start: () => connection.open(),
    verify: () => connection.identify(),
    stop: () => connection.close(),
    isReady: () => connection.isOpen(),
    deliver: (request, reply) =>
      new Delivery(api, services, request as Request<Destination<Route>>, reply).attempt(),
    requestListener:
      settings.appToken === undefined
        ? (request, response) => connection.serve(request, response)
        : undefined,
  };
}
