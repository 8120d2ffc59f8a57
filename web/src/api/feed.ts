/** The one websocket, which says what has changed. It reconnects for as long as the tab is open. */
import { signal } from "../app/signal";
import type { FeedMessage } from "./core";
import { request } from "./http";

const RETRY_MS = 1000;

export const connection = signal<"connecting" | "open" | "lost">("connecting");
export const news = signal<FeedMessage>({ type: "reset" });

export function connect(): void {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/feed`);
  socket.onopen = () => connection.set("open");
  socket.onmessage = (event: MessageEvent<string>) =>
    news.set(JSON.parse(event.data) as FeedMessage);
  socket.onclose = () => {
    connection.set("lost");
    setTimeout(retry, RETRY_MS);
  };
}

/** A websocket does not say why it was refused, so a plain request tries the door first. */
function retry(): void {
  request("/api/games").then(connect, () => setTimeout(retry, RETRY_MS));
}
