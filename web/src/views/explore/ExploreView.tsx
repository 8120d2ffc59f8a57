/** The Explore view: a histogram of one recorded value, or a heat map of two. */
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { ExploreQuery, Facets, Histogram, Site } from "../../api/types";
import { useFacets, useSites, useView } from "../../api/views";
import { setQuery, useAddress } from "../../browser/address";
import { HeatPlot, HistogramPlot } from "../../charts/counts";
import { drawable } from "../../charts/Plot";
import { Select, type Choice } from "../../parts/controls";
import { outcomeChoices, RoundFilters, useRoundFilter } from "../../parts/filters";
import { amount, count, plural } from "../../parts/format";
import {
  Card,
  Empty,
  EmptyCard,
  Loaded,
  Notices,
  playCommand,
  Screen,
  Stat,
  Stats,
} from "../../parts/layout";
import { numericValues, siteChoices } from "../../parts/sites";

/** Counting reads many hits, so it is not done again for every one that arrives. */
const INTERVAL = 5000;

interface Source {
  key: string;
  name: string;
  noun: "hit" | "round";
  values: Choice[];
}

interface ChartProps {
  query: ExploreQuery;
  source: Source;
}

function sources(facets: Facets, sites: Site[]): Source[] {
  const names = new Map(siteChoices(sites));
  const all = sites.map((site): Source => ({
    key: site.key,
    name: names.get(site.key)!,
    noun: "hit",
    values: numericValues(site),
  }));
  if (facets.revisions.length > 0) {
    all.push({
      key: "rounds",
      name: "Round results",
      noun: "round",
      values: outcomeChoices(facets).slice(1),
    });
  }
  return all.filter((source) => source.values.length > 0);
}

/** Two values that look like a position, such as `x` and `y` or `death_x` and `death_y`. */
function position({ values }: Source): [string, string] | undefined {
  const names = values.map(([name]) => name);
  const x = names.find(
    (name) => /(^|[._])x$/.test(name) && names.includes(name.replace(/x$/, "y")),
  );
  return x === undefined ? undefined : [x, x.replace(/x$/, "y")];
}

/** Whether two values are coordinates of one position, and so are measured in the same unit. */
function isMap(x: string, y: string): boolean {
  const [across, up] = [x, y].map((name) => /^(|.*[._])[xyz](_out)?$/.exec(name)?.[1]);
  return across !== undefined && across === up;
}

function nameOf(source: Source, value: string): string {
  if (source.noun === "round" && value === "seconds") return "Duration (seconds)";
  return source.values.find(([known]) => known === value)?.[1] ?? value;
}

/** What a chart leaves out, said plainly. */
function Coverage(
  props: Pick<Histogram, "counted" | "not_finite" | "coverage"> & { noun: string },
): VNode {
  const share = `${amount(props.coverage * 100)}%`;
  const flaws = props.noun === "round" ? "unrecorded, NaN or infinite" : "NaN or infinite";
  return (
    <p class="quiet padded">
      {plural(props.counted, props.noun)} counted.
      {props.coverage < 1 &&
        ` There are too many to read at once, so this is an even sample of ${share} of them.`}
      {props.not_finite > 0 && ` ${count(props.not_finite)} left out for being ${flaws}.`}
    </p>
  );
}

function NothingCounted({ notices }: { notices: string[] }): VNode {
  if (notices.length > 0) return <Empty title="None of these hits is stored" />;
  return (
    <Empty title="Nothing to count" command={playCommand()}>
      No number that passes these filters is stored. Play some more, or widen them.
    </Empty>
  );
}

function Distribution({ query, source }: ChartProps): VNode {
  return (
    <Loaded answer={useView("histogram", query, ["hits", "round"], INTERVAL)}>
      {(answer) => (
        <>
          <Notices {...answer} />
          {answer.x && answer.stats ? (
            <>
              <Stats>
                <Stat name="Least" value={amount(drawable(answer.stats.min))} />
                <Stat name="Median" value={amount(drawable(answer.stats.median))} />
                <Stat name="Mean" value={amount(drawable(answer.stats.mean))} />
                <Stat name="Most" value={amount(drawable(answer.stats.max))} />
              </Stats>
              <HistogramPlot
                name={nameOf(source, query.x)}
                noun={source.noun}
                bins={answer.x}
                counts={answer.counts}
              />
            </>
          ) : (
            <NothingCounted {...answer} />
          )}
          <Coverage {...answer} noun={source.noun} />
        </>
      )}
    </Loaded>
  );
}

