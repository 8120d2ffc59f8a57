/** States on a ring, in the order written, with an arrow for each way between two. */
import type { VNode } from "preact";
import { count, percent } from "../../parts/format";
import { moveKey, type MoveRow, type StateRow } from "./census";

type Point = [number, number];

const [HALF_WIDTH, HALF_HEIGHT, BEND, LOOP] = [66, 27, 26, 62];

const along = ([x, y]: Point, [dx, dy]: Point, by: number): Point => [x + dx * by, y + dy * by];

function direction(from: Point, to: Point): Point {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

/** Where a line from a state's centre leaves its box. */
function rim(centre: Point, toward: Point): Point {
  const way = direction(centre, toward);
  const reach = Math.min(HALF_WIDTH / Math.abs(way[0]), HALF_HEIGHT / Math.abs(way[1]));
  return along(centre, way, reach + 4);
}

/** Each arrow keeps to its own side, so that two between the same states do not meet. */
function route(from: Point, to: Point): { path: string; label: Point } {
  if (from === to) {
    const side = from[1] > 1 ? 1 : -1;
    const [x, y] = [from[0], from[1] + side * (HALF_HEIGHT + 3)];
    const far = y + side * LOOP;
    const path = `M${x - 16} ${y}C${x - 44} ${far} ${x + 44} ${far} ${x + 16} ${y}`;
    return { path, label: [x, y + side * LOOP * 0.75] };
  }
  const [dx, dy] = direction(from, to);
  const middle: Point = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const control = along(middle, [dy, -dx], 2 * BEND);
  const [start, end] = [rim(from, control), rim(to, control)];
  // A label stands short of the middle, where arrows across the ring would cross.
  const at = (axis: 0 | 1, t = 0.38): number =>
    (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis];
  return { path: `M${start}Q${control} ${end}`, label: [at(0), at(1)] };
}

export function Diagram(props: { name: string; states: StateRow[]; moves: MoveRow[] }): VNode {
  const { states, moves } = props;
  const across = Math.max(290, states.length * 42);
  const down = states.length < 3 ? 0 : Math.max(130, states.length * 24);
  const places = new Map(
    states.map(({ name }, index): [string, Point] => {
      const angle = (2 * Math.PI * index) / states.length;
      return [name, [-across * Math.cos(angle), -down * Math.sin(angle)]];
    }),
  );
  const most = Math.max(1, ...moves.map((move) => move.count));
  const arrows = moves.map((move) => ({
    ...move,
    ...route(places.get(move.from)!, places.get(move.to)!),
  }));
  const [width, height] = [across + HALF_WIDTH + 16, down + HALF_HEIGHT + LOOP + 4];
  return (
    <svg
      class="diagram"
      role="img"
      aria-label={`The states of ${props.name}`}
      viewBox={[-width, -height, 2 * width, 2 * height].join(" ")}
      width={2 * width}
    >
      <marker id="head" markerUnits="userSpaceOnUse" orient="auto" overflow="visible">
        <path d="M3 0-9 6V-6z" />
      </marker>
      {arrows.map((arrow) => (
        <path
          key={moveKey(arrow)}
          class={arrow.count ? "move" : "move unused"}
          d={arrow.path}
          stroke-width={1 + 3 * Math.sqrt(arrow.count / most)}
          marker-end="url(#head)"
        >
          <title>{arrow.causes.join("\n")}</title>
        </path>
      ))}
      {arrows.map(
        ({ label: [x, y], ...arrow }) =>
          arrow.count > 0 && (
            <text key={moveKey(arrow)} class="times" x={x} y={y}>
              {count(arrow.count)}
            </text>
          ),
      )}
      {states.map(({ name, now, share }) => (
        <g
          key={name}
          class={now ? "state busy" : "state"}
          transform={`translate(${places.get(name)})`}
        >
          <rect
            x={-HALF_WIDTH}
            y={-HALF_HEIGHT}
            width={2 * HALF_WIDTH}
            height={2 * HALF_HEIGHT}
            rx={10}
          />
          <text y={-8}>{name.length > 15 ? `${name.slice(0, 14)}…` : name}</text>
          <text y={11} class="detail">
            {[now !== null && `${count(now)} now`, share !== null && `${percent(share)} of time`]
              .filter(Boolean)
              .join(" · ")}
          </text>
        </g>
      ))}
    </svg>
  );
}
