/** A slider for each difficulty that scales a row, a column or the whole table. */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Param } from "../../api/core";
import type { Scalar } from "../../api/types";
import { Select, type Choice } from "../../parts/controls";
import { Card } from "../../parts/layout";
import { Entry, Slider } from "./fields";
import { inPart, type Part } from "./Grid";
import { axisHeadings, cellKeys, fit, readNumber, same } from "./params";
import { columnName, type Column, type Sheet } from "./sheet";

/** From a quarter to four times, with 1 in the middle. */
const STOPS = Array.from({ length: 61 }, (_, step) => Number((4 ** (step / 30 - 1)).toFixed(2)));

/**
 * Multiplies the cells on show. It starts from them as they were before the slider was touched, so
 * rounding and clamping never add up, and going back to 1 undoes it. Any other change to them, and
 * publishing them, starts it again from 1.
 */
function Factor(props: {
  sheet: Sheet;
  param: Param;
  layer: Column;
  keys: string[];
  onUse: () => void;
}): VNode {
  const { sheet, param, layer, keys } = props;
  const now = keys.map((key) => sheet.value(layer, key));
  const last = useRef<{ start: Sheet; factor: number; state: string } | null>(null);
  const state = (values: Scalar[]): string =>
    [keys[0], keys.at(-1), values, keys.map((key) => sheet.published(layer, key))].join();
  const held = last.current?.state === state(now) ? last.current : null;
  const start = held?.start ?? sheet;
  const from = keys.map((key) => start.value(layer, key));

  function scale(factor: Scalar): void {
    const scaled = from.map((value) =>
      factor === 1 || typeof value === "string"
        ? value
        : fit(param, Number(value) * Number(factor)),
    );
    last.current = { start, factor: Number(factor), state: state(scaled) };
    sheet.set(
      layer,
      keys.map((key, at) => [
        key,
        same(scaled[at], from[at]) ? start.edit(layer, key)?.value : scaled[at],
      ]),
    );
    props.onUse();
  }

  const field = {
    label: `Scale ${columnName(layer)}`,
    value: held?.factor ?? 1,
    onChange: scale,
  };
  return (
    <div class={keys.some((key) => sheet.edit(layer, key)) ? "cell edited" : "cell"}>
      <h3>{columnName(layer)}</h3>
      {from.some((value) => Number(value)) ? (
        <div class="control">
          <Slider {...field} stops={STOPS} />
          ×
          <Entry
            {...field}
            inputMode="decimal"
            read={(text) => readNumber({ type: "float", min: 0, max: 1000 }, text)}
          />
        </div>
      ) : (
        <p class="quiet">These cells are all zero.</p>
      )}
    </div>
  );
}

export function Scale(props: {
  sheet: Sheet;
  param: Param;
  part: Part;
  onPart: (part: Part) => void;
  onLayer: (layer: Column) => void;
}): VNode {
  const { sheet, param, part } = props;
  const keys = cellKeys(param).filter((_, cell) => inPart(param, cell, part));
  const parts = param.axes!.flatMap((axis, which) =>
    axisHeadings(axis).map((heading, at): Choice => [
      JSON.stringify(which ? { column: at } : { row: at }),
      heading,
    ]),
  );
  const picker = (
    <Select
      label="Cells"
      value={JSON.stringify(part)}
      choices={[["{}", "The whole table"], ...parts]}
      onChange={(choice) => props.onPart(JSON.parse(choice!) as Part)}
    />
  );
  return (
    <Card
      title="Scale"
      about="Multiplies a difficulty’s cells as they stand. Choose a row or a column here, or by its heading in the table."
      actions={picker}
    >
      <div class="factors">
        {sheet.columns.map((layer) => (
          <Factor
            key={layer}
            sheet={sheet}
            param={param}
            layer={layer}
            keys={keys}
            onUse={() => props.onLayer(layer)}
          />
        ))}
      </div>
    </Card>
  );
}
