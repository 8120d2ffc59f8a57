/** How far the published values have got with each player. */
import type { VNode } from "preact";
import { useServerAway } from "../../api/connection";
import type { Revision } from "../../api/core";
import { useGame, type Game } from "../../api/game";
import type { LivePlayer } from "../../api/types";
import { useRoute } from "../../api/views";
import { listed, revisionName } from "../../parts/format";
import { Badge } from "../../parts/layout";

const MOST_REVISIONS = 20;
const MOST_NAMES = 2;

/** The revisions that some of these players' rounds have yet to begin with. */
export function useAwaited(players: LivePlayer[]): Revision[] {
  const behind = useGame().revision - Math.min(...players.map(({ revision }) => revision));
  const limit = Math.min(Math.max(behind, 1), MOST_REVISIONS);
  const answer = useRoute<{ revisions: Revision[] }>("revisions", { limit }, ["values"], 200);
  return answer.data?.revisions ?? [];
}

/** The live parameters that a game has taken from revisions whose other changes must wait. */
function takenAtOnce(game: Game, player: LivePlayer, awaited: Revision[]): string[] {
  const changed = awaited
    .filter(({ revision }) => revision > player.revision && revision <= (player.pending ?? 0))
    .flatMap(({ changes }) => changes)
    .filter(({ difficulty }) => difficulty === null || difficulty === player.difficulty)
    .map(({ key }) => key.replace(/\[.*/, ""));
  return game.params
    .filter(({ name, live }) => live && changed.includes(name))
    .map(({ name }) => name);
}

export function Delivery({ player, awaited }: { player: LivePlayer; awaited: Revision[] }): VNode {
  const game = useGame();
  if (useServerAway()) return <Badge>unknown</Badge>;
  if (player.pending === null && player.revision >= game.revision)
    return <Badge tone="good">applied</Badge>;
  const taken = takenAtOnce(game, player, awaited);
  const title =
    (player.pending ?? 0) < game.revision
      ? `${revisionName(game.revision)} has not reached this game yet`
      : "Values that are not live start with this player’s next round";
  return (
    <span title={title}>
      {taken.length > 0 && (
        <>
          <Badge tone="good">
            {taken.length > MOST_NAMES ? `${taken.length} live values` : listed(taken)} applied
          </Badge>{" "}
        </>
      )}
      <Badge tone="warn">{taken.length > 0 ? "the rest pending" : "pending"}</Badge>
    </span>
  );
}
