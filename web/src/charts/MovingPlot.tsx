/** Lines, or stacked bars, against the time of day. Dragging across them zooms in. */
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import uPlot from "uplot";
import { themeColor } from "../browser/theme";
import { amount, clock } from "../parts/format";
import { axis, Plot, roomyRange, valueAxis, WHOLE_STEPS, type PlotOptions } from "./Plot";

export const SERIES_COLORS = 6;

export interface Line {
  name: string;
  /** Which of the series colours, from 0; null for grey. */
  color: number | null;
  values: (number | null)[];
}

interface Props {
  /** Unix seconds. */
  times: number[];
  lines: Line[];
  /** The least and the most that the first line stood for at each time. */
  spread?: [(number | null)[], (number | null)[]];
  yAxis: string;
  /** For counts, which add up. */
  stacked?: boolean;
  height: number;
  onZoom: (from: number, to: number) => void;
}

function colorName(line: Line): string {
  return line.color === null ? "faint" : `series-${line.color}`;
}

function lineSeries(color: string): uPlot.Series {
  return {
    stroke: color,
    width: 1.75,
    spanGaps: true,
    points: { show: true, size: 4, fill: color },
  };
}

function barSeries(fill: string): uPlot.Series {
  return { fill, width: 0, points: { show: false }, paths: uPlot.paths.bars!({ size: [0.8, 40] }) };
}

/** Running totals, the tallest first, so that each is painted over the one that holds it. */
function stack(lines: Line[]): number[][] {
  const totals: number[][] = [];
  for (const { values } of lines)
    totals.unshift(values.map((value, at) => (value ?? 0) + (totals[0]?.[at] ?? 0)));
  return totals;
}

function options(latest: () => Props): PlotOptions {
  const { lines, spread, yAxis, stacked } = latest();
  const colors = lines.map((line) => themeColor(colorName(line)));
  const edge: uPlot.Series = { stroke: "transparent", points: { show: false }, spanGaps: true };
  const zoom = (plot: uPlot): void => {
    const { left, width } = plot.select;
    if (width > 8) latest().onZoom(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  };
  return {
    cursor: { drag: { x: true, setScale: false } },
    scales: {
      x: { time: false, range: (_plot, from, to) => [from - 0.5, to + 0.5] },
      y: { range: stacked ? (_plot, _min, max) => [0, Math.max(max * 1.1, 4)] : roomyRange },
    },
    axes: [
      {
        ...axis("Time of day", (second) => clock(second * 1000)),
        incrs: [1, 2, 5, 10, 15, 30, 60, 120],
        space: 84,
      },
      { ...valueAxis(yAxis), space: 24, ...(stacked && { incrs: WHOLE_STEPS }) },
    ],
    series: [
      {},
      ...(stacked ? colors.map(barSeries).reverse() : colors.map(lineSeries)),
      ...(spread ? [edge, { ...edge }] : []),
    ],
    bands: spread ? [{ series: [3, 2], fill: `${colors[0]}26` }] : [],
    hooks: { setSelect: [zoom] },
  };
}

function Key({ line }: { line: Line }): VNode {
  return <i class="key" style={{ background: `var(--${colorName(line)})` }} />;
}

export function MovingPlot(props: Props): VNode {
  const { times, lines, spread } = props;
  const latest = useRef(props);
  latest.current = props;
  const data = useMemo(
    (): uPlot.AlignedData => [
      times,
      ...(props.stacked ? stack(lines) : lines.map((line) => line.values)),
      ...(spread ?? []),
    ],
    [times, lines, spread],
  );
  const note = (index: number): VNode => (
    <>
      <b>{clock(times[index]! * 1000)}</b>
      {lines.map((line, at) => (
        <span key={at}>
          <Key line={line} /> {line.name} <em>{amount(line.values[index] ?? null)}</em>
        </span>
      ))}
      {spread && typeof spread[0][index] === "number" && (
        <span class="quiet">
          {amount(spread[0][index])} to {amount(spread[1][index] ?? null)}
        </span>
      )}
    </>
  );
  return (
    <>
      <Plot
        label={`${props.yAxis} over time`}
        height={props.height}
        data={data}
        shape={JSON.stringify([props.yAxis, lines.map((line) => line.color)])}
        options={() => options(() => latest.current)}
        note={note}
      />
      {!spread && (
        <ul class="legend">
          {lines.map((line, at) => (
            <li key={at}>
              <Key line={line} /> {line.name}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
