/** The Tune view: edits the game's values, and publishes them. */
import type { VNode } from "preact";
import { useView } from "../../api/views";
import { link, useAddress } from "../../browser/address";
import { useMayEdit, ViewOnly } from "../../parts/access";
import { Tabs } from "../../parts/controls";
import { count } from "../../parts/format";
import { Notice, Screen } from "../../parts/layout";
import { Name } from "../../parts/Table";
import { Delivery, useAwaited } from "../live/Delivery";
import { DraftBar } from "./DraftBar";
import { History } from "./History";
import { Matrix } from "./Matrix";
import { Parameters } from "./Parameters";
import { usePublisher, type Publisher } from "./publishing";
import { useSheet, type Sheet } from "./sheet";

const PARTS: {
  path: string;
  name: string;
  Part: (props: { sheet: Sheet; publisher: Publisher }) => VNode;
}[] = [
  { path: "/tune", name: "Parameters", Part: Parameters },
  { path: "/tune/matrix", name: "Balance matrix", Part: Matrix },
  { path: "/tune/history", name: "History", Part: History },
];

const MOST_PLAYERS = 12;

/** Only the players are wanted of the live view, so its seconds are asked from far in the future. */
const NO_SECONDS = 2 ** 32;

function Deliveries(): VNode | null {
  const live = useView("live", { since: NO_SECONDS }, ["session", "round"], 200).data;
  const awaited = useAwaited(live?.players ?? []);
  if (!live) return null;
  if (live.playing === 0) return <span class="quiet">No one is playing now</span>;
  return (
    <ul class="deliveries" aria-label="Players">
      {live.players.slice(0, MOST_PLAYERS).map((player) => (
        <li key={player.session}>
          <Name text={player.player} /> <Delivery player={player} awaited={awaited} />
        </li>
      ))}
      {live.playing > MOST_PLAYERS && (
        <li>
          <a href={link("/live")}>{count(live.playing - MOST_PLAYERS)} more</a>
        </li>
      )}
    </ul>
  );
}

export function TuneView(): VNode {
  const path = `/${useAddress().path.join("/")}`;
  const part = PARTS.find((each) => each.path === path) ?? PARTS[0]!;
  const sheet = useSheet();
  const publisher = usePublisher();
  const mayEdit = useMayEdit();
  const { revision, notices } = sheet.game;
  const state = revision ? `Revision ${revision} is in force.` : "The game runs on its defaults.";
  return (
    <Screen
      title="Tune"
      about={mayEdit ? `${state} Edits reach no one until you publish them.` : state}
      actions={<Deliveries />}
    >
      <Tabs
        tabs={PARTS.map((each) => ({
          name: each.name,
          href: link(each.path),
          current: each === part,
        }))}
      />
      <ViewOnly />
      {notices.length > 0 && (
        <Notice tone="warn">
          {notices.slice(0, 5).map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
          {notices.length > 5 && (
            <p>And {count(notices.length - 5)} more, which gamespect get lists.</p>
          )}
        </Notice>
      )}
      <part.Part sheet={sheet} publisher={publisher} />
      {mayEdit && <DraftBar sheet={sheet} publisher={publisher} />}
    </Screen>
  );
}
