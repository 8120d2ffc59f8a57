/** The Patterns view: a pattern's states, and how play moved between them. */
import type { VNode } from "preact";
import type { Pattern } from "../../api/core";
import { useGame } from "../../api/game";
import type { Facets, PatternCensus } from "../../api/types";
import { useFacets, useView } from "../../api/views";
import { linkHere, setQuery, useAddress, wholeNumber } from "../../browser/address";
import { Select, Tabs } from "../../parts/controls";
import { revisionChoices, RoundFilters, useRoundFilter } from "../../parts/filters";
import {
  amount,
  count,
  duration,
  NOTHING,
  percent,
  plural,
  revisionName,
} from "../../parts/format";
import { Card, EmptyCard, Loaded, Notices, Screen } from "../../parts/layout";
import { Table, type Column } from "../../parts/Table";
import { moveKey, moveRows, stateRows, type MoveRow, type StateRow } from "./census";
import { Diagram } from "./Diagram";

const KINDS = ["hits", "session", "values"];

const EXAMPLE = `Pattern Guard for (Actor *a) {
    clock actor_update(a, float dt);
    state Patrol { on actor_sees(a, *) { goto Chase; } }
    state Chase { after 5 { goto Patrol; } }
}`;

interface Other {
  revision: number;
  census: PatternCensus;
}

/** A measure's column, followed by the same for another revision if there is one. */
function measures<Row>(
  columns: Record<string, [value: (row: Row) => number | null, show: (value: number) => string]>,
  twin: (row: Row) => Row | undefined,
  other?: Other,
): Column<Row>[] {
  return Object.entries(columns).flatMap(([title, [value, show]]): Column<Row>[] => {
    const text = (number: number | null): string => (number === null ? NOTHING : show(number));
    const own = { title, numeric: true, sort: value, cell: (row: Row) => text(value(row)) };
    if (!other) return [own];
    const theirs = (row: Row): number | null => {
      const found = twin(row);
      return found ? value(found) : null;
    };
    const cell = (row: Row): VNode => <span class="quiet">{text(theirs(row))}</span>;
    return [
      own,
      { title: `in ${revisionName(other.revision)}`, numeric: true, sort: theirs, cell },
    ];
  });
}

function Tables(props: { pattern: Pattern; census: PatternCensus; other?: Other }): VNode {
  const { pattern, census, other } = props;
  const otherStates = other && stateRows(pattern, other.census);
  const otherMoves = other && moveRows(pattern, other.census);
  return (
    <>
      <Card
        title="States"
        about="Times are on the pattern's own clock, over stays that have ended."
      >
        <Table
          rows={stateRows(pattern, census)}
          rowKey={(row) => row.name}
          columns={[
            { title: "State", sort: (row) => row.name, cell: (row) => row.name },
            { title: "Now", sort: (row) => row.now, numeric: true, cell: (row) => amount(row.now) },
            ...measures<StateRow>(
              {
                Stays: [(row) => row.stays, count],
                "Mean stay": [(row) => row.meanSeconds, duration],
                "Share of time": [(row) => row.share, percent],
              },
              (row) => otherStates?.find(({ name }) => name === row.name),
              other,
            ),
          ]}
        />
      </Card>
      <Card title="Transitions" about="A rate is for each minute spent in the state that is left.">
        <Table
          rows={moveRows(pattern, census).sort((a, b) => b.count - a.count)}
          rowKey={moveKey}
          columns={[
            { title: "From", sort: (row) => row.from, cell: (row) => row.from },
            { title: "To", sort: (row) => row.to, cell: (row) => row.to },
            { title: "Cause", cell: (row) => <code>{row.causes.join("; ")}</code> },
            ...measures<MoveRow>(
              { Times: [(row) => row.count, count], "A minute": [(row) => row.rate, amount] },
              (row) => otherMoves?.find((move) => moveKey(move) === moveKey(row)),
              other,
            ),
          ]}
        />
      </Card>
    </>
  );
}

function Compared(props: { pattern: Pattern; census: PatternCensus; revision: number }): VNode {
  const { pattern, revision } = props;
  const query = { ...useRoundFilter(), revision, pattern: pattern.name };
  const { data } = useView("pattern", query, KINDS, 2000);
  return <Tables {...props} other={data && { revision, census: data }} />;
}

function summary({ started, coverage, states }: PatternCensus): string {
  const sample = ` The numbers are from an even sample of ${percent(coverage)} of them.`;
  const unknown =
    " Live counts need every transition, and a running game has had some muted, sampled, dropped or pruned, or has too many.";
  return (
    `${plural(started, "instance")} started.` +
    (coverage < 1 ? sample : "") +
    (states.some(({ now }) => now === null) ? unknown : "")
  );
}

function Behaviour({ pattern, facets }: { pattern: Pattern; facets: Facets }): VNode {
  const versus = wholeNumber(useAddress().query.versus);
  const answer = useView("pattern", { ...useRoundFilter(), pattern: pattern.name }, KINDS, 500);
  const picker = (
    <Select
      label="Compare with"
      none="Nothing"
      value={versus?.toString()}
      choices={revisionChoices(facets)}
      onChange={(value) => setQuery({ versus: value })}
    />
  );
  return (
    <Loaded answer={answer}>
      {(census) => (
        <>
          <Notices {...census} />
          <Card title={pattern.name} about={summary(census)} actions={picker}>
            <Diagram
              name={pattern.name}
              states={stateRows(pattern, census)}
              moves={moveRows(pattern, census)}
            />
          </Card>
          {versus === undefined ? (
            <Tables pattern={pattern} census={census} />
          ) : (
            <Compared pattern={pattern} census={census} revision={versus} />
          )}
        </>
      )}
    </Loaded>
  );
}

function Chooser({ patterns }: { patterns: Pattern[] }): VNode {
  const { query } = useAddress();
  const pattern = patterns.find(({ name }) => name === query.pattern) ?? patterns[0]!;
  const tabs = patterns.map(({ name }) => ({
    name,
    href: linkHere({ pattern: name }),
    current: name === pattern.name,
  }));
  return (
    <Loaded answer={useFacets()}>
      {(facets) => (
        <>
          <Tabs tabs={tabs} />
          <RoundFilters facets={facets} />
          <Behaviour key={pattern.name} pattern={pattern} facets={facets} />
        </>
      )}
    </Loaded>
  );
}

export function PatternsView(): VNode {
  const patterns = useGame().patterns.filter(({ states }) => states.length > 0);
  return (
    <Screen title="Patterns" about="What the game's characters are doing, and what changes it.">
      {patterns.length > 0 ? (
        <Chooser patterns={patterns} />
      ) : (
        <EmptyCard title="This game has no pattern with states" command={EXAMPLE}>
          A pattern like this, in an aspect file, is drawn here as the game plays.
        </EmptyCard>
      )}
    </Screen>
  );
}
