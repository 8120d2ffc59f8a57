/** A query is in the address, so it can be linked. It runs when asked, and not as data arrives. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import { useGame } from "../../api/game";
import { apiPath } from "../../api/http";
import { useAudience } from "../../api/views";
import { go } from "../../browser/address";
import { AudienceFilter } from "../../parts/filters";
import { Card, Loaded, Screen } from "../../parts/layout";
import { queryLink, useQuery } from "./address";
import { Results } from "./Results";
import { examples, Tables, type SqlTable } from "./Tables";
import { useUnrun } from "./unrun";

/** What a server takes in an address, with room for the other headers. */
const LONGEST_ADDRESS = 15000;

function Editor({ query, ...props }: { query: string; run: (query: string) => void }): VNode {
  const { text, type, forget } = useUnrun(useGame().name, query);
  const tooLong = queryLink(text).length > LONGEST_ADDRESS;
  const hint = query && text !== query ? "Changed since the answer below" : "or press Ctrl+Enter";
  function run(): void {
    if (!text.trim() || tooLong) return;
    forget();
    props.run(text);
  }
  return (
    <section class="card sql-editor">
      <textarea
        aria-label="Query"
        rows={6}
        spellcheck={false}
        placeholder="SELECT label, avg(won) FROM rounds GROUP BY label"
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run()}
      />
      <div class="row">
        <button class="primary" disabled={!text.trim() || tooLong} onClick={run}>
          Run
        </button>
        <span class="quiet">
          {tooLong ? "This is too long for an address. Run it with gamespect sql." : hint}
        </span>
        {query && text !== query && (
          <button class="bare" onClick={() => type(query)}>
            Undo changes
          </button>
        )}
      </div>
    </section>
  );
}

export function SqlView(): VNode {
  const game = useGame().name;
  const query = useQuery();
  const audience = useAudience();
  const [turn, setTurn] = useState(0);
  const tables = useAnswer<{ tables: SqlTable[] }>(apiPath(game, "sql/tables"), {
    game,
    kinds: ["manifest"],
    interval: 2000,
  });
  const run = (text: string): void => (text === query ? setTurn(turn + 1) : go(queryLink(text)));
  return (
    <Screen
      title="SQL"
      about="Ask your own question, in SQLite's dialect. A query can only read."
      actions={<AudienceFilter />}
    >
      <div class="split">
        <div class="stack">
          <Editor query={query} run={run} />
          {query && (
            <Results key={`${turn} ${audience} ${query}`} query={query} audience={audience} />
          )}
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
