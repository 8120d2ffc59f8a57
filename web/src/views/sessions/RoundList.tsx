/** A session's rounds, on a time line and in a table. */
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Round, SessionDetail } from "../../api/types";
import { useView } from "../../api/views";
import { linkHere, useAddress } from "../../browser/address";
import { Pager, usePaging } from "../../parts/controls";
import { RoundBadge, roundResult, type Fate } from "../../parts/Events";
import { duration, levelName, reported, revisionName } from "../../parts/format";
import { Card, Empty, Loaded } from "../../parts/layout";
import { Name, nameColumn, Table } from "../../parts/Table";

interface Props {
  session: SessionDetail;
  chosen?: number;
}

const roundLink = (round: number): string => linkHere({ round, cursor: null });

export function fateOf(round: Round, session: SessionDetail): Fate {
  return round.status === "open" && session.status === "lost"
    ? { ...round, status: "cut_off" }
    : round;
}

/** A bot's rounds are over in a blink, so they go end to end by the durations that it gave them. */
function byGameTime(rounds: Round[], now: number): Round[] {
  const played = rounds.reduce((sum, round) => sum + (round.seconds ?? 0) * 1000, 0);
  if (!Number.isFinite(played) || played <= 2 * now + 1000) return rounds;
  let time = 0;
  return rounds.map((round) => ({
    ...round,
    begin: time,
    end: (time += Math.max(0, round.seconds ?? 0) * 1000),
  }));
}

/** "Level 3" is "3" and then "Level": the number alone is shown where both do not fit. */
function labelParts(label: string): string[] {
  const [, words, number] = /^(.*) (\d+)$/.exec(levelName(label)) ?? [];
  return number ? [number, words!] : [label];
}

/** The rounds to scale, with the gaps between them. The table below offers the same by keyboard. */
function Strip(props: Props & { rounds: Round[] }): VNode {
  const { session, chosen } = props;
  const now = session.seconds * 1000;
  const result = (round: Round): string[] => roundResult(fateOf(round, session));
  const rounds = byGameTime(props.rounds, now);
  const end = (round: Round): number => Math.max(round.begin, round.end ?? now);
  const from = rounds[0]!.round === 1 ? 0 : rounds[0]!.begin;
  const length = Math.max(1, end(rounds.at(-1)!) - from);
  const share = (time: number): string => `${(time / length) * 100}%`;
  return (
    <div class="strip" aria-hidden="true">
      <div>
        {rounds.map((round) => (
          <a
            key={round.round}
            href={roundLink(round.round)}
            tabIndex={-1}
            class={`${result(round)[1]} ${round.round === chosen ? "chosen" : ""}`}
            title={`Round ${round.round}, ${levelName(round.label)}: ${result(round)[0]}`}
            style={{ left: share(round.begin - from), width: share(end(round) - round.begin) }}
          >
            {labelParts(round.label).map((part) => (
              <span key={part}>{part}</span>
            ))}
          </a>
        ))}
      </div>
      <p>
        {[0, 1, 2, 3, 4].map((quarter) => (
          <span key={quarter}>{duration((from + (length * quarter) / 4) / 1000)}</span>
        ))}
      </p>
    </div>
  );
}

function RoundTable({ session, rounds, chosen }: Props & { rounds: Round[] }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = holder.current!;
    const row = frame.querySelector<HTMLElement>(".selected");
    const top = row ? row.offsetTop - frame.scrollTop : -1;
    if (top < 0 || top > frame.clientHeight - row!.offsetHeight)
      frame.scrollTop = row ? row.offsetTop - frame.clientHeight / 2 : 0;
  }, [chosen, rounds[0]?.round]);
  const metrics = [...new Set(rounds.flatMap((round) => Object.keys(round.metrics)))];
  const metric = (round: Round, name: string): VNode | null =>
    Object.hasOwn(round.metrics, name) ? <Name text={reported(round.metrics[name]!)} /> : null;
  return (
    <div class="capped" ref={holder}>
      <Table<Round>
        rows={rounds}
        rowKey={(round) => round.round}
        selected={(round) => round.round === chosen}
        columns={[
          {
            title: "Round",
            sort: "round",
            cell: ({ round }) => <a href={roundLink(round)}>Round {round}</a>,
          },
          nameColumn("Level", (round) => levelName(round.label), "label"),
          {
            title: "Result",
            sort: "won",
            cell: (round) => <RoundBadge round={fateOf(round, session)} />,
          },
          nameColumn("Difficulty", (round) => round.difficulty, "difficulty"),
          { title: "Values", sort: "revision", cell: (round) => revisionName(round.revision) },
          {
            title: "Duration",
            sort: "seconds",
            numeric: true,
            cell: (round) => duration(round.seconds),
          },
          ...metrics.map((name) => ({
            title: name,
            sort: `metric.${name}`,
            numeric: true,
            cell: (round: Round) => metric(round, name),
          })),
        ]}
      />
    </div>
  );
}

/** The time line keeps the order of play while the table is sorted. */
function UnsortedStrip(props: Props): VNode | null {
  const query = { session: props.session.session, around: props.chosen };
  const rows = useView("rounds", query, ["round"]).data?.rows;
  return rows?.length ? <Strip {...props} rounds={rows} /> : null;
}

export function RoundList(props: Props): VNode {
  const paging = usePaging();
  const { offset, sort } = useAddress().query;
  const around = (offset ?? sort) === undefined ? props.chosen : undefined;
  const answer = useView("rounds", { session: props.session.session, ...paging, around }, [
    "round",
  ]);
  return (
    <Card
      title="Rounds"
      about="To scale, and named by level. Choose one to see its values and hits."
    >
      <Loaded answer={answer}>
        {({ rows, total, offset }) =>
          total > 0 ? (
            <>
              {sort ? (
                <UnsortedStrip {...props} />
              ) : (
                rows.length > 0 && <Strip {...props} rounds={rows} />
              )}
              <RoundTable {...props} rounds={rows} />
              <Pager total={total} offset={offset} />
            </>
          ) : (
            <Empty title="No round began in this session" />
          )
        }
      </Loaded>
    </Card>
  );
}
