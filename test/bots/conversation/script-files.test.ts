import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { readScript } from "../../../src/bots/conversation/input/script-files.js";
import { download } from "../../../src/bots/conversation/input/download.js";
import "../../support/loopback-only.js";

/** A file host that gives a script, or else sends every caller on to `location`. */
async function startHost() {
  const host = { origin: "", location: "", tokens: [] as unknown[] };
  const server = http.createServer(({ headers }, response) => {
    host.tokens.push(headers.authorization);
    if (host.location === "") response.end("2d6");
    else response.writeHead(302, { location: host.location }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  host.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return host;
}

function read(url: string, origins: string[]): Promise<string> {
  const open = () => download(url, { origins, headers: { authorization: "secret" } });
  return readScript({ name: "a.dice", open }, 1024);
}

test("takes the token from one of the platform's hosts to another", async () => {
  const [first, second] = [await startHost(), await startHost()];
  first.location = second.origin;
  expect(await read(first.origin, [first.origin, second.origin])).toBe("2d6");
  expect(second.tokens).toEqual(["secret"]);
});

test("follows no redirection to any other host", async () => {
  const [own, other] = [await startHost(), await startHost()];
  own.location = other.origin;
  await expect(read(own.origin, [own.origin])).rejects.toThrow("could not read a.dice");
  expect(other.tokens).toEqual([]);
});

test("does not go round in circles", async () => {
  const [first, second] = [await startHost(), await startHost()];
  [first.location, second.location] = [second.origin, first.origin];
  await expect(read(first.origin, [first.origin, second.origin])).rejects.toThrow("could not read");
  expect([first.tokens.length, second.tokens.length]).toEqual([1, 1]);
});
