import type { VNode } from "preact";
import type { Param } from "../../api/core";
import type { Response as Points } from "../../api/types";
import { useView } from "../../api/views";
import { link, setQuery, useAddress } from "../../app/address";
import { useGame } from "../../app/game";
import { EstimatePlot } from "../../charts/EstimatePlot";
import { drawable } from "../../charts/Plot";
import { plainChoices, Select } from "../../parts/controls";
import { amount, count, exact, measure } from "../../parts/format";
import { Interval } from "../../parts/Interval";
import { Card, Loaded, Notice } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";
import { NoParams } from "../tune/NoParams";
import { axisIndexes, cellKey } from "../tune/params";
import { NoRounds, OutcomePicker, type PartProps } from "./shared";

function valueText({ value, from, to }: Points["points"][number]): string {
  return from === to ? exact(value) : `${amount(drawable(from))} to ${amount(drawable(to))}`;
}

function Against(props: { answer: Points; name: string; outcome: string }): VNode {
  const { name } = props;
  const shown = measure(props.outcome);
  const points = props.answer.points.filter(({ estimate }) => estimate.n > 0);
  if (points.length === 0) return <NoRounds outcome={props.outcome} />;
  const numeric = points.every(({ value }) => drawable(value) !== null);
  return (
    <>
      {points.length === 1 && (
        <Notice tone="plain">
          All of these rounds had the same {name}. <a href={link("/tune")}>Try another value</a> to
          see what it does.
        </Notice>
      )}
      <EstimatePlot
        kind="whiskers"
        xAxis={`${name} when the round began`}
        measure={shown}
        names={numeric ? undefined : points.map(valueText)}
        points={points.map((point, index) => ({
          x: numeric ? Number(point.value) : index,
          title: `${name} ${valueText(point)}`,
          estimate: point.estimate,
        }))}
      />
      <Table
        rows={points}
        columns={[
          { title: name, cell: (point) => <Name text={valueText(point)} /> },
          { title: "Rounds", numeric: true, cell: ({ estimate }) => count(estimate.n) },
          {
            title: shown.name,
            cell: ({ estimate }) => <Interval estimate={estimate} measure={shown} />,
          },
        ]}
      />
    </>
  );
}

function ParamResponse(props: PartProps & { param: Param; params: Param[] }): VNode {
  const { param, filter, outcome } = props;
  const { query } = useAddress();
  const axes = param.axes ?? [];
  const indexes = axes.map((axis, at) => query[`at${at}`] ?? String(axis.from));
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
          choices={plainChoices(axisIndexes(axis).map(String))}
          onChange={(index) => setQuery({ [`at${at}`]: index })}
        />
      ))}
    </>
  );
  return (
    <Card
      title="Outcome against a parameter"
      about="Whiskers are 95% intervals. Difficulties differ in more than one value, so filter to one."
      actions={pickers}
    >
      <Loaded answer={answer}>
        {(data) => <Against answer={data} name={key} outcome={outcome} />}
      </Loaded>
    </Card>
  );
}

export function Response(props: PartProps): VNode {
  const { params } = useGame();
  const asked = useAddress().query.param;
  const param = params.find(({ name }) => name === asked) ?? params[0];
  return param ? <ParamResponse {...props} param={param} params={params} /> : <NoParams />;
}
