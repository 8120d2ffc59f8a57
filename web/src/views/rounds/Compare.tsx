/** Sets the rounds of one revision against those of another. */
import type { VNode } from "preact";
import type { Comparison, RanWith, Seen } from "../../api/findings";
import { useGame } from "../../api/game";
import { useView } from "../../api/views";
import { link, setQuery, useAddress, wholeNumber } from "../../browser/address";
import { Select, type Choice } from "../../parts/controls";
import { revisionChoices } from "../../parts/filters";
import { count, exact, listed, measure, plural, reported, revisionName } from "../../parts/format";
import { Interval } from "../../parts/Interval";
import { Badge, Card, EmptyCard, Loaded, Notice } from "../../parts/layout";
import { countColumn, Name, nameColumn, Table, type Column } from "../../parts/Table";
import { Between } from "../tune/Changes";
import { FirstOf, type PartProps } from "./shared";
import { Caveats, inWords, signed, toneOf, VerdictBadge } from "./verdicts";

interface Props {
  comparison: Comparison;
  names: [string, string];
}

function SideBySide({ comparison, names }: Props): VNode {
  const { lead, differences } = comparison;
  const [headline, detail] = inWords(comparison, names);
  const side = (end: "from" | "to", name: string): Column<string> => ({
    title: `${name}, ${plural(differences[lead]![end].n, "round")} compared`,
    numeric: true,
    cell: (outcome) => measure(outcome).show(differences[outcome]![end].mean),
  });
  return (
    <>
      <Notice tone={toneOf(differences[lead]!.verdict)}>
        <h3>{headline}</h3>
        {detail}
        <Caveats difference={differences[lead]!} outcome={lead} ranWith={comparison.ran_with} />
      </Notice>
      <Table
        rows={Object.keys(differences)}
        columns={[
          { title: "Outcome", cell: (outcome) => <Name text={measure(outcome).name} /> },
          side("from", names[0]),
          side("to", names[1]),
          {
            title: "Change",
            numeric: true,
            cell: (outcome) => signed(outcome, differences[outcome]!.change),
          },
          {
            title: "Likely between",
            cell: (outcome) => {
              const { low, high } = differences[outcome]!;
              return low !== null && `${signed(outcome, low)} and ${signed(outcome, high)}`;
            },
          },
          {
            title: "Verdict",
            cell: (outcome) => <VerdictBadge verdict={differences[outcome]!.verdict} />,
          },
        ]}
      />
    </>
  );
}

function Values({ seen }: { seen: Seen | null }): VNode {
  if (!seen) return <span class="quiet">Not declared</span>;
  const ends = [...new Set([seen.low, seen.high])].flatMap((end) =>
    end === null ? [] : reported(end),
  );
  return (
    <>
      <Name text={[ends.join(" to "), ...seen.others.map(exact)].filter(Boolean).join(", ")} />{" "}
      {seen.tuned > 0 && <Badge tone="warn">The tuner chose it</Badge>}
    </>
  );
}

function WhatRan({ ranWith, names }: { ranWith: RanWith; names: Props["names"] }): VNode {
  const { values, total } = ranWith;
  const code = [ranWith.builds && "build", ranWith.advice && "advice"].filter(
    (each) => each !== false,
  );
  return (
    <>
      {values.length === 0 ? (
        <p class="padded">No value differs at a difficulty that both sides played.</p>
      ) : (
        <Table<RanWith["values"][number]>
          rows={values}
          columns={[
            nameColumn("Value", ({ key }) => key),
            nameColumn("Difficulty", ({ difficulty }) => difficulty),
            { title: names[0], cell: ({ a }) => <Values seen={a} /> },
            { title: names[1], cell: ({ b }) => <Values seen={b} /> },
          ]}
        />
      )}
      <FirstOf shown={values.length} total={total} nouns="values" />
      {ranWith.sampled && <p class="quiet padded">The ranges are from a sample of the rounds.</p>}
      {code.length > 0 && <p class="padded">They did not all have the same {listed(code)}.</p>}
    </>
  );
}

function WhoPlayed({ comparison, names }: Props): VNode {
  const { both, only_a, only_b, rows } = comparison.players;
  const shown = measure(comparison.lead);
  type Row = (typeof rows)[number];
  const side = (end: "a" | "b", name: string): Column<Row>[] => [
    countColumn(`Rounds, ${name}`, (row) => row[end].n),
    {
      title: `${shown.name}, ${name}`,
      sort: (row) => row[end].mean,
      cell: (row) => <Interval estimate={row[end]} measure={shown} />,
    },
  ];
  const [before, after] = [comparison.a, comparison.b].map(({ outcomes }) =>
    shown.show(outcomes[comparison.lead]?.mean ?? null),
  );
  return (
    <>
      <p class="padded">
        {plural(both, "player")} played both, {count(only_a)} only {names[0]} and {count(only_b)}{" "}
        only {names[1]}.{" "}
        {both + Math.min(only_a, only_b) > 0 &&
          `Over all their rounds, whoever played what, the ${shown.name.toLowerCase()} went from ${before} to ${after}.`}
      </p>
      {rows.length > 0 && (
        <Table<Row>
          rows={rows}
          rowKey={({ player }) => player}
          columns={[
            nameColumn("Player", (row) => row.player),
            ...side("a", names[0]),
            ...side("b", names[1]),
            { title: "Compared", cell: ({ compared }) => (compared ? "Yes" : "No") },
          ]}
        />
      )}
      <FirstOf shown={rows.length} total={both + only_a + only_b} nouns="players" />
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
      <EmptyCard title="There is nothing to compare yet" command="gamespect set NAME=VALUE">
        Publish a change in <a href={link("/tune")}>Tune</a> or with this command, then play some
        more rounds.
      </EmptyCard>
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
  const names: Props["names"] = [revisionName(a), revisionName(b)];
  return (
    <>
      <Card
        title="Side by side"
        about="Each player is set against themselves, on the same level and difficulty. Lesser outcomes need stronger evidence, since one of many would move by chance."
        actions={pickers}
      >
        <Loaded answer={answer}>
          {(comparison) => <SideBySide comparison={comparison} names={names} />}
        </Loaded>
      </Card>
      {answer.data && !answer.error && (
        <>
          <Card title="What the rounds ran with" about="The values that differ, as rounds began.">
            <WhatRan ranWith={answer.data.ran_with} names={names} />
          </Card>
          <Card title="Who played">
            <WhoPlayed comparison={answer.data} names={names} />
          </Card>
        </>
      )}
      <Card
        title="What was published between them"
        about="A value that is not also listed above had no part in these rounds, or the tuner or a cohort overrode it."
      >
        <Between a={a} b={b} />
      </Card>
    </>
  );
}
