/** How a view asks about the game on show. */
import { useAddress } from "../browser/address";
import { useAnswer, type Answer } from "./answer";
import type { FindingViews } from "./findings";
import { useGame } from "./game";
import { apiPath } from "./http";
import type { Audience, Facets, Page, Site, Views } from "./types";

type Routes = Views & FindingViews;

/** Any route of the API. `kinds` are the feed's changes after which to ask again. */
export function useRoute<T>(
  route: string,
  query: object,
  kinds: string[],
  interval = 1000,
): Answer<T> {
  const game = useGame().name;
  return useAnswer(apiPath(game, route, query), { game, kinds, interval });
}

export function useView<Name extends keyof Routes>(
  name: Name,
  query: Routes[Name]["query"],
  kinds: string[],
  interval?: number,
): Answer<Routes[Name]["answer"]> {
  return useRoute(`views/${name}`, query, kinds, interval);
}

const AUDIENCES: Audience[] = ["people", "bots", "trials"];

/** The audience that the address asks for. Without one, the server chooses. */
export function useAudience(): Audience | undefined {
  const asked = useAddress().query.audience;
  return AUDIENCES.find((audience) => audience === asked);
}

export function useFacets(): Answer<Facets> {
  return useView("facets", { audience: useAudience() }, ["round", "session"], 2000);
}

/** The busiest join points, for pickers. */
export function useSites(): Answer<Page<Site>> {
  return useView("sites", { limit: 200 }, ["manifest", "hits", "values"], 2000);
}
