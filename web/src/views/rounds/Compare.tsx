import type { VNode } from "preact";
import type { Comparison, Difference } from "../../api/types";
import { useView } from "../../api/views";
import { link, setQuery, useAddress, wholeNumber } from "../../app/address";
import { useGame } from "../../app/game";
import { Select, type Choice } from "../../parts/controls";
import { outcomeChoices, revisionChoices } from "../../parts/filters";
import { count, measure, plural, revisionName } from "../../parts/format";
import { FEW_ROUNDS, Interval } from "../../parts/Interval";
import { Badge, Card, Empty, Loaded, Notice, type Tone } from "../../parts/layout";
import { Name, Table, type Column } from "../../parts/Table";
import { Between } from "../tune/Changes";
import type { PartProps } from "./shared";

const VERDICTS: Record<Difference["verdict"], [string, Tone]> = {
  higher: ["Higher", "accent"],
  lower: ["Lower", "accent"],
  unclear: ["Cannot tell", "plain"],
  too_few: ["Too few rounds", "warn"],
};

/** The answer to "did it help?", for someone who does not read intervals. */
function inWords(comparison: Comparison, outcome: string, [a, b]: string[]): [string, string] {
  const { name, show, showChange } = measure(outcome);
  const [before, after] = [comparison.a.outcomes[outcome], comparison.b.outcomes[outcome]];
  const { verdict, low, high, needed } = comparison.differences[outcome] ?? { verdict: "too_few" };
  if (verdict === "too_few" || !before || !after || low == null || high == null) {
    return [
      "There are too few rounds to tell.",
      `That takes at least ${FEW_ROUNDS} finished rounds on each side. So far there are ${count(before?.n ?? 0)} on ${a} and ${count(after?.n ?? 0)} on ${b}.`,
    ];
  }
  const move = `from ${show(before.mean)} to ${show(after.mean)}`;
  if (verdict === "unclear") {
    const reachable = needed && needed < 100_000;
    return [
      reachable ? "There are too few rounds to tell." : "No difference shows.",
      `${name} went ${move}, which chance alone could do. ` +
        (reachable
          ? `A change of this size takes about ${plural(needed, "round")} on each side to show.`
          : `Any real change is likely under ${showChange(Math.max(-low, high))}.`),
    ];
  }
  const [least, most] = [Math.abs(low), Math.abs(high)].sort((x, y) => x - y);
  return [
    `${name} ${verdict === "higher" ? "rose" : "fell"} ${move}.`,
    `That is more than chance would explain: the real change is likely between ${showChange(least!)} and ${showChange(most!)}.`,
  ];
}

function signed(outcome: string, change: number | null): string {
  return change === null
    ? ""
    : `${change < 0 ? "−" : "+"}${measure(outcome).showChange(Math.abs(change))}`;
}

function SideBySide(props: { comparison: Comparison; outcomes: string[]; names: string[] }): VNode {
  const { comparison, names } = props;
  const outcomes = props.outcomes.filter((outcome) => outcome in comparison.differences);
  // A game that has no winning or losing is judged by how long it is played.
  const decided = [comparison.a, comparison.b].some((side) => side.outcomes.win_rate?.n);
  const lead = decided ? "win_rate" : "seconds";
  const [headline, detail] = inWords(comparison, lead, names);
  const side = (summary: Comparison["a"], name: string | undefined): Column<string> => ({
    title: `${name}, ${plural(summary.rounds, "round")}`,
    cell: (outcome: string) => (
      <Interval estimate={summary.outcomes[outcome]} measure={measure(outcome)} />
    ),
  });
  const verdict = (outcome: string): VNode => {
    const [name, tone] = VERDICTS[comparison.differences[outcome]!.verdict];
    return <Badge tone={tone}>{name}</Badge>;
  };
  return (
    <>
      <Notice tone={VERDICTS[comparison.differences[lead]?.verdict ?? "too_few"][1]}>
        <h3>{headline}</h3>
        {detail}
      </Notice>
      <Table
        rows={outcomes}
        columns={[
          { title: "Outcome", cell: (outcome) => <Name text={measure(outcome).name} /> },
          side(comparison.a, names[0]),
          side(comparison.b, names[1]),
          {
            title: "Change",
            numeric: true,
            cell: (outcome) => signed(outcome, comparison.differences[outcome]!.change),
          },
          { title: "Verdict", cell: verdict },
        ]}
      />
    </>
  );
}

export function Compare({ facets, filter }: PartProps): VNode {
  const { query } = useAddress();
  const newest = useGame().revision;
  const b = wholeNumber(query.b) ?? newest;
  const played = facets.revisions.map(({ revision }) => revision);
  const a = wholeNumber(query.a) ?? played.find((revision) => revision < b) ?? 0;
  const answer = useView("compare", { ...filter, a, b }, ["round"]);
  if (newest === 0) {
    return (
      <section class="card">
        <Empty title="There is nothing to compare yet" command="gamespect set NAME=VALUE">
          Publish a change in <a href={link("/tune")}>Tune</a> or with this command, then play some
          more rounds.
        </Empty>
      </section>
    );
  }
  const unplayed = [...new Set([newest, b, a])].filter((revision) => !played.includes(revision));
  const choices = [
    ...unplayed.map((each): Choice => [String(each), revisionName(each)]),
    ...revisionChoices(facets),
  ];
  const pickers = (
    <>
      <Select
        label="From"
        value={String(a)}
        choices={choices}
        onChange={(to) => setQuery({ a: to, b })}
      />
      <Select
        label="To"
        value={String(b)}
        choices={choices}
        onChange={(to) => setQuery({ a, b: to })}
      />
    </>
  );
  const outcomes = outcomeChoices(facets).map(([outcome]) => outcome);
  return (
    <>
      <Card
        title="Side by side"
        about="Means with their 95% intervals. Who played each revision matters too: filter to compare like with like."
        actions={pickers}
      >
        <Loaded answer={answer}>
          {(comparison) => (
            <SideBySide
              comparison={comparison}
              outcomes={outcomes}
              names={[a, b].map(revisionName)}
            />
          )}
        </Loaded>
      </Card>
      <Card title="What changed between them">
        <Between a={a} b={b} />
      </Card>
    </>
  );
}
