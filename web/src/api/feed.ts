/**
 * The one websocket, which says what has changed. A socket stays open to a frozen server, and does
 * not say why it was refused, so a small request, the *knock*, finds out how things stand.
 */
import { signal } from "../browser/signal";
import { connection, isGone } from "./connection";
import type { FeedMessage } from "./core";
import { Refusal, request } from "./http";

const KNOCK_MS = 2000;
const RETRY_MS = 1000;
const SILENT_AFTER_MS = 3000;
const GIVE_UP_MS = 20000;

export const news = signal<FeedMessage>({ type: "reset" });

let socket: WebSocket | undefined;
let timer: number | undefined;
let knocking = false;

function knockAfter(delay: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => connection.get() !== "refused" && knock(), delay);
}

/** A new socket begins with a reset, after which every view asks again. */
function listen(): void {
  const old = socket;
  const own = (socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/feed`));
  old?.close();
  own.onopen = () => connection.set("open");
  own.onmessage = (event: MessageEvent<string>) => news.set(JSON.parse(event.data) as FeedMessage);
  own.onclose = () => {
    if (socket !== own || connection.get() === "refused") return;
    connection.set("lost");
    knockAfter(RETRY_MS);
  };
}

export async function knock(): Promise<void> {
  if (knocking || document.hidden) return;
  knocking = true;
  const patience = setTimeout(() => isGone() || connection.set("silent"), SILENT_AFTER_MS);
  const status = await request("/api/me", { signal: AbortSignal.timeout(GIVE_UP_MS) }).then(
    () => 200,
    (error: unknown) => (error instanceof Refusal ? error.status : undefined),
  );
  clearTimeout(patience);
  knocking = false;
  // Past 500, it is a proxy that answers, with no server behind it.
  if (status === undefined || status > 500) connection.set("lost");
  else if (connection.get() === "silent") connection.set("open");
  else if (status === 200 && isGone() && socket?.readyState !== WebSocket.CONNECTING) listen();
  knockAfter(isGone() ? RETRY_MS : KNOCK_MS);
}

export function connect(): void {
  listen();
  knockAfter(KNOCK_MS);
  // A refused tab also tries again when it is looked at: another may have been given a new link.
  document.addEventListener("visibilitychange", knock);
}
