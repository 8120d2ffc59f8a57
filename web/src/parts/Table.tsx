/** A table of rows, described by its columns, that a person can sort. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { setQuery, useAddress } from "../browser/address";
import { count } from "./format";
import { direction, nextOrder, sorted, type Order, type SortValue } from "./sorting";

export interface Column<Row> {
  title: string;
  /** Numbers line up on the right, and sort with the greatest first. */
  numeric?: boolean;
  /**
   * What the column sorts by. A table that has all its rows gives a function. One that is paged
   * gives the server's name for the column, which goes into the address for `usePaging`.
   */
  sort?: string | ((row: Row) => SortValue);
  cell(row: Row): ComponentChildren;
}

export function Table<Row>(props: {
  rows: Row[];
  columns: Column<Row>[];
  rowKey?: (row: Row) => string | number;
  selected?: (row: Row) => boolean;
}): VNode {
  const pagedOrder = useAddress().query.sort;
  const [ownOrder, setOwnOrder] = useState<Order>(undefined);
  const align = (column: Column<Row>): string | undefined =>
    column.numeric ? "numeric" : undefined;

  function heading(column: Column<Row>, index: number): VNode {
    const { title, sort, numeric = false } = column;
    const paged = typeof sort === "string";
    const [order, name] = paged ? [pagedOrder, sort] : [ownOrder, `${index} ${title}`];
    const next = nextOrder(order, name, numeric);
    const choose = (): void => (paged ? setQuery({ sort: next, offset: null }) : setOwnOrder(next));
    return (
      <th key={index} scope="col" class={align(column)} aria-sort={direction(order, name)}>
        {sort ? (
          <button type="button" aria-label={`Sort by ${title}`} onClick={choose}>
            {title}
          </button>
        ) : (
          title
        )}
      </th>
    );
  }

  const by = props.columns.find(({ title }, index) => direction(ownOrder, `${index} ${title}`));
  const rows =
    typeof by?.sort === "function" ? sorted(props.rows, by.sort, ownOrder![0] === "-") : props.rows;
  return (
    <div class="scroll">
      <table class="table">
        <thead>
          <tr>{props.columns.map(heading)}</tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr
              key={props.rowKey?.(row) ?? at}
              class={props.selected?.(row) ? "selected" : undefined}
            >
              {props.columns.map((column, index) => (
                <td key={index} class={align(column)} data-title={column.title}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Text that a player or a game chose: cut short if long, and unable to turn its neighbours round. */
export function Name({ text }: { text: string }): VNode {
  return (
    <bdi class="name" title={text}>
      {text}
    </bdi>
  );
}

type Sort<Row> = Column<Row>["sort"];

/** These three columns sort by what they show, unless they are given something else. */
export function nameColumn<Row>(
  title: string,
  of: (row: Row) => string,
  sort: Sort<Row> = of,
): Column<Row> {
  return { title, sort, cell: (row) => <Name text={of(row)} /> };
}

export function countColumn<Row>(
  title: string,
  of: (row: Row) => number,
  sort: Sort<Row> = of,
): Column<Row> {
  return { title, sort, numeric: true, cell: (row) => count(of(row)) };
}

/** A count of things that should not happen, which stands out unless it is 0. */
export const troubleColumn: typeof countColumn = (title, of, sort) => ({
  ...countColumn(title, of, sort),
  cell: (row) => <span class={of(row) ? "trouble" : "quiet"}>{count(of(row))}</span>,
});
