/** Shows how an outcome changes with the value of one parameter. */
import type { VNode } from "preact";
import type { Param } from "../../api/core";
import type { Response as Points } from "../../api/findings";
import { useGame } from "../../api/game";
import { useView } from "../../api/views";
import { link, setQuery, useAddress } from "../../browser/address";
import { EstimatePlot } from "../../charts/EstimatePlot";
import { drawable } from "../../charts/Plot";
import { plainChoices, Segments, Select } from "../../parts/controls";
import { amount, exact, measure, plural } from "../../parts/format";
import { Interval } from "../../parts/Interval";
import { Card, Loaded, Notice } from "../../parts/layout";
import { countColumn, nameColumn, Table, type Column } from "../../parts/Table";
import { NoParams } from "../tune/NoParams";
import { axisIndexes, cellKey } from "../tune/params";
import { FirstOf, NoRounds, OutcomePicker, SplitLink, type PartProps } from "./shared";
import { signed, VerdictBadge } from "./verdicts";

type Point = Points["points"][number];

function valueText({ value, from, to }: Point): string {
  return from === to ? exact(value) : `${amount(drawable(from))} to ${amount(drawable(to))}`;
}

interface Props {
  answer: Points;
  name: string;
  outcome: string;
}

/** A round step of about a quarter of the values played, or less, to quote a slope for. */
function stepOf(points: Point[]): number {
  const numbers = points.flatMap(({ from, to }) =>
    [drawable(from) ?? [], drawable(to) ?? []].flat(),
  );
  const step = 10 ** Math.floor(Math.log10((Math.max(...numbers) - Math.min(...numbers)) / 2));
  return numbers.every(Number.isInteger) ? Math.max(1, step) : step;
}

function slopeInWords({ answer, name, outcome }: Props): [string, string] {
  const { verdict, change, low, high, rounds, players } = answer.slope;
  if (verdict === "not_comparable") {
    return [
      "Not comparable.",
      `No player has played one level and difficulty with two values of ${name}, so the means below may only show who played what.`,
    ];
  }
  if (change === null || low === null || high === null) {
    return [
      "There are too few rounds to tell.",
      `Only ${plural(rounds, "round")} set a player against themselves with another ${name}.`,
    ];
  }
  const step = stepOf(answer.points);
  const [by, least, most] = [change, low, high].map((each) => signed(outcome, each * step));
  const shown = measure(outcome).name;
  return [
    verdict === "unclear"
      ? `Cannot tell what ${name} does.`
      : `${shown} ${verdict === "higher" ? "rises" : "falls"} as ${name} grows.`,
    `For the same player, level and difficulty, each ${amount(step)} more comes with ${by} (likely ${least} to ${most}). That is from ${plural(rounds, "round")} by ${plural(players, "player")}.`,
  ];
}

function Slope(props: Props): VNode {
  const [headline, detail] = slopeInWords(props);
  const { slope, tuned } = props.answer;
  return (
    <Notice tone={["higher", "lower"].includes(slope.verdict) ? "accent" : "plain"}>
      <h3>{headline}</h3>
      {detail}
      {tuned > 0 && (
        <p>
          The tuner chose the value in {plural(tuned, "round")}, from how earlier ones went, which
          can bend the slope. <SplitLink>A split measures it cleanly.</SplitLink>
        </p>
      )}
    </Notice>
  );
}

function columnsOf({ answer, name, outcome }: Props): Column<Point>[] {
  const shown = measure(outcome);
  const columns: Column<Point>[] = [
    nameColumn(name, valueText, (point) => answer.points.indexOf(point)),
    countColumn("Rounds", ({ estimate }) => estimate.n),
    countColumn("Players", ({ players }) => players),
    {
      title: `${shown.name}, whoever played`,
      sort: ({ estimate }) => estimate.mean,
      cell: ({ estimate }) => <Interval estimate={estimate} measure={shown} />,
    },
  ];
  if (!answer.points.some(({ versus }) => versus)) return columns;
  const against = ({ versus }: Point): VNode =>
    versus ? (
      <>
        {signed(outcome, versus.change)} <VerdictBadge verdict={versus.verdict} />
      </>
    ) : (
      <span class="quiet">The others are set against this</span>
    );
  return [...columns, { title: "Like with like", cell: against }];
}

function Against(props: Props): VNode {
  const { name, answer } = props;
  const { points } = answer;
  const plain = useAddress().query.plot === "means";
  if (points.length === 0) return <NoRounds outcome={props.outcome} />;
  const numeric = points.every(({ value }) => drawable(value) !== null);
  const hasFit = numeric && points.every(({ fitted }) => fitted);
  const showsFit = hasFit && !plain;
  return (
    <>
      {points.length === 1 ? (
        <Notice tone="plain">
          All of these rounds had the same {name}. <a href={link("/tune")}>Try another value</a> to
          see what it does.
        </Notice>
      ) : (
        numeric && <Slope {...props} />
      )}
      {hasFit && (
        <div class="row padded">
          <Segments
            label="Plot"
            value={plain ? "means" : "slope"}
            choices={[
              ["slope", "Within each player"],
              ["means", "Whoever played"],
            ]}
            onChange={(plot) => setQuery({ plot: plot === "means" ? plot : null })}
          />
        </div>
      )}
      <EstimatePlot
        key={showsFit}
        kind={showsFit ? "band" : "whiskers"}
        xAxis={`${name} when the round began`}
        measure={measure(props.outcome)}
        names={numeric ? undefined : points.map(valueText)}
        points={points.map((point, index) => ({
          x: numeric ? Number(point.value) : index,
          title: `${name} ${valueText(point)}`,
          estimate: showsFit ? point.fitted! : point.estimate,
        }))}
      />
      <Table rows={points} columns={columnsOf(props)} />
      <FirstOf shown={points.length} total={answer.total} nouns="values" />
    </>
  );
}

function ParamResponse(props: PartProps & { param: Param; params: Param[] }): VNode {
  const { param, filter, outcome } = props;
  const { query } = useAddress();
  const axes = param.axes ?? [];
  const indexes = axes.map((axis, at) => query[`at${at}`] ?? axisIndexes(axis)[0]!);
  const key = cellKey(param, indexes);
  const answer = useView("response", { ...filter, outcome, param: key }, ["round"]);
  const pickers = (
    <>
      <OutcomePicker {...props} />
      <Select
        label="Parameter"
        value={param.name}
        choices={plainChoices(props.params.map(({ name }) => name))}
        onChange={(name) => setQuery({ param: name, at0: null, at1: null })}
      />
      {axes.map((axis, at) => (
        <Select
          key={at}
          label={axis.name}
          value={indexes[at]}
          choices={plainChoices(axisIndexes(axis))}
          onChange={(index) => setQuery({ [`at${at}`]: index })}
        />
      ))}
    </>
  );
  return (
    <Card
      title="Outcome against a parameter"
      about="What a value does is told from rounds of one player, level and difficulty. Intervals are 95%."
      actions={pickers}
    >
      <Loaded answer={answer}>
        {(data) => <Against answer={data} name={key} outcome={outcome} />}
      </Loaded>
    </Card>
  );
}

export function Response(props: PartProps): VNode {
  const { params, base } = useGame();
  const asked = useAddress().query.param;
  const param =
    params.find(({ name }) => name === asked) ??
    params.find(({ name }) => Object.hasOwn(base.overrides, name)) ??
    params[0];
  return param ? <ParamResponse {...props} param={param} params={params} /> : <NoParams />;
}
