/** Whether the server is there. Requests and the feed find out, and the views say so. */
import { signal, useSignal } from "../browser/signal";

/**
 * `silent`: it takes requests and answers none, as a frozen server or a dead network does.
 * `lost`: it cannot be reached. `refused`: it does not know this browser's token.
 */
export type Connection = "connecting" | "open" | "silent" | "lost" | "refused";

export const connection = signal<Connection>("connecting");

/** Whether there is no point in asking. A silent server may only be slow. */
export function isGone(): boolean {
  return connection.get() === "lost" || connection.get() === "refused";
}

/** While it is away, nothing on show is known to be so any more. */
export function useServerAway(): boolean {
  return useSignal(connection) === "silent" || isGone();
}
