/** Every parameter, by category, with a column for each difficulty. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Param } from "../../api/core";
import type { Game } from "../../api/game";
import type { Pointcut, Scalar } from "../../api/types";
import { useView } from "../../api/views";
import { link, useAddress } from "../../browser/address";
import { Editing } from "../../parts/access";
import { Filter, plainChoices, Search } from "../../parts/controls";
import { exact, listed, plural } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Badge, Empty } from "../../parts/layout";
import { Overrides, useStronger, type Stronger } from "../../parts/Stronger";
import { Affects } from "./Affects";
import { Field, Slider } from "./fields";
import { NoParams } from "./NoParams";
import { axisIndexes, cellKeys, isNumeric, isTable, rangeText, same } from "./params";
import { columnName, type Column, type Sheet } from "./sheet";
import { isWide, sliderStops } from "./stops";

interface CellProps {
  sheet: Sheet;
  param: Param;
  column: Column;
}

function categoriesOf(game: Game, param: Param): string[] {
  const categories = game.aspects.find(({ name }) => name === param.aspect)?.categories;
  return categories?.length ? categories : [param.aspect || "Other"];
}

/** Where a cell's value comes from, and the way back from there. */
function Origin({ sheet, param: { name }, column }: CellProps): VNode {
  const edit = sheet.edit(column, name);
  const usual = sheet.fileValue(column, name);
  const button = (text: string, action: string, icon: boolean, onClick: () => void): VNode => (
    <button
      class="bare"
      title={action}
      aria-label={`${action}: ${name}, ${columnName(column)}`}
      onClick={onClick}
    >
      {icon && <Icon name="undo" />} <span>{text}</span>
    </button>
  );
  if (edit) {
    const was = sheet.published(column, name);
    const held = edit.value !== null && same(edit.value, was);
    const text = held ? "Was inherited" : `Was ${exact(was)}`;
    return button(text, "Undo this edit", true, () => sheet.drop([edit]));
  }
  if (sheet.override(column, name) !== undefined) {
    const text = usual === undefined ? "Inherit again" : `Default ${exact(usual)}`;
    return button(text, "Reset", true, () => sheet.set(column, [[name, null]]));
  }
  if (usual !== undefined) return <>{column === null ? "Default" : `Default for ${column}`}</>;
  const hold = (): void => sheet.set(column, [[name, sheet.value(column, name)]]);
  return <>Inherited · {button("Hold", "Hold at this value", false, hold)}</>;
}

function ValueCell(props: CellProps): VNode {
  const { sheet, param, column } = props;
  const stops = useMemo(() => (isNumeric(param) ? sliderStops(param) : []), [param]);
  const field = {
    label: `${param.name}, ${columnName(column)}`,
    value: sheet.value(column, param.name),
    onChange: (value: Scalar) => sheet.set(column, [[param.name, value]]),
  };
  // Chromium ends a drag when a child of the fieldset is replaced, so these two stay.
  return (
    <Editing>
      <div class="control">
        {stops.length > 1 && <Slider {...field} stops={stops} />}
        <Field {...field} param={param} />
      </div>
      <div class="origin">
        <Origin {...props} />
      </div>
    </Editing>
  );
}

function TableCell({ sheet, param, column }: CellProps): VNode {
  const keys = cellKeys(param);
  const own = keys.filter((key) =>
    column === null ? sheet.override(null, key) !== undefined : !sheet.follows(column, key),
  );
  const shape = param.axes!.map((axis) => axisIndexes(axis).length).join(" × ");
  return (
    <>
      <div class="control">
        <a href={link("/tune/matrix", { param: param.name, difficulty: column })}>
          Open the {shape} table
        </a>
      </div>
      <span class="origin">
        {own.length
          ? `${plural(own.length, "cell")} set`
          : column === null
            ? "Default"
            : "Inherited"}
      </span>
    </>
  );
}

function ParamRow(props: {
  sheet: Sheet;
  param: Param;
  pointcuts: Pointcut[];
  stronger: Stronger[];
}): VNode {
  const { sheet, param } = props;
  const keys = cellKeys(param);
  const edited = (column: Column): boolean => keys.some((key) => sheet.edit(column, key));
  const hiding = sheet.game.difficulties
    .map(({ name }) => name)
    .filter((name) => keys.some((key) => sheet.edit(null, key) && !sheet.follows(name, key)));
  const facts = [
    isTable(param)
      ? `By ${listed(param.axes!.map(({ name }) => name))}`
      : `Default ${exact(param.default)}`,
    rangeText(param) &&
      `${rangeText(param)}${isWide(param) && !isTable(param) ? ", log scale" : ""}`,
  ];
  const Cell = isTable(param) ? TableCell : ValueCell;
  return (
    <div class="param" role="group" aria-label={param.name}>
      <div class="about">
        <h3>
          {param.name}{" "}
          {param.live && (
            <span title="Takes effect at once, in the middle of a round">
              <Badge tone="accent">live</Badge>
            </span>
          )}
        </h3>
        {param.description && <p>{param.description}</p>}
        <p class="facts">
          {facts.map((fact) => fact && <span key={fact}>{fact}</span>)}
          <Affects param={param} pointcuts={props.pointcuts} />
        </p>
        <Overrides entries={props.stronger.filter((entry) => entry.param === param.name)} />
        {hiding.length > 0 && (
          <p class="trouble" role="status">
            This edit will not reach {listed(hiding)}, which{" "}
            {hiding.length > 1 ? "set their" : "sets its"} own value.
          </p>
        )}
      </div>
      {sheet.columns.map((column) => {
        const follows = keys.every((key) => sheet.follows(column, key));
        return (
          <div key={column} class={`cell ${edited(column) ? "edited" : follows ? "follows" : ""}`}>
            <span class="column-name">{columnName(column)}</span>
            <Cell sheet={sheet} param={param} column={column} />
          </div>
        );
      })}
    </div>
  );
}

export function Parameters({ sheet }: { sheet: Sheet }): VNode {
  const { game } = sheet;
  const { category, find = "" } = useAddress().query;
  const pointcuts = useView("pointcuts", {}, ["manifest"]).data?.rows ?? [];
  const stronger = useStronger();
  if (game.params.length === 0) return <NoParams />;

  const groups = new Map<string, Param[]>();
  for (const param of game.params) {
    const categories = categoriesOf(game, param);
    const found = `${param.name} ${param.description ?? ""}`
      .toLowerCase()
      .includes(find.toLowerCase());
    if (!found || (category !== undefined && !categories.includes(category))) continue;
    const title = categories.join(" · ");
    groups.set(title, [...(groups.get(title) ?? []), param]);
  }
  const all = new Set(game.params.flatMap((param) => categoriesOf(game, param)));
  return (
    <>
      <div class="filters">
        <Search name="find" label="Find a parameter" />
        <Filter name="category" label="Category" choices={plainChoices([...all])} />
      </div>
      {[...groups].map(([title, params]) => (
        <section key={title} class="card scroll" aria-label={title}>
          <div class="params" style={{ "--columns": sheet.columns.length }}>
            <header class="param">
              <h2 class="about">{title}</h2>
              {sheet.columns.map((column) => (
                <span key={column} class="cell">
                  {columnName(column)}
                </span>
              ))}
            </header>
            {params.map((param) => (
              <ParamRow
                key={param.name}
                sheet={sheet}
                param={param}
                pointcuts={pointcuts}
                stronger={stronger}
              />
            ))}
          </div>
        </section>
      ))}
      {groups.size === 0 && <Empty title="No parameter matches" />}
    </>
  );
}
