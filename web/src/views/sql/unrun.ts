/** Text that was typed and not yet run, kept in the browser with the query that it was typed over. */
import { useLayoutEffect, useState } from "preact/hooks";

interface Unrun {
  over: string;
  text: string;
}

const MOST_KEPT = 10;

const storedAs = (game: string): string => `gamespect.sql.${game}`;

/** The newest first. */
function recall(game: string): Unrun[] {
  return JSON.parse(localStorage.getItem(storedAs(game)) ?? "[]") as Unrun[];
}

/** The editor's text while the address holds `query`, or with no query whatever was typed last. */
export function useUnrun(
  game: string,
  query: string,
): { text: string; type: (text: string) => void; forget: () => void } {
  const opening = (): Unrun =>
    recall(game).find(({ over }) => !query || over === query) ?? { over: query, text: query };
  const [{ over, text }, setShown] = useState(opening);
  useLayoutEffect(() => setShown(opening()), [query]);
  function keep(...own: Unrun[]): void {
    const all = [...own, ...recall(game).filter((other) => other.over !== over)];
    localStorage.setItem(storedAs(game), JSON.stringify(all.slice(0, MOST_KEPT)));
  }
  function type(typed: string): void {
    setShown({ over, text: typed });
    if (typed.trim() && typed !== over) keep({ over, text: typed });
    else keep();
  }
  return { text, type, forget: keep };
}
