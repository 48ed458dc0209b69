// Slack, translated to and from the shared conversation.
//
//   intake/       from an event to a queued request, a notice or a form
//   delivery/     from a finished reply to posts, each made once
//   workspaces/   which token serves a workspace, and "Add to Slack"
//   api.ts        the calls that both directions make, and failures.ts what can come of them
//   route.ts      the address of a reply, which travels with its job
import type { SlackSettings } from "../../common/settings.js";
import type { Request } from "../../queue/contracts.js";
import type { Destination } from "../conversation/destination.js";
import type { Platform, Services } from "../platform.js";
import { Delivery } from "./delivery/delivery.js";
import { Connection } from "./intake/connection.js";
import { PLATFORM, type SlackRoute } from "./route.js";
import { Workspaces } from "./workspaces/workspaces.js";

export function createSlack(settings: SlackSettings, services: Services): Platform {
  const workspaces = new Workspaces(settings, services);
  const connection = new Connection(settings, services, workspaces);
  const needsHttp = settings.appToken === undefined || settings.oauth !== undefined;
  return {
    name: PLATFORM,
    start: () => connection.open(),
    verify: () => connection.verify(),
    stop: () => connection.close(),
    isReady: () => connection.isOpen(),
    async deliver(anyRequest, reply) {
      if (reply.kind === "silence") return;
      const request = anyRequest as Request<Destination<SlackRoute>>;
      const api = await workspaces.apiFor(request.destination.route);
      await new Delivery(api, services, request, reply).attempt();
    },
    requestListener: needsHttp
      ? (request, response) => connection.serve(request, response)
      : undefined,
  };
}
