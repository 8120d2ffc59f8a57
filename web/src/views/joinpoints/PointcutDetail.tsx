/** One pointcut: its advice, and the places where that was woven. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Advice } from "../../api/core";
import { useFailure } from "../../api/failure";
import { useGame } from "../../api/game";
import { post } from "../../api/http";
import type { Page, Pointcut, Site } from "../../api/types";
import { useView } from "../../api/views";
import { link, linkHere, useAddress } from "../../browser/address";
import { useMayEdit } from "../../parts/access";
import { Pager, Search, usePaging } from "../../parts/controls";
import { count, plural } from "../../parts/format";
import { Badge, Card, EmptyCard, Loaded, Notice } from "../../parts/layout";
import { numericValues } from "../../parts/sites";
import { Name, Table, troubleColumn } from "../../parts/Table";

const PAGE = 15;
const RATES = [1, 10, 100, 1000, 10000, 0];

/** What is listed in place of functions, by `Pointcut.advice`. */
const NOUNS: Record<number, [string, string]> = {
  [-1]: ["Report", "Reports"],
  [-2]: ["Pattern", "Patterns"],
};

function rateName(every: number): string {
  return { 0: "None (muted)", 1: "Every hit" }[every] ?? `1 in ${count(every)}`;
}

/** Takes away the indentation that a piece of advice had inside its aspect. */
function outdent(text: string): string {
  const margin = /\n([ \t]*)[^\n]*$/.exec(text.trimEnd())?.[1] ?? "";
  return text.replaceAll(`\n${margin}`, "\n");
}

function Code({ text }: { text: string }): VNode {
  return (
    <pre class="code" tabIndex={0}>
      {text}
    </pre>
  );
}

/** Quiet advice that reports nothing has no hits, however often it runs. */
export function NoHits({ advice }: { advice: Advice }): VNode {
  return advice.quiet ? <Badge>quiet</Badge> : <Badge tone="warn">never hit</Badge>;
}

function Sampling({ site, onError }: { site: Site; onError: (error: unknown) => void }): VNode {
  const game = useGame().name;
  // The choice stays on show until the server's answer, or someone else's choice, replaces it.
  const [chosen, setChosen] = useState<{ over: Site; every: number } | null>(null);
  function choose(every: number): void {
    setChosen({ over: site, every });
    onError(null);
    post(game, "sampling", { key: site.key, every }).catch((error: unknown) => {
      setChosen(null);
      onError(error);
    });
  }
  return (
    <select
      aria-label={`Hits of ${site.function} to store`}
      disabled={!useMayEdit()}
      value={chosen?.over === site ? chosen.every : site.sampling}
      onChange={(event) => choose(Number(event.currentTarget.value))}
    >
      {[...new Set([...RATES, site.sampling])].map((every) => (
        <option key={every} value={every}>
          {rateName(every)}
        </option>
      ))}
    </select>
  );
}

function Functions(props: {
  page: Page<Site>;
  advice: Advice;
  index: number;
  chosen?: string;
}): VNode {
  const { page, advice, chosen } = props;
  const [error, setError] = useFailure();
  const name = (site: Site): VNode => (
    <>
      <a href={linkHere({ site: site.key })}>
        <Name text={site.function} />
      </a>
      {site.file && (
        <small class="below">
          <Name text={site.line ? `${site.file}:${site.line}` : site.file} />
        </small>
      )}
    </>
  );
  return (
    <>
      {error && <Notice tone="bad">{error}</Notice>}
      <Table<Site>
        rows={page.rows}
        rowKey={(site) => site.key}
        selected={(site) => page.total > 1 && site.key === chosen}
        columns={[
          { title: NOUNS[props.index]?.[0] ?? "Function", sort: "function", cell: name },
          {
            title: "Hits",
            sort: "seen",
            numeric: true,
            cell: (site) => (site.seen ? count(site.seen) : <NoHits advice={advice} />),
          },
          troubleColumn("Dropped", (site) => site.dropped, "dropped"),
          troubleColumn("Faults", (site) => site.faults, "faults"),
          { title: "Store", cell: (site) => <Sampling site={site} onError={setError} /> },
        ]}
      />
      <Pager total={page.total} size={PAGE} />
    </>
  );
}

function WovenCode({ siteKey, ofPattern }: { siteKey: string; ofPattern: boolean }): VNode {
  const answer = useView("site", { key: siteKey }, ["manifest"]);
  const site = answer.data;
  const links = site && (
    <>
      <a href={link("/live", { site: siteKey })}>Watch live</a>
      {ofPattern && <a href={link("/patterns", { pattern: site.aspect })}>See its states</a>}
      {numericValues(site).length > 0 && (
        <a href={link("/explore", { source: siteKey })}>Explore its values</a>
      )}
    </>
  );
  return (
    <Card
      title="Woven code"
      about={site && <code>{[site.function, site.signature].filter(Boolean).join(": ")}</code>}
      actions={links}
    >
      <Loaded answer={answer}>
        {({ code }) =>
          code ? <Code text={code} /> : <p class="quiet padded">Nothing was woven here.</p>
        }
      </Loaded>
    </Card>
  );
}

export function PointcutDetail({
  pointcut,
  advice,
}: {
  pointcut: Pointcut;
  advice: Advice;
}): VNode {
  const { find, site } = useAddress().query;
  const sites = useView(
    "sites",
    { advice: pointcut.advice, search: find, ...usePaging(PAGE) },
    ["manifest", "values", "hits"],
    500,
  );
  const chosen = site ?? sites.data?.rows[0]?.key;
  const search = pointcut.sites > PAGE && <Search name="find" label="Find a function" />;
  const unhit =
    pointcut.never_hit > 0 && !advice.quiet ? `, ${count(pointcut.never_hit)} never hit` : "";
  const quiet = advice.quiet
    ? " It is quiet: it always runs, but counts a hit only when it reports something."
    : "";
  return (
    <div class="stack">
      {advice.text && (
        <Card title="Advice" about={`${advice.file}, line ${advice.line}.${quiet}`}>
          <Code text={outdent(advice.text)} />
        </Card>
      )}
      {pointcut.sites === 0 ? (
        <EmptyCard
          title="This was never woven"
          command={`gamespect check -a ${advice.file} -p build`}
        >
          No function of this build matches it, or the one that does is in a plugin or script that
          has not loaded. This command names the nearest functions.
        </EmptyCard>
      ) : (
        <Card
          title={NOUNS[pointcut.advice]?.[1] ?? "Functions"}
          about={`${plural(pointcut.sites, "match", "matches")}${unhit}. Storing fewer hits never stops the advice, and counts stay exact.`}
          actions={search}
        >
          <Loaded answer={sites}>
            {(page) => (
              <Functions page={page} advice={advice} index={pointcut.advice} chosen={chosen} />
            )}
          </Loaded>
        </Card>
      )}
      {chosen && <WovenCode siteKey={chosen} ofPattern={pointcut.advice === -2} />}
    </div>
  );
}
