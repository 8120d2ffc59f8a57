/** Answers that keep themselves up to date: each is asked for again when the feed touches it. */
import { useEffect, useState } from "preact/hooks";
import { connection, isGone } from "./connection";
import type { FeedMessage } from "./core";
import { news } from "./feed";
import { Refusal, request } from "./http";

export interface Answer<T> {
  data?: T;
  error?: string;
  /** Whether `data` is missing, or answers an earlier question. */
  stale: boolean;
}

export interface Interest {
  /** Every game, if left out. */
  game?: string;
  /** The feed's kinds of change that can alter the answer. */
  kinds: readonly string[];
  /** The least time between two requests, in milliseconds. */
  interval: number;
  /** Asks this often even with no news. */
  every?: number;
}

const RETRY_MS = 2000;

/** Answers that say nothing about the question: not let in, too fast, or a proxy with no server. */
const PASSING = [401, 429, 502, 503, 504];

function touches(message: FeedMessage, { game, kinds }: Interest): boolean {
  if (message.type === "reset") return true;
  return (message.changes ?? []).some(
    (change) => kinds.includes(change.kind) && (!game || !change.game || change.game === game),
  );
}

/**
 * Loads now and after each piece of news, one request at a time, until the function that it returns
 * is called. A hidden tab asks nothing, and a slow answer is asked for less often, so that open
 * dashboards never keep the server from its games.
 */
export function follow<T>(
  load: (signal: AbortSignal) => Promise<T>,
  interest: Interest,
  update: (change: (before: Answer<T>) => Answer<T>) => void,
): () => void {
  let asking: AbortController | undefined;
  let timer: number | undefined;
  let wanted = false;
  let earliest = 0;

  function schedule(delay: number): void {
    clearTimeout(timer);
    timer = setTimeout(ask, delay);
  }

  function want(): void {
    wanted = true;
    if (!asking) schedule(earliest - performance.now());
  }

  async function ask(): Promise<void> {
    // The feed's reset asks again when the server is back.
    if (isGone() || (document.hidden && earliest > 0)) return;
    const began = performance.now();
    const { signal } = (asking = new AbortController());
    let again = interest.every;
    wanted = false;
    try {
      const data = await load(signal);
      if (!signal.aborted) update(() => ({ data, stale: false }));
    } catch (error) {
      const refused = error instanceof Refusal && !PASSING.includes(error.status);
      if (refused && !signal.aborted) update(() => ({ error: error.message, stale: false }));
      if (!refused || error.status === 500) again = RETRY_MS;
    }
    if (signal.aborted) return;
    asking = undefined;
    earliest = began + Math.max(interest.interval, 2 * (performance.now() - began));
    if (wanted) want();
    else if (again) schedule(again);
  }

  update(({ data }) => ({ data, stale: true }));
  const unlisten = news.listen((message) => touches(message, interest) && want());
  // A request may hang for good on a network that has gone.
  const unwatch = connection.listen(() => {
    if (!isGone()) return;
    asking?.abort();
    asking = undefined;
  });
  document.addEventListener("visibilitychange", want);
  void ask();
  return () => {
    unlisten();
    unwatch();
    document.removeEventListener("visibilitychange", want);
    clearTimeout(timer);
    asking?.abort();
  };
}

export function useAnswer<T>(path: string, interest: Interest): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({ stale: true });
  useEffect(
    () => follow((signal) => request<T>(path, { signal }), interest, setAnswer),
    [path, interest.kinds.join()],
  );
  return answer;
}
