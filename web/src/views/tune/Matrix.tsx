/** The balance matrix: one table parameter, in one difficulty. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Param } from "../../api/core";
import { useFailure } from "../../api/failure";
import { apiPath, post } from "../../api/http";
import type { TableCells } from "../../api/types";
import { useView } from "../../api/views";
import { setQuery, useAddress } from "../../browser/address";
import { Editing, useMayEdit } from "../../parts/access";
import { plainChoices, Segments, Select } from "../../parts/controls";
import { amount, plural } from "../../parts/format";
import { Card, EmptyCard, Notice } from "../../parts/layout";
import { Overrides, useStronger } from "../../parts/Stronger";
import { Affects } from "./Affects";
import { Grid, gridWidth, heatRange, inPart, type Part } from "./Grid";
import { cellKeys, isNumeric, isTable, rangeText } from "./params";
import { Scale } from "./Scale";
import { columnName, type Column, type Sheet } from "./sheet";
import { Unread, useUnread } from "./Source";

const MOST_FILE_BYTES = 2 << 20;

/** Spreadsheets save "Unicode text" as UTF-16, and older ones save CSV in Windows' own encoding. */
function decode(bytes: Uint8Array): string {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  const text = new TextDecoder(marked).decode(bytes);
  return marked || !text.includes("\uFFFD") ? text : new TextDecoder("windows-1252").decode(bytes);
}

