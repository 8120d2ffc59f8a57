/** Every parameter, by category, with a column for each difficulty. */
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Param } from "../../api/core";
import type { Pointcut, Scalar } from "../../api/types";
import { useView } from "../../api/views";
import { link } from "../../browser/address";
import { Editing } from "../../parts/access";
import { Pager, usePaging } from "../../parts/controls";
import { exact, listed, plural } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Badge, Empty } from "../../parts/layout";
import { Overrides, useStronger, type Stronger } from "../../parts/Stronger";
import { Affects } from "./Affects";
import { Field, Slider } from "./fields";
import { Filters, useFound, useListings } from "./finding";
import { NoParams } from "./NoParams";
import { axisIndexes, cellKeys, isNumeric, isTable, rangeText, same } from "./params";
import { columnName, type Column, type Sheet } from "./sheet";
import { Source, Unread, useUnread } from "./Source";
import { isWide, sliderStops } from "./stops";

/** Only a page is drawn, so a key press costs the same however many parameters there are. */
const PAGE = 30;

interface CellProps {
  sheet: Sheet;
  param: Param;
  column: Column;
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
          Open the {param.axes!.length > 1 ? `${shape} table` : plural(keys.length, "row")}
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
  unread: boolean;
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
        <Source param={param} />
        {props.unread && <Unread />}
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
  const pointcuts = useView("pointcuts", {}, ["manifest"]).data?.rows ?? [];
  const stronger = useStronger();
  const unread = useUnread();
  const listings = useListings(game);
  const found = useFound(listings, sheet, unread);
  const paging = usePaging(PAGE);
  useEffect(() => void scrollTo(0, 0), [paging.offset]);
  if (game.params.length === 0) return <NoParams />;

  const offset = paging.offset < found.length ? paging.offset : 0;
  const groups = new Map<string, Param[]>();
  for (const { param, title } of found.slice(offset, offset + paging.limit))
    groups.set(title, [...(groups.get(title) ?? []), param]);
  return (
    <>
      <Filters listings={listings} anyUnread={unread.size > 0} />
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
                unread={unread.has(param.name)}
              />
            ))}
          </div>
        </section>
      ))}
      <Pager total={found.length} size={PAGE} offset={offset} />
      {groups.size === 0 && <Empty title="No parameter matches" />}
    </>
  );
}
