/** Counts in bins: a histogram over one value, and a heat map over two. */
import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import type { Bins } from "../api/types";
import { themeColor } from "../browser/theme";
import { percent, plural, tick } from "../parts/format";
import { axis, MARGINS, Plot, valueAxis, WHOLE_STEPS, type PlotOptions } from "./Plot";

/** Whole numbers stand in the middle of their bins, over their marks on the axis. */
function edge(bins: Bins, index: number): number {
  return Number(bins.start) + index * Number(bins.step) - (bins.whole ? 0.5 : 0);
}

function centres(bins: Bins): number[] {
  return Array.from({ length: bins.count }, (_, index) => edge(bins, index + 0.5));
}

function binName(bins: Bins, index: number): string {
  const step = Number(bins.step);
  const from = Number(bins.start) + index * step;
  if (bins.whole && step === 1) return tick(from);
  return `${tick(from)} to ${tick(from + step - (bins.whole ? 1 : 0))}`;
}

function binScale(bins: Bins): uPlot.Scale {
  return { time: false, range: [edge(bins, 0), edge(bins, bins.count)] };
}

function binSteps(bins: Bins): uPlot.Axis {
  return bins.whole ? { incrs: WHOLE_STEPS } : {};
}

export function HistogramPlot(props: {
  name: string;
  /** What was counted: "hit" or "round". */
  noun: string;
  bins: Bins;
  counts: number[];
}): VNode {
  const { name, noun, bins, counts } = props;
  const data = useMemo((): uPlot.AlignedData => [centres(bins), counts], [bins, counts]);
  const total = counts.reduce((sum, each) => sum + each, 0);
  const options = (): PlotOptions => ({
    scales: { x: binScale(bins), y: { range: (_plot, _min, max) => [0, max * 1.08 || 1] } },
    axes: [
      { ...axis(name), ...binSteps(bins), space: 70 },
      { ...valueAxis(`Number of ${noun}s`), incrs: WHOLE_STEPS },
    ],
    series: [
      {},
      {
        fill: themeColor("accent"),
        width: 0,
        points: { show: false },
        paths: uPlot.paths.bars!({ size: [0.9, 120] }),
      },
    ],
  });
  return (
    <Plot
      label={`Histogram of ${name}`}
      height={360}
      data={data}
      shape={JSON.stringify([name, noun, centres(bins)])}
      options={options}
      note={(index) => (
        <>
          <b>
            {name} {binName(bins, index)}
          </b>
          {plural(counts[index]!, noun)} ({percent(counts[index]! / total)})
        </>
      )}
    />
  );
}

interface HeatProps {
  names: [x: string, y: string];
  noun: string;
  x: Bins;
  y: Bins;
  counts: number[];
  /** Whether y grows downward, as on most screens. */
  downward: boolean;
  /** Whether both axes are in one unit. */
  map: boolean;
}

const HEAT_HEIGHT = 520;

/** The colour of a share from 0 to 1, mixed from the style sheet's three stops. */
function heat(share: number, stops: string[]): string {
  const [from, to, part] = share < 0.5 ? [0, 1, share * 2] : [1, 2, share * 2 - 1];
  return `color-mix(in oklab, ${stops[from]}, ${stops[to]} ${Math.round(part * 100)}%)`;
}

/** Where cells are crowded, a root keeps the fullest few from washing out the rest. */
function power(most: number): number {
  return most > 50 ? 0.5 : 1;
}

function drawCells(plot: uPlot, { x, y, counts }: HeatProps, stops: string[]): void {
  const most = Math.max(...counts);
  const place = (bins: Bins, scale: string, index: number): number =>
    Math.round(plot.valToPos(edge(bins, index), scale, true));
  plot.ctx.save();
  counts.forEach((value, at) => {
    if (value === 0) return;
    const [column, row] = [at % x.count, Math.floor(at / x.count)];
    const [left, top] = [place(x, "x", column), place(y, "y", row)];
    plot.ctx.fillStyle = heat((value / most) ** power(most), stops);
    plot.ctx.fillRect(left, top, place(x, "x", column + 1) - left, place(y, "y", row + 1) - top);
  });
  plot.ctx.restore();
}

export function HeatPlot(props: HeatProps): VNode {
  const { names, noun, x, y, counts, downward } = props;
  const latest = useRef(props);
  latest.current = props;
  const [row, setRow] = useState(0);
  const data = useMemo(
    (): uPlot.AlignedData => [centres(x), centres(x).map(() => null)],
    [x, counts],
  );
  const toScale = props.map && x.step === y.step;
  const yAxisSize =
    24 +
    7 *
      Math.max(
        3,
        ...centres(y).map((_, index) => tick(Number(y.start) + index * Number(y.step)).length),
      );
  /** The largest chart with square cells that fits. */
  const fit = (room: number): { width: number; height: number } => {
    const margin = MARGINS.across + yAxisSize;
    const cell = Math.min((room - margin) / x.count, (HEAT_HEIGHT - MARGINS.down) / y.count);
    return { width: cell * x.count + margin, height: cell * y.count + MARGINS.down };
  };
  const options = (): PlotOptions => {
    const stops = ["heat-0", "heat-1", "heat-2"].map(themeColor);
    const move = (plot: uPlot, left: number, top: number): [number, number] => {
      const index = Math.floor((plot.posToVal(top, "y") - edge(y, 0)) / Number(y.step));
      setRow(Math.max(0, Math.min(y.count - 1, index)));
      return [left, top];
    };
    return {
      cursor: { y: true, move },
      scales: { x: binScale(x), y: { ...binScale(y), dir: downward ? -1 : 1 } },
      axes: [
        { ...axis(names[0]), ...binSteps(x), space: 70 },
        { ...valueAxis(names[1]), ...binSteps(y), size: yAxisSize },
      ],
      series: [{}, {}],
      hooks: { draw: [(plot) => drawCells(plot, latest.current, stops)] },
    };
  };
  const most = Math.max(...counts);
  return (
    <>
      <Plot
        label={`Heat map of ${names[1]} against ${names[0]}`}
        height={HEAT_HEIGHT}
        fit={toScale ? fit : undefined}
        data={data}
        shape={JSON.stringify([names, centres(x), centres(y), downward, toScale])}
        options={options}
        note={(column) => (
          <>
            <b>{plural(counts[row * x.count + column] ?? 0, noun)}</b>
            <span>
              {names[0]} <em>{binName(x, column)}</em>
            </span>
            <span>
              {names[1]} <em>{binName(y, row)}</em>
            </span>
          </>
        )}
      />
      <p class="legend">
        <span>
          0 <i class="ramp" style={{ "--middle": `${100 * 0.5 ** (1 / power(most))}%` }} />{" "}
          {plural(most, noun)} in a cell
        </span>
        {props.map && !toScale && <span>Not to scale: the map is too long and thin.</span>}
      </p>
    </>
  );
}
