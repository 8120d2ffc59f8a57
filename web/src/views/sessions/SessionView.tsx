import type { VNode } from "preact";
import type { ParamValue, Round, RoundDetail, SessionDetail } from "../../api/types";
import { useView } from "../../api/views";
import { link, linkHere, useAddress, wholeNumber } from "../../app/address";
import { Pager, usePaging } from "../../parts/controls";
import { Events, RoundBadge, roundResult } from "../../parts/Events";
import {
  buildName,
  count,
  dateTime,
  duration,
  exact,
  levelName,
  reported,
  revisionName,
  stopwatch,
} from "../../parts/format";
import { Card, Empty, Loaded, Screen, Stat, Stats } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";
import { HitList } from "./HitList";
import { StatusBadge } from "./status";

const roundLink = (round: number | null): string => linkHere({ round, cursor: null });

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

/** The rounds to scale, with the gaps between them. The table below offers the same by keyboard. */
function Strip(props: { rounds: Round[]; now: number; chosen?: number }): VNode {
  const { now, chosen } = props;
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
            class={`${roundResult(round)[1]} ${round.round === chosen ? "chosen" : ""}`}
            title={`Round ${round.round}, ${levelName(round.label)}: ${roundResult(round)[0]}`}
            style={{ left: share(round.begin - from), width: share(end(round) - round.begin) }}
          >
            {levelName(round.label)}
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

function RoundTable({ rounds, chosen }: { rounds: Round[]; chosen?: number }): VNode {
  const metrics = [...new Set(rounds.flatMap((round) => Object.keys(round.metrics)))];
  const metric = (round: Round, name: string): VNode | null =>
    Object.hasOwn(round.metrics, name) ? <Name text={reported(round.metrics[name]!)} /> : null;
  return (
    <div class="capped">
      <Table
        rows={rounds}
        rowKey={(round) => round.round}
        selected={(round) => round.round === chosen}
        columns={[
          { title: "Round", cell: ({ round }) => <a href={roundLink(round)}>Round {round}</a> },
          { title: "Level", cell: (round) => <Name text={levelName(round.label)} /> },
          { title: "Result", cell: (round) => <RoundBadge round={round} /> },
          { title: "Difficulty", cell: (round) => <Name text={round.difficulty} /> },
          { title: "Values", cell: (round) => revisionName(round.revision) },
          { title: "Duration", numeric: true, cell: (round) => duration(round.seconds) },
          ...metrics.map((name) => ({
            title: name,
            numeric: true,
            cell: (round: Round) => metric(round, name),
          })),
        ]}
      />
    </div>
  );
}

function Values({ params }: { params: Record<string, ParamValue> }): VNode {
  return (
    <dl class="pairs">
      {Object.entries(params).map(([name, value]) => (
        <div key={name} class={Array.isArray(value) ? "wide" : undefined}>
          <dt>{name}</dt>
          <dd>
            {Array.isArray(value) ? (
              <details>
                <summary>Show the table</summary>
                <pre>{value.map((row) => [row].flat().join("\t")).join("\n")}</pre>
              </details>
            ) : (
              <Name text={exact(value)} />
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function RoundValues({ session, round }: { session: string; round: number }): VNode {
  const show = ({ params, changes }: RoundDetail): VNode => (
    <>
      <Values params={params} />
      {changes.map((change, index) => (
        <div key={index}>
          <h3 class="padded">
            Changed at {stopwatch(change.time)}, by {revisionName(change.revision).toLowerCase()}
          </h3>
          <Values params={change.params} />
        </div>
      ))}
    </>
  );
  return (
    <Card
      title={`Values in round ${round}`}
      about="What the round really ran with."
      actions={<a href={roundLink(null)}>Show the whole session</a>}
    >
      <Loaded answer={useView("round", { session, round }, ["round"])}>{show}</Loaded>
    </Card>
  );
}

function Details({ session }: { session: SessionDetail }): VNode {
  const id = session.session;
  const chosen = wholeNumber(useAddress().query.round);
  const rounds = useView("rounds", { session: id, ...usePaging() }, ["round"]);
  return (
    <>
      <Stats>
        <Stat name="Length" value={duration(session.seconds)} note="by the clock" />
        <Stat
          name="Rounds"
          value={count(session.rounds)}
          note={`${count(session.won)} won, ${count(session.lost)} lost`}
        />
        <Stat
          name="Hits stored"
          value={count(session.hits)}
          note={`${count(session.dropped)} dropped`}
          tone={session.dropped ? "warn" : undefined}
        />
        <Stat
          name="Faults"
          value={count(session.faults)}
          tone={session.faults ? "warn" : undefined}
        />
      </Stats>
      <Card
        title="Rounds"
        about="To scale, in the order played. Choose one to see its values and hits."
      >
        <Loaded answer={rounds}>
          {({ rows, total }) => (
            <>
              {rows.length > 0 && (
                <Strip rounds={rows} now={session.seconds * 1000} chosen={chosen} />
              )}
              {total > 0 ? (
                <RoundTable rounds={rows} chosen={chosen} />
              ) : (
                <Empty title="No round began in this session" />
              )}
              <Pager total={total} />
            </>
          )}
        </Loaded>
      </Card>
      {chosen !== undefined && <RoundValues session={id} round={chosen} />}
      {session.events.length > 0 && (
        <Card title="Alerts and faults">
          <Events events={session.events} />
        </Card>
      )}
      <HitList session={session} round={chosen} />
    </>
  );
}

export function SessionView({ id }: { id: string }): VNode {
  const answer = useView("session", { session: id }, [
    "session",
    "round",
    "hits",
    "alert",
    "fault",
  ]);
  const session = answer.data;
  const about = session && (
    <>
      <StatusBadge status={session.status} /> Started {dateTime(session.started)} on build{" "}
      <Name text={buildName(session.build)} />
    </>
  );
  return (
    <Screen
      title={session ? `Session of ${session.player}` : "Session"}
      about={about}
      actions={<a href={link("/sessions")}>All sessions</a>}
    >
      <Loaded answer={answer}>{(data) => <Details session={data} />}</Loaded>
    </Screen>
  );
}
