/** The last five minutes, kept up to date by asking only for what is new. Nothing older is held. */
import { useEffect, useState } from "preact/hooks";
import { follow, type Answer } from "../../api/answer";
import { useGame } from "../../api/game";
import { apiPath, request } from "../../api/http";
import type { Live, LiveQuery } from "../../api/types";

export const KEPT_SECONDS = 300;

/** Hits on their way to the store may still join the last two seconds, so those are asked again. */
const UNSETTLED_SECONDS = 2;

export function lastSecond(live: Live): number {
  return Math.floor(live.now / 1000);
}

export function useLive(query: LiveQuery): Answer<Live> {
  const game = useGame().name;
  const [answer, setAnswer] = useState<Answer<Live>>({ stale: true });
  useEffect(() => {
    let known: Live | undefined;
    const load = async (signal: AbortSignal): Promise<Live> => {
      const since = known && lastSecond(known) - UNSETTLED_SECONDS;
      const news = await request<Live>(apiPath(game, "views/live", { ...query, since }), {
        signal,
      });
      const oldest = lastSecond(news) - KEPT_SECONDS;
      const kept = (known?.seconds ?? []).filter(
        ({ second }) => second >= oldest && second < since!,
      );
      return (known = { ...news, seconds: [...kept, ...news.seconds] });
    };
    const kinds = ["hits", "round", "session", "fault"];
    return follow(load, { game, kinds, interval: 100, every: 1000 }, setAnswer);
  }, [game, JSON.stringify(query)]);
  return answer;
}
