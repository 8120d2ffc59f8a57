/** The single hits of a session or a round, a page at a time. */
import type { VNode } from "preact";
import type { Hit, Hits, SessionDetail } from "../../api/types";
import { useView } from "../../api/views";
import { go, linkHere, useAddress } from "../../browser/address";
import { PAGE_SIZE, Select } from "../../parts/controls";
import { NOTHING, reported, stopwatch } from "../../parts/format";
import { Card, Empty, Loaded } from "../../parts/layout";
import { siteChoices, siteName } from "../../parts/sites";
import { Name, Table } from "../../parts/Table";

/** `NAME` and `NAME_out` are one value, before and after the advice. */
function HitValues({ values }: Hit): VNode {
  const shown = new Map(Object.entries(values).map(([name, value]) => [name, reported(value)]));
  const isAfter = (name: string): boolean => name.endsWith("_out") && shown.has(name.slice(0, -4));
  return (
    <span class="values">
      {[...shown].map(([name, before]) => {
        const after = shown.get(`${name}_out`);
        return isAfter(name) ? null : (
          <span key={name} class={after !== undefined && after !== before ? "changed" : undefined}>
            <small>{name}</small> <Name text={before} />
            {after !== undefined && (
              <>
                {" → "}
                <Name text={after} />
              </>
            )}
          </span>
        );
      })}
    </span>
  );
}

function HitPage({ page, session }: { page: Hits; session: SessionDetail }): VNode {
  const threads = page.rows.some((hit) => hit.thread !== 1);
  const turn = (to: string | null): void => go(linkHere({ cursor: to }));
  return (
    <>
      {page.rows.length > 0 ? (
        <Table
          rows={page.rows}
          columns={[
            { title: "Time", numeric: true, cell: (hit) => stopwatch(hit.time) },
            { title: "Round", numeric: true, cell: (hit) => hit.round ?? NOTHING },
            ...(threads
              ? [{ title: "Thread", numeric: true, cell: (hit: Hit) => hit.thread }]
              : []),
            { title: "Join point", cell: (hit) => <Name text={siteName(hit)} /> },
            { title: "Values, before → after advice", cell: (hit) => <HitValues {...hit} /> },
          ]}
        />
      ) : (
        <Empty
          title={page.next ? "None in this stretch of the session" : "No hits are stored here"}
        >
          {page.next
            ? "Go on to search the next."
            : session.notices.length > 0
              ? "The notice above says what became of the session's hits."
              : "None ran."}
        </Empty>
      )}
      {(page.previous ?? page.next) && (
        <footer class="pager">
          <button disabled={!page.previous} onClick={() => turn(null)}>
            First
          </button>
          <button disabled={!page.previous} onClick={() => turn(page.previous)}>
            Previous
          </button>
          <button disabled={!page.next} onClick={() => turn(page.next)}>
            Next
          </button>
        </footer>
      )}
    </>
  );
}

export function HitList({ session, round }: { session: SessionDetail; round?: number }): VNode {
  const { site, cursor } = useAddress().query;
  const query = { session: session.session, round, site, cursor, limit: PAGE_SIZE };
  const answer = useView("hits", query, session.status === "live" ? ["hits"] : []);
  const picker = (
    <Select
      label="Join point"
      none="All"
      value={site}
      choices={siteChoices(session.sites)}
      onChange={(key) => go(linkHere({ site: key, cursor: null }))}
    />
  );
  return (
    <Card title={round === undefined ? "Hits" : `Hits in round ${round}`} actions={picker}>
      <Loaded answer={answer}>{(page) => <HitPage page={page} session={session} />}</Loaded>
    </Card>
  );
}
