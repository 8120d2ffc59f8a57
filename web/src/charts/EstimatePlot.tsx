/** Estimates along an axis: a line in the band of its interval, or dots with whiskers. */
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import uPlot from "uplot";
import type { Estimate } from "../api/types";
import { themeColor } from "../browser/theme";
import type { Measure } from "../parts/format";
import { estimateText } from "../parts/Interval";
import { axis, chartFont, drawable, Plot, roomyRange, valueAxis, WHOLE_STEPS } from "./Plot";
import type { PlotOptions } from "./Plot";

export interface EstimatePoint {
  x: number;
  title: string;
  estimate: Estimate;
  /** Drawn as a dashed line. */
  target?: number;
}

export interface Mark {
  x: number;
  text: string;
}

interface Props {
  points: EstimatePoint[];
  measure: Measure;
  xAxis: string;
  kind: "band" | "whiskers";
  /** Names for x = 0, 1, 2…, when it is not a quantity. */
  names?: string[];
  wholeX?: boolean;
  marks?: Mark[];
}

function drawWhiskers(plot: uPlot, color: string): void {
  const { ctx } = plot;
  const [xs, , lows, highs] = plot.data;
  const cap = 4 * uPlot.pxRatio;
  ctx.strokeStyle = color;
  ctx.setLineDash([]);
  ctx.lineWidth = 1.5 * uPlot.pxRatio;
  ctx.beginPath();
  xs.forEach((value, index) => {
    const [low, high] = [lows?.[index], highs?.[index]];
    if (typeof low !== "number" || typeof high !== "number") return;
    const x = plot.valToPos(value, "x", true);
    const [bottom, top] = [plot.valToPos(low, "y", true), plot.valToPos(high, "y", true)];
    ctx.moveTo(x, bottom);
    ctx.lineTo(x, top);
    for (const y of [bottom, top]) {
      ctx.moveTo(x - cap, y);
      ctx.lineTo(x + cap, y);
    }
  });
  ctx.stroke();
}

/** Newest first, so that where names would collide it is an older one that goes without. */
function drawMarks(plot: uPlot, marks: Mark[], color: string): void {
  const { ctx, bbox } = plot;
  const unit = uPlot.pxRatio;
  ctx.strokeStyle = ctx.fillStyle = color;
  ctx.lineWidth = unit;
  ctx.setLineDash([3 * unit, 3 * unit]);
  ctx.font = chartFont(500, unit);
  ctx.textAlign = "center";
  ctx.textBaseline = "bottom";
  let free = ctx.canvas.width;
  for (const mark of [...marks].sort((a, b) => b.x - a.x)) {
    const x = Math.round(plot.valToPos(mark.x, "x", true)) + 0.5;
    ctx.beginPath();
    ctx.moveTo(x, bbox.top);
    ctx.lineTo(x, bbox.top + bbox.height);
    ctx.stroke();
    const half = ctx.measureText(mark.text).width / 2;
    const centre = Math.min(x, ctx.canvas.width - half);
    if (centre + half > free) continue;
    ctx.fillText(mark.text, centre, bbox.top - 6 * unit);
    free = centre - half - 8 * unit;
  }
}

function options(latest: () => Props): PlotOptions {
  const { measure, kind, names, xAxis, wholeX, marks } = latest();
  const [accent, quiet] = [themeColor("accent"), themeColor("quiet")];
  const edge: uPlot.Series = { stroke: "transparent", points: { show: false }, spanGaps: true };
  const xRange = (_plot: uPlot, min: number, max: number): uPlot.Range.MinMax => {
    const from = Math.min(min, ...(latest().marks ?? []).map((mark) => mark.x));
    const room = names
      ? 0.5
      : (max - from) * (kind === "band" ? 0.01 : 0.06) || Math.abs(max) / 2 || 1;
    return [from - room, max + room];
  };
  return {
    padding: [marks ? 28 : 12, 24, 0, 0],
    scales: { x: { time: false, range: xRange }, y: { range: measure.range ?? roomyRange } },
    axes: [
      {
        ...axis(xAxis, names && ((x) => names[x] ?? "")),
        ...(names || wholeX ? { incrs: WHOLE_STEPS } : {}),
        space: 70,
      },
      valueAxis(measure.axis, measure.range && measure.show),
    ],
    series: [
      {},
      {
        stroke: kind === "band" ? accent : `${accent}55`,
        width: names ? 0 : 2,
        spanGaps: true,
        points: { show: true, size: kind === "band" ? 5 : 9, fill: accent, stroke: accent },
      },
      edge,
      { ...edge },
      { stroke: themeColor("text"), width: 1.5, dash: [6, 5], points: { show: false } },
    ],
    bands: kind === "band" ? [{ series: [3, 2], fill: `${accent}26` }] : [],
    hooks: {
      draw: [
        (plot) => {
          plot.ctx.save();
          if (kind === "whiskers" || plot.data[0].length === 1) drawWhiskers(plot, accent);
          drawMarks(plot, latest().marks ?? [], quiet);
          plot.ctx.restore();
        },
      ],
    },
  };
}

export function EstimatePlot(props: Props): VNode {
  const { points, measure, xAxis } = props;
  const latest = useRef(props);
  latest.current = props;
  const data = useMemo((): uPlot.AlignedData => {
    const column = (part: "mean" | "low" | "high"): (number | null)[] =>
      points.map((point) => drawable(point.estimate[part]));
    const targets = points.map((point) => drawable(point.target));
    return [points.map((point) => point.x), column("mean"), column("low"), column("high"), targets];
  }, [points]);
  return (
    <Plot
      label={`${measure.axis} against ${xAxis}`}
      height={300}
      data={data}
      shape={JSON.stringify([measure.axis, xAxis, props.kind, props.names, props.wholeX])}
      options={() => options(() => latest.current)}
      note={(index) => (
        <>
          <b>{points[index]!.title}</b>
          {estimateText(points[index]!.estimate, measure)}
        </>
      )}
    />
  );
}
