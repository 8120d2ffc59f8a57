// For tests of a server that others can reach. It still listens on loopback: --url makes it shared.
import { once } from "node:events";
import net from "node:net";
import WebSocket from "ws";
import { until } from "./sandbox.js";

export const bearer = (secret) => ({ authorization: `Bearer ${secret}` });

/** Runs `gamespect key add` or `gamespect token add`, and gives the secret. */
export async function grant(box, kind, ...args) {
  return (await box.gamespect(kind, "add", ...args)).trim();
}

/** Starts a shared server, and finds its port, which is not in the address that it prints. */
export async function serveShared(box, url = "https://tuning.test", ...args) {
  const server = await box.serve({ args: ["--url", url, ...args] });
  const [, port] = await until(() => /Listening on [\d.]+:(\d+)/.exec(server.stderr));
  return Object.assign(server, { port: Number(port) });
}

export async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Gives the status of a websocket's handshake. */
export function shake(server, path, headers, protocols = []) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}${path}`, protocols, { headers });
  return new Promise((resolve, reject) => {
    socket.on("open", () => resolve(101));
    socket.on("unexpected-response", (_, response) => resolve(response.statusCode));
    socket.on("error", reject);
  }).finally(() => socket.terminate());
}
