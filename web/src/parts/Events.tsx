/** Round results, alerts and faults, in a sentence each. */
import type { VNode } from "preact";
import type { GameEvent, Round } from "../api/types";
import { link } from "../browser/address";
import { clock, count, duration, levelName, revisionName } from "./format";
import { Badge, type Tone } from "./layout";
import { Name } from "./Table";

const FAULTS: Record<string, string> = {
  divide: "Divided by zero",
  null: "Went through a null",
  index: "Went outside an array",
  nan: "Tried to store a NaN",
  clamp: "Stored a number too big for its type",
  steps: "Looped for too long",
  difficulty: "Named an unknown difficulty",
  type: "Met a value of the wrong type",
};

/** A round that is open in a session that was cut off is not being played. */
export type Fate = Pick<Round, "won"> & { status: Round["status"] | "cut_off" };

export function roundResult({ status, won }: Fate): [string, Tone] {
  if (won !== null) return won ? ["Won", "good"] : ["Lost", "bad"];
  const others: Record<Fate["status"], [string, Tone]> = {
    open: ["Playing", "accent"],
    finished: ["Ended", "plain"],
    abandoned: ["Left", "plain"],
    crashed: ["Crashed", "warn"],
    cut_off: ["Cut off", "warn"],
  };
  return others[status];
}

export function RoundBadge({ round }: { round: Fate }): VNode {
  const [name, tone] = roundResult(round);
  return <Badge tone={tone}>{name}</Badge>;
}

function describe(event: GameEvent): { badge: VNode; text: string; detail: string[] } {
  if (event.kind === "round") {
    return {
      badge: <RoundBadge round={event} />,
      text: `${levelName(event.label)} in ${duration(event.seconds)}`,
      detail: [event.difficulty, revisionName(event.revision)],
    };
  }
  if (event.kind === "crash") {
    return { badge: <Badge tone="warn">Crash</Badge>, text: "The game crashed", detail: [] };
  }
  if (event.kind === "cut_off") {
    const text = "The game was killed, or lost its connection";
    return { badge: <Badge tone="warn">Cut off</Badge>, text, detail: [] };
  }
  const place = `${event.function ?? "advice"}${event.line ? `, aspect line ${event.line}` : ""}`;
  return {
    badge: <Badge tone="warn">{event.kind === "alert" ? "Alert" : "Fault"}</Badge>,
    text: event.kind === "alert" ? event.text : (FAULTS[event.fault] ?? event.fault),
    detail: event.count > 1 ? [place, `${count(event.count)} times`] : [place],
  };
}

export function Events({ events }: { events: GameEvent[] }): VNode {
  return (
    <ol class="events" tabIndex={0} aria-label="Newest first">
      {events.map((event, index) => {
        const { badge, text, detail } = describe(event);
        const round = "round" in event ? event.round : null;
        return (
          <li key={index}>
            {badge}
            <a href={link(`/sessions/${event.session}`, { round })}>
              <bdi>{text}</bdi>
            </a>
            <time>{clock(event.time)}</time>
            <small>
              <Name text={event.player} />
              {detail.map((part) => ` · ${part}`)}
            </small>
          </li>
        );
      })}
    </ol>
  );
}
