import type { VNode } from "preact";
import type { Departures as Answer } from "../../api/types";
import { useView } from "../../api/views";
import { count, levelName, percent, plural } from "../../parts/format";
import { FEW_ROUNDS, Interval } from "../../parts/Interval";
import { Card, Empty, Loaded, Notice } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";
import type { PartProps } from "./shared";

type Row = Answer["rows"][number];

const gaveUp = (row: Row): number => row.after_loss + row.abandoned;

/** What became of the sessions that reached a level. */
const FATES: { name: string; color: string; of(row: Row): number }[] = [
  {
    name: "Played on",
    color: "line",
    of: (row) => row.reached - gaveUp(row) - row.after_win - row.no_result - row.crashed,
  },
  { name: "Stopped after a win", color: "good", of: (row) => row.after_win },
  { name: "Stopped after a loss", color: "bad", of: (row) => row.after_loss },
  { name: "Stopped with no result", color: "faint", of: (row) => row.no_result },
  { name: "Left in the middle", color: "series-1", of: (row) => row.abandoned },
  { name: "Crashed", color: "series-4", of: (row) => row.crashed },
];

function Fates({ row, most }: { row: Row; most: number }): VNode {
  const text = FATES.map((fate) => `${fate.name}: ${count(fate.of(row))}`).join("\n");
  return (
    <span class="fates" role="img" title={text} aria-label={text}>
      {FATES.map(({ name, color, of }) => (
        <i
          key={name}
          style={{ width: `${(of(row) / most) * 100}%`, background: `var(--${color})` }}
        />
      ))}
    </span>
  );
}

/** One of many levels is always the worst, so it is named only three standard errors above the rest. */
function Verdict({ rows }: { rows: Row[] }): VNode | null {
  const worst = rows.reduce((a, b) => ((b.gave_up.low ?? 0) > (a.gave_up.low ?? 0) ? b : a));
  const others = rows.filter((row) => row !== worst);
  if (others.length === 0) return null;
  const sum = (of: (row: Row) => number): number => others.reduce((all, row) => all + of(row), 0);
  const reached = sum((row) => row.reached);
  const elsewhere = sum(gaveUp) / reached;
  const overall = (sum(gaveUp) + gaveUp(worst)) / (reached + worst.reached);
  const error = Math.sqrt(overall * (1 - overall) * (1 / worst.reached + 1 / reached));
  if (worst.reached < FEW_ROUNDS || gaveUp(worst) / worst.reached - elsewhere <= 3 * error) {
    return (
      <Notice tone="plain">
        <h3>No level stands out yet.</h3>
        With this many sessions, chance alone could explain the differences.
      </Notice>
    );
  }
  return (
    <Notice tone="accent">
      <h3>
        Players give up most at <Name text={levelName(worst.label)} />.
      </h3>
      Of {plural(worst.reached, "session")} that reached it, {count(gaveUp(worst))} ended there on a
      loss or in the middle of a round: {percent(worst.gave_up.mean)}, against {percent(elsewhere)}{" "}
      at other levels.
    </Notice>
  );
}

function Funnel({ rows }: Answer): VNode {
  if (rows.length === 0) {
    return (
      <Empty title="No session has ended yet">
        When players quit, this shows how far they had come.
      </Empty>
    );
  }
  const most = Math.max(...rows.map((row) => row.reached));
  return (
    <>
      <Verdict rows={rows} />
      <Table
        rows={rows}
        columns={[
          { title: "Level", cell: (row) => <Name text={levelName(row.label)} /> },
          { title: "Reached", numeric: true, cell: (row) => count(row.reached) },
          { title: "What they did next", cell: (row) => <Fates row={row} most={most} /> },
          { title: "Gave up", numeric: true, cell: (row) => count(gaveUp(row)) },
          {
            title: "Share that gave up",
            cell: (row) => (
              <Interval estimate={row.gave_up} measure={{ show: percent, range: [0, 1] }} />
            ),
          },
        ]}
      />
      <ul class="legend">
        {FATES.map(({ name, color }) => (
          <li key={name}>
            <i class="key" style={{ background: `var(--${color})` }} /> {name}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Departures({ filter }: PartProps): VNode {
  return (
    <Card
      title="Where sessions end"
      about="A session gives up when its last round was lost, or left unfinished."
    >
      <Loaded answer={useView("departures", filter, ["session"], 2000)}>
        {(answer) => <Funnel {...answer} />}
      </Loaded>
    </Card>
  );
}
