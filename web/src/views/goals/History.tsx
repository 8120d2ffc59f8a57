/** One player or level, round by round: the estimate, the values, and each decision. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Audience } from "../../api/types";
import { useRoute } from "../../api/views";
import { link } from "../../browser/address";
import { EstimatePlot } from "../../charts/EstimatePlot";
import { count, dateTime, measure, NOTHING, plural } from "../../parts/format";
import { Card, Loaded } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";
import { estimateOf, measureOf, memberName, NEWS, type Decision, type Goal } from "./api";

const ROUNDS_SHOWN = 200;

/** Oldest first. The count starts again when the tuner does, and what came before is left out. */
function sinceStart(decisions: Decision[]): Decision[] {
  const first = decisions.findIndex(({ number }) => number === 1);
  return decisions.slice(0, first < 0 ? undefined : first + 1).reverse();
}

function Plots({ goal, decisions }: { goal: Goal; decisions: Decision[] }): VNode {
  const plots = useMemo(() => {
    const rounds = sinceStart(decisions);
    const at = ({ number }: Decision): { x: number; title: string } => ({
      x: number,
      title: `Round ${number}`,
    });
    const estimates = rounds.map((each) => ({
      ...at(each),
      estimate: estimateOf(each),
      target: each.target,
    }));
    const levers = Object.keys(decisions[0]?.ran ?? {}).map((name) => ({
      scale: { ...measure(`metric.${name}`), axis: name },
      points: rounds.map((each) => ({
        ...at(each),
        estimate: { n: each.number, mean: Number(each.ran[name]), low: null, high: null },
      })),
    }));
    return [{ scale: measureOf(goal), points: estimates }, ...levers];
  }, [decisions]);
  return (
    <div class="plots">
      {plots.map(({ scale, points }) => (
        <EstimatePlot
          key={scale.axis}
          points={points}
          measure={scale}
          xAxis="Rounds played"
          kind="band"
          wholeX
        />
      ))}
    </div>
  );
}

function ended({ session, round, ended: time }: Decision): VNode | string {
  return session && time ? (
    <a href={link(`/sessions/${session}`, { round })}>{dateTime(time)}</a>
  ) : (
    NOTHING
  );
}

export function History(props: {
  goal: Goal;
  audience: Audience;
  difficulty: string;
  member: string;
}): VNode {
  const { goal, audience, difficulty, member } = props;
  const query = { goal: goal.name, audience, difficulty, member, limit: ROUNDS_SHOWN };
  const answer = useRoute<{ decisions: Decision[] }>("goals/decisions", query, NEWS);
  const rounds = sinceStart(answer.data?.decisions ?? []);
  const mean = rounds.reduce((sum, { observed }) => sum + Number(observed), 0) / rounds.length;
  return (
    <Card
      title="Round by round"
      about={
        <>
          <Name text={memberName(goal, member)} />
          {rounds.length > 0 &&
            ` averaged ${measureOf(goal).show(mean)} over ${plural(rounds.length, "round")}`}
          . The band is the estimate’s 90% interval at each round’s values, and the dashed line is
          the target.
        </>
      }
    >
      <Loaded answer={answer}>
        {({ decisions }) => (
          <>
            <Plots goal={goal} decisions={decisions} />
            <div class="capped">
              <Table
                rows={decisions}
                rowKey={(row) => row.id}
                columns={[
                  { title: "Round", numeric: true, cell: (row) => count(row.number) },
                  { title: "Ended", cell: ended },
                  { title: "Decision", cell: (row) => <span class="prose">{row.reason}</span> },
                ]}
              />
            </div>
          </>
        )}
      </Loaded>
    </Card>
  );
}
