/** The Live view's charts of hits and values, second by second. */
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Live, LiveSecond, Site } from "../../api/types";
import { setQuery } from "../../browser/address";
import { MovingPlot, SERIES_COLORS, type Line } from "../../charts/MovingPlot";
import { drawable } from "../../charts/Plot";
import { Select, type Choice } from "../../parts/controls";
import { plural } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Card, Empty } from "../../parts/layout";
import { numericValues, siteChoices } from "../../parts/sites";

const MOST_VALUES = 4;

/** The first and the last second on show. */
export type Span = [number, number];

interface Props {
  live: Live;
  span: Span;
  sites: Site[];
  onZoom: (from: number, to: number) => void;
}

function useSeconds({ live, span: [from, to] }: Props): [number[], (LiveSecond | undefined)[]] {
  return useMemo(() => {
    const known = new Map(live.seconds.map((each) => [each.second, each]));
    const times = Array.from({ length: to - from + 1 }, (_, index) => from + index);
    return [times, times.map((second) => known.get(second))];
  }, [live, from, to]);
}

function busiest(seconds: (LiveSecond | undefined)[]): string[] {
  const totals = new Map<string, number>();
  for (const [key, hits] of seconds.flatMap((second) => Object.entries(second?.sites ?? {}))) {
    totals.set(key, (totals.get(key) ?? 0) + hits);
  }
  const ranked = [...totals].sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, SERIES_COLORS).map(([key]) => key);
}

/** A join point keeps its colour for as long as it stays among the busiest. */
function keepColors(before: (string | undefined)[], keys: string[]): (string | undefined)[] {
  const newcomers = keys.filter((key) => !before.includes(key));
  return Array.from({ length: SERIES_COLORS }, (_, color) => {
    const holder = before[color];
    return holder && keys.includes(holder) ? holder : newcomers.shift();
  });
}

export function RateChart(props: Props): VNode {
  const [times, seconds] = useSeconds(props);
  const colors = useRef<(string | undefined)[]>([]);
  const lines = useMemo(() => {
    const keys = busiest(seconds);
    const names = new Map(siteChoices(props.sites));
    colors.current = keepColors(colors.current, keys);
    const shown = colors.current.flatMap((key, color): Line[] => {
      if (!key) return [];
      const values = seconds.map((second) => second?.sites[key] ?? 0);
      return [{ name: names.get(key) ?? "Another join point", color, values }];
    });
    const rest = seconds.map((second) =>
      keys.reduce((left, key) => left - (second?.sites[key] ?? 0), second?.hits ?? 0),
    );
    const others = {
      name: shown.length ? "All others" : "No hits in this time",
      color: null,
      values: rest,
    };
    return rest.some(Boolean) || !shown.length ? [...shown, others] : shown;
  }, [seconds, props.sites]);
  const total = seconds.reduce((sum, second) => sum + (second?.hits ?? 0), 0);
  return (
    <Card
      title="Hit rate"
      about="A hit is one run of advice on a gameplay function. Drag across a chart to zoom in."
      actions={<span class="quiet">{plural(total, "hit")}</span>}
    >
      <MovingPlot
        times={times}
        lines={lines}
        yAxis="Hits a second"
        stacked
        height={210}
        onZoom={props.onZoom}
      />
    </Card>
  );
}

function ValueChart(props: Props & { value: string; name: string }): VNode {
  const [times, seconds] = useSeconds(props);
  const { lines, spread } = useMemo(() => {
    const column = (part: "mean" | "min" | "max"): (number | null)[] =>
      seconds.map((second) => drawable(second?.values[props.value]?.[part]));
    return {
      lines: [{ name: "Mean", color: 0, values: column("mean") }],
      spread: [column("min"), column("max")] as [(number | null)[], (number | null)[]],
    };
  }, [seconds, props.value]);
  const yAxis = props.name.replace(/^.*: /, "");
  return (
    <MovingPlot
      times={times}
      lines={lines}
      spread={spread}
      yAxis={yAxis}
      height={170}
      onZoom={props.onZoom}
    />
  );
}

export function valueChoices(sites: Site[]): Choice[] {
  const names = new Map(siteChoices(sites));
  return sites.flatMap((site) =>
    numericValues(site).map(([value, name]): Choice => [
      `${site.key}.${value}`,
      `${names.get(site.key)}: ${name}`,
    ]),
  );
}

export function ValueCharts(props: Props & { chosen: string[] }): VNode {
  const { chosen } = props;
  const choices = useMemo(() => valueChoices(props.sites), [props.sites]);
  const choose = (values: string[]): void => setQuery({ values: values.join(",") });
  const picker = chosen.length < MOST_VALUES && choices.length > 0 && (
    <Select
      label="Watch"
      none="Choose a value…"
      value={undefined}
      choices={choices.filter(([value]) => !chosen.includes(value))}
      onChange={(value) => value && choose([...chosen, value])}
    />
  );
  return (
    <Card
      title="Values"
      about="The mean of each second, within its least and most."
      actions={picker}
    >
      {chosen.map((value) => {
        const name = choices.find(([known]) => known === value)?.[1] ?? value.replace(/^\w+\./, "");
        return (
          <figure key={value}>
            <figcaption>
              {name}
              <button
                class="bare"
                aria-label={`Stop watching ${name}`}
                onClick={() => choose(chosen.filter((other) => other !== value))}
              >
                <Icon name="close" />
              </button>
            </figcaption>
            <ValueChart {...props} value={value} name={name} />
          </figure>
        );
      })}
      {choices.length === 0 ? (
        <Empty title="No numbers are reported yet" command="report hull = ship.hull;">
          Advice reports its function’s numbers by itself. A line like this adds another.
        </Empty>
      ) : (
        chosen.length === 0 && (
          <p class="quiet padded">Choose up to four values to watch as they happen.</p>
        )
      )}
    </Card>
  );
}
