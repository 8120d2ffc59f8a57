import type { VNode } from "preact";
import type { Live, LivePlayer } from "../../api/types";
import { link } from "../../app/address";
import { useGame } from "../../app/game";
import { buildName, count, duration, levelName, plural, revisionName } from "../../parts/format";
import { Badge } from "../../parts/layout";
import { Name, Table, Trouble } from "../../parts/Table";

/** Whether a player's game runs on the newest revision yet. */
export function Delivery({ player }: { player: LivePlayer }): VNode {
  const newest = useGame().revision;
  if (player.pending === null && player.revision >= newest)
    return <Badge tone="good">applied</Badge>;
  return (
    <span title={`${revisionName(player.pending ?? newest)} starts with this player’s next round`}>
      <Badge tone="warn">pending</Badge>
    </span>
  );
}

export function Players({ live }: { live: Live }): VNode {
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
      <Table
        rows={live.players}
        rowKey={(player) => player.session}
        columns={[
          {
            title: "Player",
            cell: ({ session, player }) => (
              <a href={link(`/sessions/${session}`)}>
                <Name text={player} />
              </a>
            ),
          },
          { title: "Playing", cell: round },
          { title: "Difficulty", cell: (player) => <Name text={player.difficulty} /> },
          {
            title: "Values",
            cell: (player) => (
              <>
                {revisionName(player.revision)} <Delivery player={player} />
              </>
            ),
          },
          { title: "Build", cell: (player) => <Name text={buildName(player.build)} /> },
          { title: "Hits", numeric: true, cell: (player) => count(player.seen) },
          { title: "Dropped", numeric: true, cell: (player) => <Trouble count={player.dropped} /> },
          { title: "Faults", numeric: true, cell: (player) => <Trouble count={player.faults} /> },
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
