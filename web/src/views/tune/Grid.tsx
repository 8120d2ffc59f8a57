/** A table parameter as a heat-coloured grid that works like a small spreadsheet. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Param } from "../../api/core";
import { exact } from "../../parts/format";
import { Field } from "./fields";
import { axisHeadings, axisIndexes, cellKeys, isNumeric } from "./params";
import type { Column, Sheet } from "./sheet";
import { SourceLine } from "./Source";

/** One row, one column, or with neither the whole table. They count from 0. */
export interface Part {
  row?: number;
  column?: number;
}

/** A table of one axis is one column. */
export function gridWidth(param: Param): number {
  const across = param.axes![1];
  return across ? axisIndexes(across).length : 1;
}

export function inPart(param: Param, cell: number, { row, column }: Part): boolean {
  const width = gridWidth(param);
  return (
    (row ?? Math.floor(cell / width)) === Math.floor(cell / width) &&
    (column ?? cell % width) === cell % width
  );
}

const MOVES: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Left and right move the caret while a number is being edited, and otherwise the cell. */
function staysInField({ key, target }: KeyboardEvent): boolean {
  if (target instanceof HTMLSelectElement) return key === "Enter";
  if (!(target instanceof HTMLInputElement) || target.selectionStart === null) return false;
  if (key === "ArrowLeft") return target.selectionStart > 0;
  return key === "ArrowRight" && target.selectionEnd! < target.value.length;
}

/** One scale of colour serves every difficulty, so that Easy looks cooler than Hard. */
export function heatRange(sheet: Sheet, keys: string[]): [number, number] {
  const all = sheet.columns.flatMap((column) =>
    keys.map((key) => Number(sheet.value(column, key))),
  );
  return all
    .filter(Number.isFinite)
    .reduce<[number, number]>(
      ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
      [Infinity, -Infinity],
    );
}

export function Grid(props: {
  sheet: Sheet;
  param: Param;
  layer: Column;
  part: Part;
  onPart: (part: Part) => void;
  onPaste: (text: string, at: Required<Part>) => void;
}): VNode {
  const { sheet, param, layer, part } = props;
  const [down, across] = param.axes!;
  const [rows, width, keys] = [axisHeadings(down!), gridWidth(param), cellKeys(param)];
  const [cursor, setCursor] = useState({ row: 0, column: 0 });
  const [low, high] = heatRange(sheet, keys);

  function move(event: KeyboardEvent, row: number, column: number): void {
    const by = MOVES[event.key];
    if (!by || staysInField(event)) return;
    event.preventDefault();
    const body = (event.currentTarget as HTMLElement).closest("tbody")!;
    const cell = body.rows[row + by[0]]?.querySelectorAll("td")[column + by[1]];
    cell?.querySelector<HTMLElement>("input, select")?.focus();
  }

  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A spreadsheet may copy one cell with no line end, and a box takes no percentage.
    if (!/[\t\r\n]/.test(text) && !(isNumeric(param) && text.includes("%"))) return;
    event.preventDefault();
    props.onPaste(text, cursor);
  }

  function cell(row: number, column: number): VNode {
    const key = keys[row * width + column]!;
    const value = sheet.value(layer, key);
    const heat = isNumeric(param) ? (Number(value) - low) / (high - low) : Number(value === true);
    const states = [
      sheet.edit(layer, key) && "edited",
      sheet.follows(layer, key) && "follows",
      (part.row ?? part.column) !== undefined &&
        inPart(param, row * width + column, part) &&
        "picked",
    ];
    return (
      <td
        key={column}
        class={states.filter(Boolean).join(" ")}
        style={{ "--heat": Number.isFinite(heat) ? heat : 0 }}
        title={`Published ${exact(sheet.published(layer, key))}, default ${exact(sheet.fileValue(layer, key) ?? sheet.fileValue(null, key))}`}
        onKeyDown={(event) => move(event, row, column)}
        onFocusIn={({ target }) => {
          setCursor({ row, column });
          if (target instanceof HTMLInputElement) target.select();
        }}
      >
        <Field
          param={param}
          label={key}
          value={value}
          tabIndex={row === cursor.row && column === cursor.column ? 0 : -1}
          onChange={(typed) => sheet.set(layer, [[key, typed]])}
        />
      </td>
    );
  }

  // The list beside the sliders offers the same choice to the keyboard, in one stop.
  const heading = (name: string, picks: Part): VNode => {
    const picked = picks.row === part.row && picks.column === part.column;
    return (
      <button
        class="bare"
        tabIndex={-1}
        aria-pressed={picked}
        title="Scale these"
        onClick={() => props.onPart(picked ? {} : picks)}
      >
        {name}
      </button>
    );
  };
  const origins = param.origins?.filter(({ cell }) => cell === cursor.row * width + cursor.column);
  return (
    <>
      <div class="capped tall">
        <table class="grid" onPasteCapture={paste}>
          <thead>
            <tr>
              <td />
              {across ? (
                axisHeadings(across).map((name, column) => (
                  <th key={column} scope="col">
                    {heading(name, { column })}
                  </th>
                ))
              ) : (
                <th scope="col">{param.name}</th>
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((name, row) => (
              <tr key={row}>
                <th scope="row">{heading(name, { row })}</th>
                {Array.from({ length: width }, (_, column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {origins?.map((origin, index) => (
        <SourceLine key={index} origin={origin} />
      ))}
    </>
  );
}
