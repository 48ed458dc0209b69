import { once } from "node:events";
import http, { type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { collectDefaultMetrics } from "prom-client";
import { SettingsError } from "../common/settings.js";
import type { QueueContext } from "../queue/context.js";

export interface Routes {
  /** Whether each part of the service works, by name. */
  health(): Record<string, boolean>;
  /** Takes every path under `/slack/`: events sent over HTTP, and the pages of "Add to Slack". */
  readonly slack: RequestListener | undefined;
}

export interface HttpServer {
  readonly port: number;
  close(): void;
}

/** The service's one HTTP server: `/healthz`, `/metrics` and Slack's requests. */
export async function listen(
  port: number,
  routes: Routes,
  context: QueueContext,
): Promise<HttpServer> {
  const { settings, metrics, log } = context;
  const server = http.createServer((request, response) => {
    route(request, response, routes, context).catch((err: unknown) => {
      log.warn({ err }, "An HTTP request failed");
      response.destroy();
    });
  });
  try {
    await once(server.listen(port, settings.host), "listening");
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const message = `Cannot listen on PORT ${port} (${reason}). Check PORT and LISTEN_HOST.`;
    throw new SettingsError(message, { cause });
  }
  collectDefaultMetrics({ register: metrics.registry });

  const address = server.address();
  const chosen = address && typeof address === "object" ? address.port : port;
  log.info({ port: chosen }, "Listening for HTTP");
  return { port: chosen, close: () => server.close().closeAllConnections() };
}

async function route(
  request: IncomingMessage,
  response: ServerResponse,
  routes: Routes,
  { metrics: { registry } }: QueueContext,
): Promise<void> {
  const [path = ""] = (request.url ?? "").split("?");
  if (path.startsWith("/slack/") && routes.slack) {
    routes.slack(request, response);
  } else if (path === "/healthz") {
    const parts = routes.health();
    const ok = Object.values(parts).every(Boolean);
    response.writeHead(ok ? 200 : 503, { "content-type": "application/json" });
    response.end(`${JSON.stringify({ ok, parts })}\n`);
  } else if (path === "/metrics") {
    const text = await registry.metrics();
    response.writeHead(200, { "content-type": registry.contentType }).end(text);
  } else {
    response.writeHead(404).end();
  }
}
