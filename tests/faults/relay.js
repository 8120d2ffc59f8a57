// A TCP relay between games and a server, which fails as it is told to.
import { once } from "node:events";
import net from "node:net";

export class Relay {
  /** The port that new connections go to. */
  target;
  /** Each has `up` and `down`: `{ from, to, allowed }`, which is cut after `allowed` more bytes. */
  links = new Set();

  static async start(context) {
    const relay = new Relay();
    const server = net.createServer((game) => relay.#join(game));
    await once(server.listen(0, "127.0.0.1"), "listening");
    relay.env = { GAMESPECT_SERVER: `ws://127.0.0.1:${server.address().port}` };
    context.after(() => {
      for (const link of relay.links) link.cut();
      server.close();
    });
    return relay;
  }

  #join(game) {
    const server = net.connect(this.target, "127.0.0.1");
    const link = {
      up: { from: game, to: server, allowed: Infinity },
      down: { from: server, to: game, allowed: Infinity },
      cut: () => {
        this.links.delete(link);
        for (const socket of [game, server]) socket.destroy();
      },
    };
    server.once("data", () => this.links.add(link));
    for (const way of [link.up, link.down]) {
      way.from.on("error", link.cut).on("close", link.cut);
      way.from.on("data", (bytes) => {
        const passed = bytes.subarray(0, Math.max(0, way.allowed));
        way.allowed -= bytes.length;
        way.to.write(passed, way.allowed < 0 ? link.cut : undefined);
      });
    }
  }
}
