/** The Live view: who is playing now, and what their games report. */
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useServerAway } from "../../api/connection";
import { useGame } from "../../api/game";
import type { Live, Site } from "../../api/types";
import { useFacets, useSites, useView } from "../../api/views";
import { link, setQuery, useAddress, wholeNumber } from "../../browser/address";
import { Filter, plainChoices, Segments, type Choice } from "../../parts/controls";
import { Events } from "../../parts/Events";
import { clock, count, listed, plural } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Card, Empty, Loaded, Notice, playCommand, Screen } from "../../parts/layout";
import { siteChoices } from "../../parts/sites";
import { RateChart, ValueCharts, valueChoices, type Span } from "./LiveCharts";
import { Players, StoppedShort } from "./Players";
import { KEPT_SECONDS, lastSecond, useLive } from "./seconds";

const NO_SITES: Site[] = [];
const SPANS: Choice[] = [
  ["15", "15 s"],
  ["60", "1 min"],
  ["300", "5 min"],
];

/** While `held`, gives what it gave last. The answer to a new filter, once loaded, is held instead. */
function useHeld<T extends { stale: boolean }>(answer: T, held: boolean): T {
  const kept = useRef(answer);
  if (!held || answer.stale || kept.current.stale) kept.current = answer;
  return kept.current;
}

/** Until someone chooses, the first value that advice changes is on show: it is what tuning moves. */
function useWatched(sites: Site[]): string[] {
  const { values } = useAddress().query;
  const first = useRef<string | undefined>(undefined);
  if (!first.current) {
    const all = valueChoices(sites.filter((site) => site.seen > 0)).map(([value]) => value);
    first.current = all.find((value) => value.endsWith("_out")) ?? all[0];
  }
  return (values ?? first.current ?? "").split(",").filter(Boolean);
}

function Dropped({ live }: { live: Live }): VNode | null {
  const dropped = live.players.reduce((sum, player) => sum + player.dropped, 0);
  if (dropped === 0) return null;
  return (
    <Notice tone="warn">
      <b>{plural(dropped, "hit was", "hits were")} dropped</b> because games made them faster than
      they could be sent. They are counted but missing from charts; play and round results are not
      affected. <a href={link("/join-points")}>Mute or sample the noisy join point.</a>
    </Notice>
  );
}

function Thinned({ sites }: { sites: Site[] }): VNode | null {
  const names = sites
    .filter(({ sampling }) => sampling !== 1)
    .map(
      (site) => `${site.function} (${site.sampling ? `1 in ${count(site.sampling)}` : "muted"})`,
    );
  if (names.length === 0) return null;
  const named = names.length > 5 ? [...names.slice(0, 4), `${names.length - 4} more`] : names;
  return (
    <Notice tone="plain">
      The charts show only stored hits, and <a href={link("/join-points")}>not all are stored</a>:{" "}
      {listed(named)}.
    </Notice>
  );
}

export function LiveView(): VNode {
  const { query } = useAddress();
  const filter = { player: query.player, category: query.category, site: query.site };
  const categories = new Set(useGame().aspects.flatMap((aspect) => aspect.categories ?? []));
  const facets = useFacets().data;
  const sites = useSites().data?.rows ?? NO_SITES;
  const watched = useWatched(sites);

  const away = useServerAway();
  const [paused, setPaused] = useState(false);
  const [zoom, setZoom] = useState<Span | null>(null);
  const live = useHeld(useLive({ ...filter, values: watched.join(",") || undefined }), paused);
  const events = useHeld(
    useView("events", filter, ["round", "session", "alert", "fault"], 200),
    paused,
  );
  const length = Math.min(Math.max(wholeNumber(query.span) ?? 60, 5), KEPT_SECONDS);
  const players = new Set([
    ...(live.data?.players.map(({ player }) => player) ?? []),
    ...(facets?.players ?? []),
  ]);

  function pause(on: boolean, span: Span | null = null): void {
    setPaused(on);
    setZoom(span);
  }

  const actions = (
    <>
      <Segments
        label="Time on show"
        value={zoom ? "" : String(length)}
        choices={SPANS}
        onChange={(span) => {
          setZoom(null);
          setQuery({ span });
        }}
      />
      <button class={paused ? "primary" : undefined} onClick={() => pause(!paused)}>
        <Icon name={paused ? "play" : "pause"} /> {paused ? "Resume" : "Pause"}
      </button>
    </>
  );
  const about =
    paused && live.data
      ? `Paused at ${clock(live.data.now)}.${away ? "" : " The server is still recording."}`
      : "Who is playing, and what is happening to them.";
  return (
    <Screen title="Live" about={about} actions={actions}>
      <div class="filters" role="group" aria-label="Filters">
        <Filter name="player" label="Player" choices={plainChoices([...players].sort())} />
        <Filter name="category" label="Category" choices={plainChoices([...categories])} />
        <Filter name="site" label="Join point" choices={siteChoices(sites)} />
      </div>
      <Loaded answer={live}>
        {(data) => {
          const span = zoom ?? [lastSecond(data) - length, lastSecond(data)];
          const onZoom = (from: number, to: number): void =>
            pause(true, [Math.floor(from), Math.ceil(to)]);
          const charts = { live: data, span, sites, onZoom };
          return (
            <>
              <Dropped live={data} />
              <Thinned sites={sites} />
              <Card
                title="Playing now"
                about={away && `As it was at ${clock(data.now)}, when the server last answered.`}
                actions={
                  data.playing > 0 && <span class="quiet">{plural(data.playing, "player")}</span>
                }
              >
                {data.playing > 0 ? (
                  <Players live={data} />
                ) : (
                  <Empty
                    title={
                      filter.player === undefined
                        ? "No one is playing"
                        : "This player is not playing"
                    }
                    command={playCommand()}
                  >
                    Start a woven game, and it appears here by itself.
                  </Empty>
                )}
                <StoppedShort live={data} />
              </Card>
              <div class="split">
                <div class="stack">
                  <RateChart {...charts} />
                  <ValueCharts {...charts} chosen={watched} />
                </div>
                <div class="fill">
                  <Card title="Latest" about="Round results, alerts and faults.">
                    <Loaded answer={events}>
                      {({ rows }) =>
                        rows.length ? (
                          <Events events={rows} />
                        ) : (
                          <Empty title="Nothing yet">Each round shows here as it ends.</Empty>
                        )
                      }
                    </Loaded>
                  </Card>
                </div>
              </div>
            </>
          );
        }}
      </Loaded>
    </Screen>
  );
}