function TableEditor({ sheet, param }: { sheet: Sheet; param: Param }): VNode {
  const asked = useAddress().query.difficulty;
  const layer = sheet.columns.find((column) => column === asked) ?? null;
  const pointcuts = useView("pointcuts", {}, ["manifest"]).data?.rows ?? [];
  const [part, setPart] = useState<Part>({});
  const [message, setMessage] = useState<string | null>(null);
  const [tried, setTried] = useState("");
  const [failure, setFailure] = useFailure(`Nothing was taken from ${tried}`);
  const picker = useRef<HTMLInputElement>(null);
  const mayEdit = useMayEdit();
  const keys = cellKeys(param);
  const game = sheet.game.name;

  function show(column: Column): void {
    if (column !== layer) setQuery({ difficulty: column });
  }

  // What was read into a draft is no news once that has been published or discarded.
  const drafting = sheet.edits.length > 0;
  useEffect(() => say(null), [layer, sheet.game.revision]);
  useEffect(() => void (drafting || setMessage(null)), [drafting]);

  function say(words: string | null): void {
    setMessage(words);
    setFailure(null);
  }

  function refuse(source: string, why: unknown): void {
    setMessage(null);
    setTried(source);
    setFailure(why);
  }

  async function read(source: string, text: string, at: Part = {}): Promise<void> {
    try {
      const { cells } = await post<TableCells>(game, "views/table", {
        param: param.name,
        text,
        difficulty: layer ?? undefined,
        ...at,
      });
      sheet.set(
        layer,
        cells.map(({ row, column, value }) => [keys[row * gridWidth(param) + column]!, value]),
      );
      const span = (indexes: number[]): number => indexes.at(-1)! - indexes[0]! + 1;
      const columns = cells.map(({ column }) => column).sort((a, b) => a - b);
      const empty = span(cells.map(({ row }) => row)) * span(columns) - cells.length;
      say(
        `Read ${plural(cells.length, "cell")} from ${source} into the draft, for ${layer ?? "all difficulties"}.` +
          (empty > 0 ? ` ${plural(empty, "empty cell")} changed nothing.` : ""),
      );
    } catch (error) {
      refuse(source, error);
    }
  }

  async function importFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    const text = decode(new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer()));
    if (text.includes("\0")) refuse(file.name, "it is not text. Save it as CSV first.");
    else if (file.size > MOST_FILE_BYTES) refuse(file.name, "it is over 2 MiB, which no table is.");
    else await read(file.name, text);
    input.value = "";
  }

  const [low, high] = heatRange(sheet, keys);
  const inherited = keys.filter(
    (key, cell) => inPart(param, cell, part) && sheet.follows(layer, key),
  );
  const hold = (): void =>
    sheet.set(
      layer,
      inherited.map((key) => [key, sheet.value(layer, key)]),
    );
  const actions = (
    <Editing>
      <button onClick={() => picker.current?.click()}>Import CSV</button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".csv,.tsv,.txt,text/csv"
        onChange={(event) => void importFile(event.currentTarget)}
      />
      <a
        class="button"
        download={`${param.name}${layer === null ? "" : `-${layer}`}.csv`}
        title="The published values, without your draft"
        href={apiPath(game, "views/table.csv", { param: param.name, difficulty: layer })}
      >
        Export CSV
      </a>
      {layer !== null && (
        <button
          disabled={inherited.length === 0}
          title={`Keep the inherited cells as they are, whatever “${columnName(null)}” becomes`}
          onClick={hold}
        >
          Hold
        </button>
      )}
      <button
        disabled={keys.every((key) => sheet.override(layer, key) === undefined)}
        onClick={() =>
          sheet.set(
            layer,
            keys.map((key) => [key, null]),
          )
        }
      >
        Reset
      </button>
    </Editing>
  );
  const about = (
    <span class="facts">
      {param.description && <bdi class="below">{param.description}</bdi>}
      {rangeText(param) && <span>{rangeText(param)}</span>}
      <Affects param={param} pointcuts={pointcuts} />
    </span>
  );
  const stronger = useStronger().filter((entry) => entry.param === param.name);
  const unread = useUnread().has(param.name);
  return (
    <>
      <Card title={param.name} about={about} actions={actions}>
        <div class="padded">
          <Segments
            label="Difficulty"
            value={layer ?? ""}
            choices={sheet.columns.map((column) => [column ?? "", columnName(column)])}
            onChange={(column) => show(column || null)}
          />
          <Overrides entries={stronger} />
          {unread && <Unread />}
        </div>
        {message && <Notice tone="good">{message}</Notice>}
        {failure && <Notice tone="bad">{failure}</Notice>}
        <Editing>
          <Grid
            key={layer}
            sheet={sheet}
            param={param}
            layer={layer}
            part={part}
            onPart={setPart}
            onPaste={(text, at) => void read("the clipboard", text, at)}
          />
        </Editing>
        <p class="legend">
          {isNumeric(param) && low < high && (
            <span>
              {amount(low)} <i class="ramp warm" /> {amount(high)}
            </span>
          )}
          {layer !== null && <i>Slanted cells are inherited from “All difficulties”.</i>}
          {mayEdit && <span>Type in a cell, or paste a block from a spreadsheet into it.</span>}
        </p>
      </Card>
      {isNumeric(param) && (
        <Editing>
          <Scale sheet={sheet} param={param} part={part} onPart={setPart} onLayer={show} />
        </Editing>
      )}
    </>
  );
}

export function Matrix({ sheet }: { sheet: Sheet }): VNode {
  const tables = sheet.game.params.filter(isTable);
  const asked = useAddress().query.param;
  const param = tables.find(({ name }) => name === asked) ?? tables[0];
  if (!param) {
    return (
      <EmptyCard
        title="This game has no table parameters"
        command={'param int boss_health[stage 1..3][level 1..10] = "boss_health.csv";'}
      >
        A table holds a value for each level, stage or enemy. Declare one in an aspect, and build
        the game again.
      </EmptyCard>
    );
  }
  return (
    <>
      {tables.length > 1 && (
        <div class="filters">
          <Select
            label="Table"
            value={param.name}
            choices={plainChoices(tables.map(({ name }) => name))}
            onChange={(name) => setQuery({ param: name })}
          />
        </div>
      )}
      <TableEditor key={param.name} sheet={sheet} param={param} />
    </>
  );
}
