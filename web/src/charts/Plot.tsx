/** The frame of every uPlot chart: its size, its theme, its axes and the note under the pointer. */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { themeColor, useTheme } from "../browser/theme";
import { tick } from "../parts/format";

export type PlotOptions = Omit<uPlot.Options, "width" | "height">;

/** The pixels that padding, the lower axis and both labels take from a chart. */
export const MARGINS = { across: 24 + 20, down: 12 + 30 + 20 };

export function chartFont(weight = 400, scale = 1): string {
  return `${weight} ${12 * scale}px ${getComputedStyle(document.body).fontFamily}`;
}

export function axis(label: string, show: (value: number) => string = tick): uPlot.Axis {
  return {
    label,
    font: chartFont(),
    labelFont: chartFont(500),
    labelSize: 20,
    size: 30,
    stroke: themeColor("quiet"),
    grid: { show: false },
    ticks: { stroke: themeColor("line"), width: 1, size: 4 },
    values: (_plot, values) => values.map((value) => (value === null ? "" : show(value))),
  };
}

export function valueAxis(label: string, show?: (value: number) => string): uPlot.Axis {
  return {
    ...axis(label, show),
    size: (_plot, values) => 18 + 7 * Math.max(4, ...(values ?? []).map((text) => text.length)),
    space: 36,
    grid: { stroke: themeColor("line-soft"), width: 1 },
    ticks: { show: false },
  };
}

/** The steps of an axis that counts things. */
export const WHOLE_STEPS = Array.from(
  { length: 57 },
  (_, i) => [1, 2, 5][i % 3]! * 10 ** Math.floor(i / 3),
);

/** A range for the values of a chart, which is sound even when there are none or all are equal. */
export function roomyRange(
  _plot: uPlot,
  min: number | null,
  max: number | null,
): uPlot.Range.MinMax {
  if (min === null || max === null) return [0, 1];
  const room = (max - min) * 0.08 || Math.abs(max) * 0.1 || 1;
  return [min >= 0 ? Math.max(0, min - room) : min - room, max + room];
}

/** A number that a chart can draw, or a gap. Beyond 1e300 the length of an axis would overflow. */
export function drawable(value: unknown): number | null {
  const number = typeof value === "number" || typeof value === "bigint" ? Number(value) : NaN;
  return Math.abs(number) < 1e300 ? number : null;
}

export function Plot(props: {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  height?: number;
  /** Its size within a width, for a chart that must keep its shape. Others fill the width. */
  fit?: (room: number) => { width: number; height: number };
  data: uPlot.AlignedData;
  options: () => PlotOptions;
  /** The chart is made anew, from `options`, when this changes. */
  shape: string;
  note: (index: number) => ComponentChildren;
}): VNode {
  const { height = 260, data } = props;
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const [pointer, setPointer] = useState<{ index: number; x: number } | null>(null);

  useLayoutEffect(() => {
    const element = holder.current!;
    const options = props.options();
    const size = (): { width: number; height: number } =>
      props.fit?.(element.clientWidth) ?? { width: element.clientWidth, height };
    const setCursor = ({ cursor: { idx, left = 0 }, over, root }: uPlot): void =>
      setPointer(
        typeof idx === "number"
          ? { index: idx, x: left + over.offsetLeft + root.offsetLeft }
          : null,
      );
    const made = new uPlot(
      {
        legend: { show: false },
        padding: [12, 24, 0, 0],
        ...options,
        cursor: { y: false, points: { show: false }, drag: { x: false }, ...options.cursor },
        hooks: { ...options.hooks, setCursor: [setCursor] },
        ...size(),
      },
      data,
      element,
    );
    const sizes = new ResizeObserver(() => made.setSize(size()));
    sizes.observe(element);
    plot.current = made;
    return () => {
      sizes.disconnect();
      made.destroy();
    };
  }, [props.shape, height, useTheme()]);
  useLayoutEffect(() => plot.current?.setData(data), [data]);

  /** The arrow keys walk the note along the points. */
  function step(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || !plot.current) return;
    event.preventDefault();
    const x = data[0][(pointer?.index ?? (by > 0 ? -1 : data[0].length)) + by];
    if (x !== undefined) plot.current.setCursor({ left: plot.current.valToPos(x, "x"), top: 1 });
  }

  const note = pointer && pointer.index < data[0].length && props.note(pointer.index);
  return (
    <div
      class="plot"
      role="group"
      aria-label={props.label}
      tabIndex={0}
      onKeyDown={step}
      onBlur={() => plot.current?.setCursor({ left: -10, top: -10 })}
    >
      <div ref={holder} style={props.fit ? undefined : { height: `${height}px` }} />
      {note && (
        <div
          class={pointer.x * 2 > holder.current!.clientWidth ? "note leftward" : "note"}
          role="status"
          style={{ left: `${pointer.x}px` }}
        >
          {note}
        </div>
      )}
    </div>
  );
}
