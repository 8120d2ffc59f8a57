/** What there is to ask about. Names come as they are typed, with any quotes that they need. */
import type { VNode } from "preact";
import { queryLink } from "./address";

export interface SqlTable {
  name: string;
  columns: { name: string; type: string }[];
}

/** A pointcut's own columns follow those that all hits have. */
function firstNumber({ columns }: SqlTable): string | undefined {
  const last = columns.findIndex(({ name }) => name === "phase");
  return columns.find(({ type }, i) => last >= 0 && i > last && /INTEGER|REAL/.test(type))?.name;
}

/** Each is a name and a query. */
export function examples(tables: SqlTable[]): [string, string][] {
  const all: [string, string][] = [
    [
      "Which levels are hardest?",
      "SELECT label, count(*) AS rounds, round(100 * avg(won), 1) AS percent_won\n" +
        "FROM rounds WHERE status = 'finished'\nGROUP BY label ORDER BY percent_won",
    ],
    [
      "What happens most?",
      "SELECT pointcut, count(*) AS hits FROM hits\nGROUP BY pointcut ORDER BY hits DESC",
    ],
    [
      "Which sessions crashed?",
      "SELECT * FROM sessions WHERE status = 'crashed' ORDER BY started DESC",
    ],
  ];
  const table = tables.find(firstNumber);
  if (table) {
    const value = firstNumber(table);
    all.push([
      `Does ${value} in ${table.name} differ between wins and losses?`,
      `SELECT r.won, count(*) AS hits, avg(h.${value}) AS mean\n` +
        `FROM rounds r JOIN ${table.name} h USING (session, round)\nGROUP BY r.won`,
    ]);
  }
  return all;
}

export function Tables({ tables }: { tables: SqlTable[] }): VNode {
  return (
    <div class="padded capped tall sql-tables">
      {tables.map(({ name, columns }) => (
        <details key={name}>
          <summary>
            <code>{name}</code>
          </summary>
          <p>
            <code>{columns.map((column) => column.name).join(", ")}</code>
          </p>
          <a href={queryLink(`SELECT * FROM ${name} LIMIT 100`)}>Show some rows</a>
        </details>
      ))}
    </div>
  );
}
