// A page on another site, with links to the dashboard. To a browser, 127.0.0.2 is not 127.0.0.1.
import { once } from "node:events";
import http from "node:http";

/** `links` are routes by their names. Gives the page's address. */
export async function webmail(context, origin, links) {
  const page =
    Object.entries({ ...links, data: "/api/games" })
      .map(([name, route]) => `<p><a id="${name}" href="${origin}${route}">${name}</a>`)
      .join("") +
    `<form method="post" action="${origin}/api/revert"><button>Revert</button></form>`;
  const server = http.createServer((_request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(page),
  );
  await once(server.listen(0, "127.0.0.2"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.2:${server.address().port}/`;
}