function Density({ query, source, y }: ChartProps & { y: string }): VNode {
  const downward = useAddress().query.down !== undefined;
  const names: [string, string] = [nameOf(source, query.x), nameOf(source, y)];
  const map = isMap(query.x, y);
  return (
    <Loaded
      answer={useView(
        "heatmap",
        { ...query, y, square: map ? 1 : undefined },
        ["hits", "round"],
        INTERVAL,
      )}
    >
      {(answer) => (
        <>
          <Notices {...answer} />
          {answer.x && answer.y ? (
            <HeatPlot
              names={names}
              noun={source.noun}
              x={answer.x}
              y={answer.y}
              counts={answer.counts}
              downward={downward}
              map={map}
            />
          ) : (
            <NothingCounted {...answer} />
          )}
          <div class="row apart">
            <Coverage {...answer} noun={source.noun} />
            <label class="check padded">
              <input
                type="checkbox"
                checked={downward}
                onChange={() => setQuery({ down: downward ? null : 1 })}
              />
              {names[1]} grows downward, as on a screen
            </label>
          </div>
        </>
      )}
    </Loaded>
  );
}

function Explorer({ facets, sites }: { facets: Facets; sites: Site[] }): VNode {
  const { query } = useAddress();
  const filter = useRoundFilter();
  const all = sources(facets, sites);
  const source = all.find(({ key }) => key === query.source) ?? all.find(position) ?? all[0];
  // The busiest join point changes with play, and the chart on show must not change with it.
  useEffect(
    () => void (source && !query.source && setQuery({ source: source.key })),
    [source?.key, query.source],
  );
  if (!source) {
    return (
      <EmptyCard
        title="No numbers are reported yet"
        command="AFTER ship_die(Ship *ship) { report x = ship.x; report y = ship.y; }"
      >
        Advice like this, in the aspect file, fills a map of where ships die.
      </EmptyCard>
    );
  }
  const [x, y] =
    query.x === undefined ? (position(source) ?? [source.values[0]![0]]) : [query.x, query.y];
  const choose = (changes: object): void => setQuery({ source: source.key, x, y, ...changes });
  const pickers = (
    <>
      <Select
        label="From"
        value={source.key}
        choices={all.map(({ key, name }) => [key, name])}
        onChange={(key) => choose({ source: key, x: null, y: null })}
      />
      <Select
        label="Across"
        value={x}
        choices={source.values}
        onChange={(value) => choose({ x: value })}
      />
      <Select
        label="Up"
        none="How many"
        value={y}
        choices={source.values}
        onChange={(value) => choose({ y: value })}
      />
    </>
  );
  const chart = { source, query: { ...filter, source: source.key, x } };
  return (
    <>
      <RoundFilters facets={facets} />
      <Card
        title={y === undefined ? "Histogram" : "Heat map"}
        about={y === undefined && "Choose a second value for a heat map."}
        actions={pickers}
      >
        {y === undefined ? <Distribution {...chart} /> : <Density {...chart} y={y} />}
      </Card>
    </>
  );
}

/** A link can name a join point that is not among the busiest, or is of an older build. */
function LinkedExplorer(props: { facets: Facets; sites: Site[]; siteKey: string }): VNode {
  return (
    <Loaded answer={useView("site", { key: props.siteKey }, ["manifest"])}>
      {(site) => <Explorer facets={props.facets} sites={[site, ...props.sites]} />}
    </Loaded>
  );
}

export function ExploreView(): VNode {
  const facets = useFacets();
  const sites = useSites();
  const { source = "rounds" } = useAddress().query;
  return (
    <Screen title="Explore" about="Any reported value, across every session.">
      <Loaded answer={facets}>
        {(known) => (
          <Loaded answer={sites}>
            {({ rows }) =>
              source === "rounds" || rows.some(({ key }) => key === source) ? (
                <Explorer facets={known} sites={rows} />
              ) : (
                <LinkedExplorer facets={known} sites={rows} siteKey={source} />
              )
            }
          </Loaded>
        )}
      </Loaded>
    </Screen>
  );
}
