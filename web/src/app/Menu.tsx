/** The menu: the choice of game and of view, the state of the connection, and the theme. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { connection, type Connection } from "../api/connection";
import { go, link } from "../browser/address";
import { useSignal } from "../browser/signal";
import { chooseTheme, useTheme } from "../browser/theme";
import { plainChoices, Select } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { GROUPS, VIEWS, type View } from "./views";

const CONNECTION: Record<Connection, string> = {
  connecting: "Connecting…",
  open: "Connected",
  silent: "No answer",
  lost: "Reconnecting…",
  refused: "Signed out",
};

export function Menu({
  view,
  games,
  game,
}: {
  view?: View;
  games: string[];
  game?: string;
}): VNode {
  const state = useSignal(connection);
  const other = useTheme() === "dark" ? "light" : "dark";
  // Only a phone folds the views away.
  const [unfolded, setUnfolded] = useState(false);
  const entry = (each: View): VNode => (
    <a
      key={each.path}
      href={link(`/${each.path}`)}
      aria-current={each === view ? "page" : undefined}
      onClick={() => setUnfolded(false)}
    >
      <Icon name={each.icon} />
      {each.name}
    </a>
  );
  return (
    <header class="menu">
      <a class="brand" href={link("/live")} aria-label="gamespect">
        <img src="/icon.svg" alt="" width="26" height="26" />
        <span>gamespect</span>
      </a>
      {games.some((name) => name !== game) ? (
        <Select
          label="Game"
          value={game}
          none={game === undefined ? "Choose…" : undefined}
          choices={plainChoices(games)}
          onChange={(name) => go(link(`/${view?.path ?? ""}`, { game: name }))}
        />
      ) : (
        game && <p class="game">{game}</p>
      )}
      <button class="unfold" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
        <Icon name="menu" /> Menu
      </button>
      <nav aria-label="Views">
        {GROUPS.map((group) => (
          <div key={group} role="group" aria-label={group}>
            <p aria-hidden="true">{group}</p>
            {VIEWS.filter((each) => each.group === group).map(entry)}
          </div>
        ))}
      </nav>
      <footer>
        <span class={`connection ${state}`} role="status">
          <span>{CONNECTION[state]}</span>
        </span>
        <button
          class="bare"
          aria-label={`Switch to ${other}`}
          title={`Switch to ${other}`}
          onClick={() => chooseTheme(other)}
        >
          <Icon name={other === "dark" ? "moon" : "sun"} />
        </button>
      </footer>
    </header>
  );
}
