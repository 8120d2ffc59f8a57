/** The Sessions view: the list of sessions, or the one that the address names. */
import type { VNode } from "preact";
import type { Page, Session, SessionStatus } from "../../api/types";
import { useAudience, useFacets, useView } from "../../api/views";
import { useAddress } from "../../browser/address";
import { Filter, Pager, plainChoices, usePaging } from "../../parts/controls";
import { AudiencePicker } from "../../parts/filters";
import { buildName, dateTime, duration } from "../../parts/format";
import { Empty, Loaded, playCommand, Screen } from "../../parts/layout";
import { countColumn, nameColumn, Table, troubleColumn } from "../../parts/Table";
import { SessionView } from "./SessionView";
import { SessionLink, StatusBadge, STATUSES } from "./status";

function SessionTable({ page }: { page: Page<Session> }): VNode {
  return (
    <>
      <Table<Session>
        rows={page.rows}
        rowKey={(row) => row.session}
        columns={[
          {
            title: "Player",
            sort: "player",
            cell: (row) => <SessionLink session={row.session} player={row.player} />,
          },
          { title: "Started", sort: "started", cell: (row) => dateTime(row.started) },
          { title: "Status", sort: "status", cell: (row) => <StatusBadge status={row.status} /> },
          nameColumn("Difficulty", (row) => row.difficulty, "difficulty"),
          nameColumn("Build", (row) => buildName(row.build), "build"),
          { title: "Length", sort: "seconds", numeric: true, cell: (row) => duration(row.seconds) },
          countColumn("Rounds", (row) => row.rounds, "rounds"),
          countColumn("Won", (row) => row.won, "won"),
          countColumn("Hits", (row) => row.hits, "hits"),
          troubleColumn("Dropped", (row) => row.dropped, "dropped"),
          troubleColumn("Faults", (row) => row.faults, "faults"),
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
