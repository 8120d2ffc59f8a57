/** How a session is shown in a list: its status, and a link by its player's name. */
import type { VNode } from "preact";
import type { SessionStatus } from "../../api/types";
import { link } from "../../browser/address";
import { Name } from "../../parts/Table";
import { Badge, type Tone } from "../../parts/layout";

/** "Lost" would read as a defeat, so a session that went silent is called cut off. */
export const STATUSES: Record<SessionStatus, [string, Tone]> = {
  live: ["Playing", "accent"],
  ended: ["Ended", "plain"],
  crashed: ["Crashed", "bad"],
  lost: ["Cut off", "warn"],
};

export function StatusBadge({ status }: { status: SessionStatus }): VNode {
  const [name, tone] = STATUSES[status];
  return <Badge tone={tone}>{name}</Badge>;
}

export function SessionLink({ session, player }: { session: string; player: string }): VNode {
  return (
    <a href={link(`/sessions/${session}`)}>
      <Name text={player} />
    </a>
  );
}
