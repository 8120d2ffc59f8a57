/** Shows the levels at which players stop playing. */
import type { VNode } from "preact";
import type { Departures as Answer, WorstLevel } from "../../api/findings";
import { useView } from "../../api/views";
import { count, levelName, percent, plural } from "../../parts/format";
import { Interval } from "../../parts/Interval";
import { Card, Empty, Loaded, Notice } from "../../parts/layout";
import { countColumn, Name, nameColumn, Table } from "../../parts/Table";
import { FirstOf, type PartProps } from "./shared";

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

export function GivingUp({ worst }: { worst: WorstLevel }): VNode {
  return (
    <>
      <h3>
        Players give up most at <Name text={levelName(worst.label)} />.
      </h3>
      Of {plural(worst.reached, "session")} that reached it, {count(worst.gave_up)} ended there on a
      loss or in the middle of a round: {percent(worst.share)}, against {percent(worst.elsewhere)}{" "}
      at other levels.
    </>
  );
}

function Verdict({ worst }: Answer): VNode {
  return worst ? (
    <Notice tone="accent">
      <GivingUp worst={worst} />
    </Notice>
  ) : (
    <Notice tone="plain">
      <h3>No level stands out yet.</h3>
      With this many sessions, chance alone could explain the differences.
    </Notice>
  );
}

function Funnel(answer: Answer): VNode {
  const { rows, total } = answer;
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
      {total > 1 && <Verdict {...answer} />}
      <Table<Row>
        rows={rows}
        columns={[
          nameColumn(
            "Level",
            (row) => levelName(row.label),
            (row) => row.label,
          ),
          countColumn("Reached", (row) => row.reached),
          { title: "What they did next", cell: (row) => <Fates row={row} most={most} /> },
          countColumn("Gave up", gaveUp),
          {
            title: "Share that gave up",
            sort: (row) => row.gave_up.mean,
            cell: (row) => (
              <Interval estimate={row.gave_up} measure={{ show: percent, range: [0, 1] }} />
            ),
          },
        ]}
      />
      <FirstOf shown={rows.length} total={total} nouns="levels" />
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
      about="A session gives up when its very last round was lost, or left unfinished."
    >
      <Loaded answer={useView("departures", filter, ["session"], 2000)}>
        {(answer) => <Funnel {...answer} />}
      </Loaded>
    </Card>
  );
}
