/** The frame around every view: which game it shows, and what stands in when it can show none. */
import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { useAnswer } from "../api/answer";
import { connection } from "../api/connection";
import type { GameRow, Person } from "../api/core";
import { knock } from "../api/feed";
import { GameContext, useLoadedGame } from "../api/game";
import { followLink, linkHere, setQuery, useAddress } from "../browser/address";
import { useSignal } from "../browser/signal";
import { person } from "../parts/access";
import { Empty, EmptyCard, Loaded, Notice, playCommand, Screen, Snippet } from "../parts/layout";
import { Menu } from "./Menu";
import { VIEWS, type View } from "./views";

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

function NoSuchView(): VNode {
  return <EmptyCard title="There is no such view">Choose one from the menu.</EmptyCard>;
}

/** Guessing would show one game's data under a link that was made for another. */
function WhichGame({ games, asked }: { games: string[]; asked?: string }): VNode {
  return (
    <section class="card">
      <Empty title="Which game?">
        {asked
          ? `This server has no game named ${asked}.`
          : "This address names none, and the server has several."}
      </Empty>
      <p class="row choices">
        {games.map((game) => (
          <a key={game} class="button" href={linkHere({ game })}>
            {game}
          </a>
        ))}
      </p>
    </section>
  );
}

function SignedOut(): VNode {
  const name = useSignal(person)?.name;
  return (
    <section class="card">
      {name ? (
        <Empty title="Your link no longer works">
          This browser was signed in as <bdi>{name}</bdi>. Ask whoever runs the server for a new
          link. Your drafts are kept in this browser.
        </Empty>
      ) : (
        <Empty title="This browser is not let in">
          Open the address that the server printed when it started, or ask whoever runs it for a
          link. Your drafts are kept in this browser.
        </Empty>
      )}
      <p class="row choices">
        <button onClick={() => void knock()}>Try again</button>
      </p>
    </section>
  );
}

function Away({ silent }: { silent: boolean }): VNode {
  return (
    <div class="away">
      <Notice tone="warn">
        <b>{silent ? "The server is not answering." : "The server cannot be reached."}</b> What you
        see may be out of date. Your draft is safe, and this page reconnects by itself.
      </Notice>
    </div>
  );
}

export function App(): VNode {
  const { path, query } = useAddress();
  const view = path.length ? VIEWS.find((each) => each.path === path[0]) : VIEWS[0];
  const answer = useAnswer<{ games: GameRow[] }>("/api/games", {
    kinds: ["manifest", "session"],
    interval: 1000,
  });
  const games = answer.data?.games.map(({ name }) => name) ?? [];

  const me = useAnswer<Person>("/api/me", { kinds: [], interval: 1000 }).data;
  useEffect(() => void (me && person.set(me)), [me]);

  // The address always names its game, so that it means the same when there are more. The front
  // page, which is no link to anything, opens the one that was played last.
  const { game } = query;
  const implied = games.length === 1 || path.length === 0 ? games[0] : undefined;
  useLayoutEffect(() => void (!game && implied && setQuery({ game: implied })), [game, implied]);

  const state = useSignal(connection);
  function body(): VNode {
    if (state === "refused") return <SignedOut />;
    if (!view) return <NoSuchView />;
    return (
      <Loaded answer={answer}>
        {() => {
          if (games.length === 0) return <Welcome view={view} />;
          if (game && games.includes(game))
            return <GameScreen key={game} name={game} view={view} />;
          return (game || !implied) && <WhichGame games={games} asked={game} />;
        }}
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
        {(state === "lost" || state === "silent") && <Away silent={state === "silent"} />}
        {body()}
      </main>
    </div>
  );
}
