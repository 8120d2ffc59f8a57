// A relay between games and a server that keeps what passes.
import { once } from "node:events";
import WebSocket, { WebSocketServer } from "ws";

/** `up` and `down` are each way's messages as bytes, `upTimes` is when each of the first came, and
 * `messages` is all the JSON, parsed. */
export async function recordTraffic(context, server) {
  const proxy = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const traffic = { up: [], upTimes: [], down: [], messages: [] };
  proxy.on("connection", (agent) => {
    agent.pause();
    const upstream = new WebSocket(`ws://127.0.0.1:${server.port}/agent`, "gamespect");
    for (const [from, to, kept] of [
      [agent, upstream, traffic.up],
      [upstream, agent, traffic.down],
    ]) {
      from.on("message", (data, binary) => {
        kept.push(data);
        if (from === agent) traffic.upTimes.push(performance.now());
        if (!binary) traffic.messages.push(JSON.parse(data));
        to.send(data, { binary });
      });
      from.on("close", () => to.close()).on("error", () => to.terminate());
    }
    upstream.on("open", () => agent.resume());
  });
  await once(proxy, "listening");
  context.after(() => proxy.close());
  return { ...traffic, address: `ws://127.0.0.1:${proxy.address().port}` };
}
