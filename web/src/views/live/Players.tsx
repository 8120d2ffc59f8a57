/** Who is playing, and whose game has just stopped short. */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Live, LivePlayer } from "../../api/types";
import { buildName, clock, duration, levelName, plural, revisionName } from "../../parts/format";
import { countColumn, Name, nameColumn, Table, troubleColumn } from "../../parts/Table";
import { SessionLink, StatusBadge } from "../sessions/status";
import { Delivery, useAwaited } from "./Delivery";

const STOPPED_SHOWN_MS = 5 * 60_000;

/** A game that was idle was last heard long ago, so its time runs from when it was last seen here. */
export function StoppedShort({ live }: { live: Live }): VNode | null {
  const seen = useRef(new Map<string, number>()).current;
  for (const { session } of live.players) seen.set(session, live.now);
  for (const [session, time] of seen) if (live.now - time > STOPPED_SHOWN_MS) seen.delete(session);
  const recent = live.stopped.filter(
    ({ session, heard }) => seen.has(session) || live.now - heard < STOPPED_SHOWN_MS,
  );
  if (recent.length === 0) return null;
  return (
    <ul class="stopped" aria-label="Stopped short">
      {recent.map(({ session, player, status, heard }) => (
        <li key={session}>
          <SessionLink session={session} player={player} /> <StatusBadge status={status} />{" "}
          <small>last heard at {clock(heard)}</small>
        </li>
      ))}
    </ul>
  );
}

export function Players({ live }: { live: Live }): VNode {
  const awaited = useAwaited(live.players);
  const round = ({ round }: LivePlayer): VNode =>
    round ? (
      <>
        <Name text={levelName(round.label)} />
        <small class="quiet">
          {" "}
          round {round.number},{" "}
          {duration(Math.max(0, Math.floor((live.now - round.started) / 1000)))}
        </small>
      </>
    ) : (
      <span class="quiet">Between rounds</span>
    );
  return (
    <div class="capped">
      <Table<LivePlayer>
        rows={live.players}
        rowKey={(player) => player.session}
        columns={[
          {
            title: "Player",
            sort: (row) => row.player,
            cell: ({ session, player }) => <SessionLink session={session} player={player} />,
          },
          { title: "Playing", sort: (row) => row.round?.label, cell: round },
          nameColumn("Difficulty", (player) => player.difficulty),
          {
            title: "Values",
            sort: (row) => row.revision,
            cell: (player) => (
              <>
                {revisionName(player.revision)} <Delivery player={player} awaited={awaited} />
              </>
            ),
          },
          nameColumn("Build", (player) => buildName(player.build)),
          countColumn("Hits", (player) => player.seen),
          troubleColumn("Dropped", (player) => player.dropped),
          troubleColumn("Faults", (player) => player.faults),
        ]}
      />
      {live.playing > live.players.length && (
        <p class="quiet padded">
          And {plural(live.playing - live.players.length, "more player")}. Filter by player to find
          one.
        </p>
      )}
    </div>
  );
}
