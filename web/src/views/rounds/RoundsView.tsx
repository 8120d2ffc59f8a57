/** The Rounds view: its tabs, and the filters that they share. */
import type { VNode } from "preact";
import { useFacets } from "../../api/views";
import { useAddress, withQuery } from "../../browser/address";
import { Tabs } from "../../parts/controls";
import { ALL_FILTERS, RoundFilters, useRoundFilter, type FilterName } from "../../parts/filters";
import { Empty, Loaded, playCommand, Screen, Snippet } from "../../parts/layout";
import { Compare } from "./Compare";
import { Departures } from "./Departures";
import { Overview } from "./Overview";
import { Response } from "./Response";
import type { PartProps } from "./shared";

/** `without` is a filter that makes no sense in that part. */
const PARTS: {
  path: string;
  name: string;
  Part: (props: PartProps) => VNode;
  without?: FilterName;
}[] = [
  { path: "/rounds", name: "Overview", Part: Overview },
  { path: "/rounds/compare", name: "Compare revisions", Part: Compare, without: "revision" },
  { path: "/rounds/parameter", name: "Against a parameter", Part: Response },
  { path: "/rounds/giving-up", name: "Where players give up", Part: Departures, without: "label" },
];

const ROUND_ADVICE = `BEFORE level_start(int number) { round.begin(number); }
AFTER level_play(*) { round.end(result); }`;

export function RoundsView(): VNode {
  const { path, query } = useAddress();
  const part = PARTS.find((each) => each.path === `/${path.join("/")}`) ?? PARTS[0]!;
  const names = ALL_FILTERS.filter((name) => name !== part.without);
  const filter = useRoundFilter(names);
  const tabs = PARTS.map((each) => ({
    name: each.name,
    href: withQuery(each.path, { ...query, offset: null }),
    current: each === part,
  }));
  return (
    <Screen title="Rounds" about="What is too hard, and whether your changes helped.">
      <Tabs tabs={tabs} />
      <Loaded answer={useFacets()}>
        {(facets) =>
          facets.revisions.length === 0 ? (
            <section class="card">
              <Empty title="No round has been played yet" command={playCommand()}>
                Play the game, and every round that ends is counted here.
              </Empty>
              <div class="empty">
                <p class="quiet">The aspect file says where a round begins and ends:</p>
                <Snippet text={ROUND_ADVICE} />
              </div>
            </section>
          ) : (
            <>
              <RoundFilters facets={facets} names={names} />
              <part.Part facets={facets} filter={filter} outcome={query.outcome ?? "win_rate"} />
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}
