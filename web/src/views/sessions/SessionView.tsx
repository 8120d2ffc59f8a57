/** One session, and the round of it that the address chooses. */
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ParamValue, RoundDetail, SessionDetail } from "../../api/types";
import { useView } from "../../api/views";
import { link, linkHere, useAddress, wholeNumber } from "../../browser/address";
import { Events, RoundBadge } from "../../parts/Events";
import {
  buildName,
  count,
  dateTime,
  duration,
  exact,
  levelName,
  revisionName,
  stopwatch,
} from "../../parts/format";
import { Card, Loaded, Notices, Screen, Stat, Stats } from "../../parts/layout";
import { Name } from "../../parts/Table";
import { HitList } from "./HitList";
import { fateOf, RoundList } from "./RoundList";
import { StatusBadge } from "./status";

/** As many as the server gives. */
const [MOST_EVENTS, MOST_CHANGES] = [50, 1000];

/** A line for each row of a table. A round keeps named rows as an object. */
function tableLines(table: object): string[] {
  const cells = (row: unknown): unknown[] =>
    typeof row === "object" && row !== null ? Object.values(row) : [row];
  return Object.entries(table).map(([name, row]) =>
    [...(Array.isArray(table) ? [] : [name]), ...cells(row)].join("\t"),
  );
}

function Values({ params }: { params: Record<string, ParamValue> }): VNode {
  return (
    <dl class="pairs">
      {Object.entries(params).map(([name, value]) => (
        <div key={name} class={typeof value === "object" ? "wide" : undefined}>
          <dt>{name}</dt>
          <dd>
            {typeof value === "object" ? (
              <details>
                <summary>Show the table</summary>
                <pre>{tableLines(value).join("\n")}</pre>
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

function RoundValues({ session, round }: { session: SessionDetail; round: number }): VNode {
  const answer = useView("round", { session: session.session, round }, ["round"]);
  const detail = answer.data;
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => holder.current!.scrollIntoView(), [detail?.round]);
  const about = detail && (
    <>
      <RoundBadge round={fateOf(detail, session)} /> <Name text={levelName(detail.label)} />, as it
      really ran.
    </>
  );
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
      {changes.length === MOST_CHANGES && (
        <p class="quiet padded">
          These are the first {count(MOST_CHANGES)} changes. An export has them all.
        </p>
      )}
    </>
  );
  return (
    <div class="fill" ref={holder}>
      <Card
        title={`Values in round ${round}`}
        about={about}
        actions={<a href={linkHere({ round: null, cursor: null })}>Show the whole session</a>}
      >
        <Loaded answer={answer}>{show}</Loaded>
      </Card>
    </div>
  );
}

function Details({ session }: { session: SessionDetail }): VNode {
  const chosen = wholeNumber(useAddress().query.round);
  const events = session.events.filter(
    (event) => chosen === undefined || ("round" in event && event.round === chosen),
  );
  return (
    <>
      <Notices {...session} />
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
      <div class={chosen === undefined ? undefined : "split chosen-round"}>
        <RoundList session={session} chosen={chosen} />
        {chosen !== undefined && <RoundValues session={session} round={chosen} />}
      </div>
      {events.length > 0 && (
        <Card
          title={chosen === undefined ? "Alerts and faults" : `Alerts in round ${chosen}`}
          about={
            session.events.length === MOST_EVENTS &&
            `From the session's ${MOST_EVENTS} newest. SQL has them all.`
          }
        >
          <Events events={events} />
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
