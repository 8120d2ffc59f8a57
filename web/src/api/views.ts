/** How a view asks about the game on show. */
import { useGame } from "../app/game";
import { useAnswer, type Answer } from "./answer";
import { apiPath } from "./http";
import type { Facets, Page, Site, Views } from "./types";

/** Any route of the API. `kinds` are the feed's changes after which to ask again. */
export function useRoute<T>(route: string, query: object, kinds: string[], pace = 1000): Answer<T> {
  const game = useGame().name;
  return useAnswer(apiPath(game, route, query), { game, kinds, pace });
}

export function useView<Name extends keyof Views>(
  name: Name,
  query: Views[Name]["query"],
  kinds: string[],
  pace?: number,
): Answer<Views[Name]["answer"]> {
  return useRoute(`views/${name}`, query, kinds, pace);
}

export function useFacets(): Answer<Facets> {
  return useView("facets", {}, ["round", "session"], 2000);
}

/** The busiest join points, for pickers. */
export function useSites(): Answer<Page<Site>> {
  return useView("sites", { limit: 200 }, ["manifest", "hits", "values"], 2000);
}
