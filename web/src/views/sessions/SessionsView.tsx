/** The Sessions view: the list of sessions, or the one that the address names. */
import type { VNode } from "preact";
import type { Page, Session, SessionStatus } from "../../api/types";
import { useFacets, useView } from "../../api/views";
import { link, useAddress } from "../../browser/address";
import { Filter, Pager, plainChoices, usePaging } from "../../parts/controls";
import { AudiencePicker, useAudience } from "../../parts/filters";
import { buildName, count, dateTime, duration } from "../../parts/format";
import { Empty, Loaded, playCommand, Screen } from "../../parts/layout";
import { Name, Table, Trouble } from "../../parts/Table";
import { SessionView } from "./SessionView";
import { STATUSES, StatusBadge } from "./status";

function SessionTable({ page }: { page: Page<Session> }): VNode {
  return (
    <>
      <Table
        rows={page.rows}
        rowKey={(row) => row.session}
        columns={[
          {
            title: "Player",
            sort: "player",
            cell: (row) => (
              <a href={link(`/sessions/${row.session}`)}>
                <Name text={row.player} />
              </a>
            ),
          },
          { title: "Started", sort: "started", cell: (row) => dateTime(row.started) },
          { title: "Status", sort: "status", cell: (row) => <StatusBadge status={row.status} /> },
          {
            title: "Difficulty",
            sort: "difficulty",
            cell: (row) => <Name text={row.difficulty} />,
          },
          { title: "Build", sort: "build", cell: (row) => <Name text={buildName(row.build)} /> },
          { title: "Length", sort: "seconds", numeric: true, cell: (row) => duration(row.seconds) },
          { title: "Rounds", sort: "rounds", numeric: true, cell: (row) => count(row.rounds) },
          { title: "Won", sort: "won", numeric: true, cell: (row) => count(row.won) },
          { title: "Hits", sort: "hits", numeric: true, cell: (row) => count(row.hits) },
          {
            title: "Dropped",
            sort: "dropped",
            numeric: true,
            cell: (row) => <Trouble count={row.dropped} />,
          },
          {
            title: "Faults",
            sort: "faults",
            numeric: true,
            cell: (row) => <Trouble count={row.faults} />,
          },
        ]}
      />
      <Pager total={page.total} />
    </>
  );
}

function SessionList(): VNode {
  const { player, build, status } = useAddress().query;
  const facets = useFacets().data;
  const filter = { player, build, status: status as SessionStatus | undefined };
  const paging = usePaging();
  const audience = useAudience();
  const answer = useView("sessions", { ...filter, ...paging, audience }, [
    "session",
    "round",
    "hits",
  ]);
  const filtered = Object.values(filter).some((value) => value !== undefined);
  return (
    <Screen title="Sessions" about={`Each run of the game${paging.sort ? "" : ", newest first"}.`}>
      <div class="filters" role="group" aria-label="Filters">
        {facets && <AudiencePicker facets={facets} />}
        <Filter name="player" label="Player" choices={plainChoices(facets?.players ?? [])} />
        <Filter
          name="build"
          label="Build"
          choices={facets?.builds.map((each) => [each.id, buildName(each)]) ?? []}
        />
        <Filter
          name="status"
          label="Status"
          choices={Object.entries(STATUSES).map(([each, [name]]) => [each, name])}
        />
      </div>
      <section class="card">
        <Loaded answer={answer}>
          {(page) =>
            page.total > 0 ? (
              <SessionTable page={page} />
            ) : (
              <Empty
                title={filtered ? "No session passes these filters" : "No sessions yet"}
                command={playCommand()}
              >
                Every run of a woven game is kept here.
              </Empty>
            )
          }
        </Loaded>
      </section>
    </Screen>
  );
}

export function SessionsView(): VNode {
  const session = useAddress().path[1];
  return session ? <SessionView key={session} id={session} /> : <SessionList />;
}
