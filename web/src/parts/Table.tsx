import type { ComponentChildren, VNode } from "preact";
import { count } from "./format";

export interface Column<Row> {
  title: string;
  /** Numbers line up on the right. */
  numeric?: boolean;
  cell(row: Row): ComponentChildren;
}

export function Table<Row>(props: {
  rows: Row[];
  columns: Column<Row>[];
  rowKey?: (row: Row) => string | number;
  selected?: (row: Row) => boolean;
}): VNode {
  const align = (column: Column<Row>): string | undefined =>
    column.numeric ? "numeric" : undefined;
  return (
    <div class="scroll">
      <table class="table">
        <thead>
          <tr>
            {props.columns.map((column, index) => (
              <th key={index} scope="col" class={align(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, at) => (
            <tr
              key={props.rowKey?.(row) ?? at}
              class={props.selected?.(row) ? "selected" : undefined}
            >
              {props.columns.map((column, index) => (
                <td key={index} class={align(column)}>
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

/** A count of things that should not happen, which stands out unless it is 0. */
export function Trouble(props: { count: number }): VNode {
  return <span class={props.count ? "trouble" : "quiet"}>{count(props.count)}</span>;
}
