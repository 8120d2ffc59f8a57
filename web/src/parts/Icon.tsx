/** The dashboard's icons, drawn as strokes in the colour of the text. */
import type { VNode } from "preact";

/** Strokes on a square of 20. */
const SHAPES = {
  live: "M2 10h3.5l2.5-6 4 12 2.5-6H18",
  tune: "M3 6h8m4 0h2M3 14h2m4 0h8M11 6a2 2 0 1 0 4 0 2 2 0 0 0-4 0M5 14a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  rounds: "M3 3v14h14M7.5 13.5V10m4 3.5V6m4 7.5v-5",
  sessions: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0 3.5V10l2.5 2",
  explore: "M3.5 3.5h5v5h-5zm8 0h5v5h-5zm-8 8h5v5h-5zm8 0h5v5h-5z",
  table: "M3 4.5h14v11H3zm0 3.7h14M3 11.8h14M8 8.2v7.3",
  code: "M6.5 6 2.5 10l4 4m7-8 4 4-4 4m-2.2-10L8.7 16",
  goal: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  split: "M10 17v-6L5 6m5 5 5-5M4 9.5V5h4.5m3 0H16v4.5",
  states: "M2.5 3.5h6v5h-6zm9 8h6v5h-6zM8.5 6h6v5.5m-3 2.5h-6V8.5",
  edit: "m3.5 16.5 1-4 9-9 3 3-9 9zm8-11 3 3",
  sun: "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6m0-4.5V4m0 12v1.5M2.5 10H4m12 0h1.5M4.7 4.7l1 1m8.6 8.6 1 1m0-10.6-1 1m-8.6 8.6-1 1",
  moon: "M16.5 11.5A6.8 6.8 0 1 1 8.5 3.5a5.8 5.8 0 0 0 8 8",
  pause: "M7 4.5v11m6-11v11",
  play: "M6.5 4.5v11l9-5.5z",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.2 4.2 0 0 1 0 8.5H8",
  menu: "M3.5 5.5h13m-13 4.5h13m-13 4.5h13",
  close: "m5.5 5.5 9 9m0-9-9 9",
  warning: "M10 3.5 2.5 16.5h15zM10 8.5V12m0 2.2v.1",
};

export type IconName = keyof typeof SHAPES;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={SHAPES[name]} />
    </svg>
  );
}
