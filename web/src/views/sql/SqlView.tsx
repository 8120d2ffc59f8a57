/** A query is in the address, so it can be linked. It runs when asked, and not as data arrives. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer, type Answer } from "../../api/answer";
import { apiPath, explain, request } from "../../api/http";
import { go } from "../../app/address";
import { useGame } from "../../app/game";
import { count } from "../../parts/format";
import { Card, Empty, Loaded, Notice, Screen } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";
import { queryLink, useQuery } from "./address";
import { examples, Tables, type SqlTable } from "./Tables";

type Cell = string | number | bigint | null;

interface Result {
  columns: string[];
  rows: Cell[][];
  more: boolean;
}

/** What a server takes in an address, with room for the other headers. */
const LONGEST_ADDRESS = 15000;

function useResult(game: string, query: string, turn: number): Answer<Result> {
  const [answer, setAnswer] = useState<Answer<Result>>({ stale: true });
  useEffect(() => {
    const asking = new AbortController();
    setAnswer(({ data }) => ({ data, stale: true }));
    const body = JSON.stringify({ query });
    request<Result>(apiPath(game, "views/sql"), {
      method: "POST",
      body,
      signal: asking.signal,
    }).then(
      (data) => setAnswer({ data, stale: false }),
      (error) => asking.signal.aborted || setAnswer({ error: explain(error), stale: false }),
    );
    return () => asking.abort();
  }, [game, query, turn]);
  return answer;
}

function show(cell: Cell | undefined): VNode | string {
  if (typeof cell === "string") return <Name text={cell} />;
  if (typeof cell === "number" && !Number.isInteger(cell))
    return String(Number(cell.toPrecision(10)));
  return cell === null ? <span class="quiet">null</span> : String(cell);
}

function Rows({ columns, rows, more }: Result): VNode {
  if (!rows.length) return <Empty title="No rows" />;
  const numeric = (i: number): boolean => rows.every((row) => typeof row[i] !== "string");
  return (
    <>
      <div class="capped tall">
        <Table
          rows={rows}
          columns={columns.map((title, i) => ({
            title,
            numeric: numeric(i),
            cell: (row: Cell[]) => show(row[i]),
          }))}
        />
      </div>
      <p class="padded quiet">
        {more
          ? `The first ${count(rows.length)} rows. The CSV has them all.`
          : `Rows: ${count(rows.length)}`}
      </p>
    </>
  );
}

async function saveCsv(game: string, query: string): Promise<void> {
  const body = JSON.stringify({ query });
  const response = await fetch(apiPath(game, "sql", { format: "csv" }), { method: "POST", body });
  if (!response.ok) throw new Error(response.statusText);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "query.csv" }).click();
  URL.revokeObjectURL(href);
}

function Results({ query, turn }: { query: string; turn: number }): VNode {
  const game = useGame().name;
  const answer = useResult(game, query, turn);
  const [trouble, setTrouble] = useState("");
  const save = (): void =>
    void saveCsv(game, query).then(
      () => setTrouble(""),
      () => setTrouble("The download failed. Try gamespect sql --format csv."),
    );
  const download = answer.data && <button onClick={save}>Download CSV</button>;
  return (
    <Card title="Answer" actions={download}>
      {trouble && <Notice tone="bad">{trouble}</Notice>}
      <Loaded answer={answer}>{(result) => <Rows {...result} />}</Loaded>
    </Card>
  );
}

function Editor(props: { query: string; run: (query: string) => void }): VNode {
  const [text, setText] = useState(props.query);
  useEffect(() => setText(props.query), [props.query]);
  const tooLong = queryLink(text).length > LONGEST_ADDRESS;
  const run = (): void => void (text.trim() && !tooLong && props.run(text));
  return (
    <section class="card sql-editor">
      <textarea
        aria-label="Query"
        rows={6}
        spellcheck={false}
        placeholder="SELECT label, avg(won) FROM rounds GROUP BY label"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run()}
      />
      <div class="row">
        <button class="primary" disabled={!text.trim() || tooLong} onClick={run}>
          Run
        </button>
        <span class="quiet">
          {tooLong
            ? "This is too long for an address. Run it with gamespect sql."
            : "or press Ctrl+Enter"}
        </span>
      </div>
    </section>
  );
}

export function SqlView(): VNode {
  const game = useGame().name;
  const query = useQuery();
  const [turn, setTurn] = useState(0);
  const tables = useAnswer<{ tables: SqlTable[] }>(apiPath(game, "sql/tables"), {
    game,
    kinds: ["manifest"],
    pace: 2000,
  });
  const run = (text: string): void => (text === query ? setTurn(turn + 1) : go(queryLink(text)));
  return (
    <Screen title="SQL" about="Ask your own question, in SQLite's dialect. A query can only read.">
      <div class="split">
        <div class="stack">
          <Editor query={query} run={run} />
          {query && <Results query={query} turn={turn} />}
          <Card title="Examples">
            <ul class="padded sql-examples">
              {examples(tables.data?.tables ?? []).map(([name, text]) => (
                <li key={name}>
                  <a href={queryLink(text)}>{name}</a>
                </li>
              ))}
            </ul>
          </Card>
        </div>
        <Card title="Tables" about="Each pointcut has one, with a column for each of its values.">
          <Loaded answer={tables}>{(data) => <Tables tables={data.tables} />}</Loaded>
        </Card>
      </div>
    </Screen>
  );
}
