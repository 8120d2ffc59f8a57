/** How each player or level stands against a goal, and one of them round by round. */
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Audience } from "../../api/types";
import { useRoute } from "../../api/views";
import { linkHere, useAddress } from "../../browser/address";
import { Pager, Search, usePaging } from "../../parts/controls";
import { listed, NOTHING } from "../../parts/format";
import { Interval } from "../../parts/Interval";
import { Badge, Card, Loaded, type Tone } from "../../parts/layout";
import { countColumn, Name, Table } from "../../parts/Table";
import { estimateOf, measureOf, memberName, NEWS, targetOf } from "./api";
import type { Goal, Levers, Member, Members, Status } from "./api";
import { History } from "./History";

const STATUSES: Record<Status, [string, Tone]> = {
  adjusting: ["Adjusting", "plain"],
  on_target: ["On target", "good"],
  unreachable: ["Out of reach", "bad"],
};

export const NOUNS = { player: "Player", label: "Level", everyone: "Who" };

const PAGE_SIZE = 10;

interface Props {
  goal: Goal;
  audience: Audience;
  difficulty: string;
}

function leversText(levers: Levers): string {
  return (
    listed(Object.entries(levers).map(([name, value]) => `${name}\u00a0=\u00a0${value}`)) || NOTHING
  );
}

function leversCell(levers: Levers): VNode {
  return <span class="prose">{leversText(levers)}</span>;
}

/** Nothing is "adjusting" under a goal that moves nothing. */
function statusOf(goal: Goal, difficulty: string, { now }: Member): VNode {
  const [name, tone] = STATUSES[now.status];
  const moving = goal.moves.length > 0 && (goal.mode === "on" || now.status === "unreachable");
  if (moving || now.status === "on_target") return <Badge tone={tone}>{name}</Badge>;
  const target = targetOf(goal, difficulty);
  const misses = target < now.low || target > now.high;
  return misses ? <Badge tone="warn">Off target</Badge> : <Badge>Too early to tell</Badge>;
}

function typicalText({ per }: Goal, { typical }: Members, sorted: boolean): string {
  if (!typical || Object.keys(typical.newcomer).length === 0)
    return sorted ? "" : "The latest to play are first.";
  const start = `A new ${NOUNS[per].toLowerCase()} starts at ${leversText(typical.newcomer)}.`;
  if (!typical.practised) return start;
  return `${start} After 30 rounds, a typical one needs ${leversText(typical.practised)}.`;
}

export function Progress({ goal, audience, difficulty }: Props): VNode {
  const { search, member: asked } = useAddress().query;
  const query = { goal: goal.name, audience, difficulty, search, ...usePaging(PAGE_SIZE) };
  const answer = useRoute<Members>("goals/members", query, NEWS);
  const members = answer.data?.members ?? [];
  // While people play, the list keeps changing its order, and the plot must not follow that.
  const first = useMemo(() => members[0]?.member, [answer.stale, members.length > 0]);
  const member = asked ?? first;
  // On a phone the chosen one's rounds are screens below the list.
  const below = useRef<HTMLDivElement>(null);
  const reveal = (): void => below.current?.scrollIntoView({ block: "nearest" });
  const noun = NOUNS[goal.per];
  const searchBox = goal.per !== "everyone" && (
    <Search name="search" label={`Find a ${noun.toLowerCase()}`} />
  );
  return (
    <>
      <Card
        title={goal.per === "everyone" ? "Everyone" : `${noun}s`}
        about={
          goal.per !== "everyone" &&
          answer.data &&
          typicalText(goal, answer.data, Boolean(query.sort))
        }
        actions={searchBox}
      >
        <Loaded answer={answer}>
          {({ total }) => (
            <>
              <Table<Member>
                rows={members}
                rowKey={(row) => row.member}
                selected={(row) => row.member === member}
                columns={[
                  {
                    title: noun,
                    sort: "member",
                    cell: (row) => (
                      <a href={linkHere({ member: row.member })} onClick={reveal}>
                        <Name text={memberName(goal, row.member)} />
                      </a>
                    ),
                  },
                  countColumn("Rounds", (row) => row.number, "number"),
                  {
                    title: "Estimate",
                    sort: "estimate",
                    cell: (row) => (
                      <Interval
                        estimate={estimateOf({ ...row, ...row.now })}
                        measure={measureOf(goal)}
                      />
                    ),
                  },
                  {
                    title: "Status",
                    sort: "status",
                    cell: (row) => statusOf(goal, difficulty, row),
                  },
                  { title: "Next round", cell: (row) => leversCell(row.now.next) },
                  ...(goal.mode === "suggest"
                    ? [
                        {
                          title: "Suggested",
                          cell: (row: Member) => leversCell(row.now.suggested ?? {}),
                        },
                      ]
                    : []),
                ]}
              />
              {total === 0 && <p class="padded quiet">No name holds that text.</p>}
              <Pager total={total} size={PAGE_SIZE} />
            </>
          )}
        </Loaded>
      </Card>
      {member !== undefined && (
        <div ref={below}>
          <History goal={goal} audience={audience} difficulty={difficulty} member={member} />
        </div>
      )}
    </>
  );
}
