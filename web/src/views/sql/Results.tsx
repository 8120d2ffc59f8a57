/** Running a query, and downloading its rows. The server stops work on a request that is dropped. */
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useFailure } from "../../api/failure";
import { useGame } from "../../api/game";
import { apiPath, fetchOk, Refusal, request } from "../../api/http";
import type { Audience } from "../../api/types";
import { count } from "../../parts/format";
import { Card, Empty, Notice, Notices } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";

type Cell = string | number | bigint | null;

interface Result {
  columns: string[];
  rows: Cell[][];
  more: boolean;
  notices: string[];
}

interface Task {
  running: boolean;
  failure: string | null;
  start: () => void;
  cancel: () => void;
}

/** Work that can be cancelled, as it is when its component goes. */
function useTask(work: (signal: AbortSignal) => Promise<void>): Task {
  const asking = useRef<AbortController | undefined>(undefined);
  const [running, setRunning] = useState(false);
  const [failure, setFailure] = useFailure();
  useEffect(() => () => asking.current?.abort(), []);
  function start(): void {
    const { signal } = (asking.current = new AbortController());
    setRunning(true);
    setFailure(null);
    void work(signal)
      .catch((error: unknown) => signal.aborted || setFailure(error))
      .finally(() => setRunning(false));
  }
  return { running, failure, start, cancel: () => asking.current?.abort() };
}

function Progress({ doing, task }: { doing: string; task: Task }): VNode {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const began = performance.now();
    const timer = setInterval(
      () => setSeconds(Math.round((performance.now() - began) / 1000)),
      1000,
    );
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="row padded" aria-busy="true">
      <progress aria-label={doing} />
      <span class="quiet">
        {doing}… {seconds > 0 && `${seconds} s`}
      </span>
      <button onClick={task.cancel}>Cancel</button>
    </div>
  );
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
            sort: more ? undefined : (row: Cell[]) => row[i],
            cell: (row: Cell[]) => show(row[i]),
          }))}
        />
      </div>
      <p class="padded quiet">
        {more
          ? `The first ${count(rows.length)} rows. The CSV has them all, and ORDER BY sorts them.`
          : `Rows: ${count(rows.length)}`}
      </p>
    </>
  );
}

/** The longest that the server's reason for a failure can be, in bytes. */
const LONGEST_REASON = 4096;

/** A failure comes after the rows, as a zero byte and the reason. */
async function saveCsv(path: string, options: RequestInit): Promise<void> {
  const response = await fetchOk(path, options);
  const file = await response.blob();
  const reason = (await file.slice(-LONGEST_REASON).text()).split("\0")[1];
  if (reason !== undefined) throw new Refusal(response.status, reason);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: "query.csv" }).click();
  URL.revokeObjectURL(href);
}

/** One run of a query. Give it a new key for each, so that no answer outlives its question. */
export function Results({ query, audience }: { query: string; audience?: Audience }): VNode {
  const game = useGame().name;
  const asking = { method: "POST", body: JSON.stringify({ query }) };
  const [result, setResult] = useState<Result | null>(null);
  const run = useTask((signal) =>
    request<Result>(apiPath(game, "views/sql", { audience }), { ...asking, signal }).then(
      setResult,
    ),
  );
  const download = useTask((signal) =>
    saveCsv(apiPath(game, "views/download", { format: "csv", audience }), { ...asking, signal }),
  );
  useLayoutEffect(run.start, []);
  const actions = result && (
    <button disabled={download.running} onClick={download.start}>
      Download CSV
    </button>
  );
  return (
    <Card title="Answer" actions={actions}>
      {download.running && <Progress doing="Downloading" task={download} />}
      {download.failure && <Notice tone="bad">Nothing was downloaded: {download.failure}</Notice>}
      {run.running ? (
        <Progress doing="Running" task={run} />
      ) : run.failure ? (
        <Notice tone="bad">{run.failure}</Notice>
      ) : result ? (
        <>
          <Notices {...result} />
          <Rows {...result} />
        </>
      ) : (
        <p class="quiet padded">The query was stopped before it had an answer.</p>
      )}
    </Card>
  );
}
