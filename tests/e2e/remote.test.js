// What a command with --server sends over HTTP, and to whom.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { gamespect, Sandbox } from "../support/sandbox.js";

/** A server that notes each request, and leaves the answer to `answer`. */
async function listen(t, answer) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ token: request.headers.authorization, body });
    answer(response, requests.length);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test("a token follows no redirect, and goes to no proxy", async (t) => {
  const other = await listen(t, (response) => response.end("{}"));
  const named = await listen(t, (response) =>
    response.writeHead(307, { location: other.url }).end(),
  );
  const env = {
    http_proxy: other.url,
    all_proxy: other.url,
    no_proxy: "",
    GAMESPECT_TOKEN: "abc\n",
  };
  const result = await new Sandbox(t).attempt(gamespect, ["get", "--server", named.url], { env });
  assert.match(result.stderr, /answered with status 307; is it a gamespect server\?/);
  assert.deepEqual(named.requests, [{ token: "Bearer abc", body: "" }]);
  assert.deepEqual(other.requests, []);
});

test("a request that came too fast is made again, whole", async (t) => {
  const server = await listen(t, (response, count) =>
    count === 1 ? response.writeHead(429).end("{}") : response.end('{"rounds":3,"sessions":1}'),
  );
  const player = "p".repeat(100000);
  const args = ["forget", player, "--server", `${server.url}/?token=abc`];
  const { stdout } = await new Sandbox(t).run(gamespect, args);
  assert.equal(stdout, "deleted 3 rounds in 1 session\n");
  assert.equal(server.requests.length, 2);
  for (const { token, body } of server.requests)
    assert.deepEqual([token, JSON.parse(body).player], ["Bearer abc", player]);
});
