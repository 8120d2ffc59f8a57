/** The frame around every view: the menu, the choice of game, and the state of the connection. */
import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { useAnswer } from "../api/answer";
import { connection } from "../api/connection";
import type { GameRow, Person } from "../api/core";
import { plainChoices, Select } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Empty, Loaded, Notice, playCommand, Screen, Snippet } from "../parts/layout";
import { person } from "./access";
import { followLink, go, link, setQuery, useAddress } from "./address";
import { GameContext, useLoadedGame } from "./game";
import { useSignal } from "./signal";
import { chooseTheme, useTheme } from "./theme";
import { VIEWS, type View } from "./views";

const CONNECTION = {
  connecting: "Connecting…",
  open: "Connected",
  silent: "No answer",
  lost: "Reconnecting…",
  refused: "Signed out",
};

function Menu({ view, games, game }: { view?: View; games: string[]; game?: string }): VNode {
  const state = useSignal(connection);
  const other = useTheme() === "dark" ? "light" : "dark";
  return (
    <header class="menu">
      <a class="brand" href={link("/live")} aria-label="gamespect">
        <img src="/icon.svg" alt="" width="26" height="26" />
        <span>gamespect</span>
      </a>
      {games.length > 1 ? (
        <Select
          label="Game"
          value={game}
          choices={plainChoices(games)}
          onChange={(name) => go(link(`/${view?.path ?? ""}`, { game: name }))}
        />
      ) : (
        game && <p class="game">{game}</p>
      )}
      <nav aria-label="Views">
        {VIEWS.map((each) => (
          <a
            key={each.path}
            href={link(`/${each.path}`)}
            aria-current={each === view ? "page" : undefined}
          >
            <Icon name={each.icon} />
            {each.name}
          </a>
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

/** A view that fails takes only itself down. */
function Guarded({ view }: { view: View }): VNode {
  const [error, reset] = useErrorBoundary(reportError);
  useEffect(reset, [useAddress()]);
  return error ? (
    <Notice tone="bad">This view could not be drawn: {String(error)}</Notice>
  ) : (
    <view.Body />
  );
}

function GameScreen({ name, view }: { name: string; view: View }): VNode {
  return (
    <Loaded answer={useLoadedGame(name)}>
      {(game) => (
        <GameContext.Provider value={game}>
          <Guarded key={view.path} view={view} />
        </GameContext.Provider>
      )}
    </Loaded>
  );
}

function Welcome({ view }: { view: View }): VNode {
  return (
    <Screen title={view.name}>
      <section class="card">
        <Empty title="No game has connected yet">Once one has, this view shows {view.shows}.</Empty>
        <ol class="steps">
          <li>
            Build the game with its aspects woven in.
            <Snippet text={'make CC="gamespect cc -a tuning.gs gcc"'} />
          </li>
          <li>
            Play it. This page fills in by itself.
            <Snippet text={playCommand()} />
          </li>
        </ol>
      </section>
    </Screen>
  );
}

function Message(props: { title: string; text: string; command?: string }): VNode {
  return (
    <section class="card">
      <Empty title={props.title} command={props.command}>
        {props.text}
      </Empty>
    </section>
  );
}

export function App(): VNode {
  const { path, query } = useAddress();
  const view = path.length ? VIEWS.find((each) => each.path === path[0]) : VIEWS[0];
  const answer = useAnswer<{ games: GameRow[] }>("/api/games", {
    kinds: ["manifest", "session"],
    pace: 1000,
  });
  const games = answer.data?.games.map(({ name }) => name) ?? [];

  const me = useAnswer<Person>("/api/me", { kinds: [], pace: 1000 }).data;
  useEffect(() => person.set(me), [me]);

  // The list's order changes as games are played, and the page must not change with it.
  const first = useRef<string | undefined>(undefined);
  first.current ??= games[0];
  const game = query.game ?? first.current;
  useEffect(
    () => void (games.length > 1 && !query.game && setQuery({ game })),
    [games.length, query.game],
  );

  const state = useSignal(connection);
  const [lost, refused] = [state === "lost" || state === "silent", state === "refused"];
  function body(): VNode {
    if (refused) {
      const text = "Open the address that the server printed when it started: it holds the token.";
      return <Message title="This browser is not let in" text={text} command="gamespect serve" />;
    }
    if (!view) return <Message title="There is no such view" text="Choose one from the menu." />;
    return (
      <Loaded answer={answer}>
        {() => (game ? <GameScreen key={game} name={game} view={view} /> : <Welcome view={view} />)}
      </Loaded>
    );
  }
  return (
    <div class="app" onClick={followLink}>
      <a class="skip" href="#view">
        Skip the menu
      </a>
      <Menu view={view} games={games.sort()} game={game} />
      <main id="view" tabIndex={-1}>
        {lost && !refused && (
          <Notice tone="warn">
            <b>The server cannot be reached.</b> What you see may be out of date. Your draft is
            safe, and this page reconnects by itself.
          </Notice>
        )}
        {body()}
      </main>
    </div>
  );
}
