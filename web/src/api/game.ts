/** The game on show: what its manifest declares, and its published values. */
import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { useAnswer, type Answer } from "./answer";
import type { Advice, Aspect, AspectSet, Pattern, Values } from "./core";
import { apiPath } from "./http";

export interface Game extends Values {
  name: string;
  aspects: Aspect[];
  advice: Advice[];
  patterns: Pattern[];
  /** Whether it takes pushed advice. */
  hot: boolean;
}

export const GameContext = createContext<Game | null>(null);

export function useGame(): Game {
  return useContext(GameContext)!;
}

/** A game has Normal without declaring it, so it is listed last. Its place is after Easy. */
function easiestFirst(difficulties: Values["difficulties"]): Values["difficulties"] {
  const rank = ({ name }: { name: string }): number =>
    /easy|casual|story|beginner/i.test(name) ? 0 : /^normal$/i.test(name) ? 1 : 2;
  return [...difficulties].sort((a, b) => rank(a) - rank(b));
}

export function useLoadedGame(name: string): Answer<Game> {
  const interest = { game: name, kinds: ["values", "manifest"], interval: 50 };
  const values = useAnswer<Values>(apiPath(name, "values"), interest);
  const manifest = useAnswer<{ parts: AspectSet[] }>(apiPath(name, "manifest"), {
    ...interest,
    interval: 500,
  });
  const data = useMemo(() => {
    if (!values.data || !manifest.data) return undefined;
    const { parts } = manifest.data;
    const aspects = parts.flatMap((part) => part.aspects ?? []);
    const advice = parts.flatMap((part) => part.advice ?? []);
    const patterns = parts.flatMap((part) => part.patterns ?? []);
    const difficulties = easiestFirst(values.data.difficulties);
    const hot = parts.some((part) => part.hot);
    return { ...values.data, name, aspects, advice, patterns, hot, difficulties };
  }, [values.data, manifest.data]);
  return { data, error: values.error ?? manifest.error, stale: !data };
}
