/** The list of revisions, from which one can go back to an earlier one. */
import { type ComponentChildren, Fragment, type VNode } from "preact";
import type { LostRevision, Revision } from "../../api/core";
import { useGame } from "../../api/game";
import { useRoute } from "../../api/views";
import { link, setQuery, useAddress, wholeNumber } from "../../browser/address";
import { useMayEdit } from "../../parts/access";
import { dateTime, revisionName } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Badge, EmptyCard, Loaded } from "../../parts/layout";
import { Overrides, useStronger } from "../../parts/Stronger";
import { Name } from "../../parts/Table";
import { Changes } from "./Changes";
import { Lapses, Lost } from "./Events";
import type { Publisher } from "./publishing";

const PAGE = 20;

interface Page {
  revisions: Revision[];
  lost: LostRevision[];
}

function Entry(props: {
  revision: number;
  newest: number;
  publisher: Publisher;
  by?: VNode;
  children: ComponentChildren;
}): VNode {
  const { revision, newest, publisher } = props;
  const name = revisionName(revision);
  const mayEdit = useMayEdit();
  return (
    <li aria-label={name}>
      <div>
        <h2>
          {name} {revision === newest && <Badge tone="good">in force</Badge>}
        </h2>
        {props.by}
      </div>
      <div>{props.children}</div>
      <div class="row">
        {revision > 0 && <a href={link("/rounds/compare", { b: revision })}>Did it help?</a>}
        {revision !== newest && (
          <button
            disabled={publisher.busy || !mayEdit}
            aria-label={`Revert to ${name.toLowerCase()}`}
            onClick={() => void publisher.send("revert", { revision }, newest)}
          >
            <Icon name="undo" /> Revert to this
          </button>
        )}
      </div>
    </li>
  );
}

export function History({ publisher }: { publisher: Publisher }): VNode {
  const game = useGame();
  const stronger = useStronger();
  const before = wholeNumber(useAddress().query.before);
  const answer = useRoute<Page>("revisions", { before, limit: PAGE }, ["values"], 50);
  if (game.revision === 0 && !answer.data?.lost.length) {
    return (
      <EmptyCard
        title="Nothing has been published yet"
        command={`gamespect set ${game.params[0]?.name ?? "NAME"}=VALUE`}
      >
        The game runs on its defaults. Publish a change from <a href={link("/tune")}>Parameters</a>,
        or with this command.
      </EmptyCard>
    );
  }
  const list = ({ revisions, lost }: Page): VNode => {
    const oldest = revisions.at(-1)?.revision ?? 1;
    // A revert rests on what this list shows, so it cannot undo a revision that is not on it yet.
    const newest = before === undefined ? (revisions[0]?.revision ?? 0) : game.revision;
    const shared = { newest, publisher };
    const lastToChange = (param: string): number | undefined =>
      revisions.find(({ changes }) => changes.some(({ key }) => key.split("[")[0] === param))
        ?.revision;
    const lostBetween = (low: number, high = before ?? Infinity): VNode[] =>
      lost
        .filter(({ revision }) => revision > low && revision < high)
        .map((each) => <Lost key={each.revision} {...each} />);
    const isLast = oldest <= 1 || revisions.length < PAGE;
    return (
      <>
        <ol class="history">
          {revisions.map(({ revision, author, created, note, changes, lapses }, index) => {
            const by = (
              <p class="quiet">
                {author && <Name text={author} />} <time>{dateTime(created)}</time>
              </p>
            );
            return (
              <Fragment key={revision}>
                {lostBetween(revision, revisions[index - 1]?.revision)}
                <Lapses lapses={lapses} />
                <Entry revision={revision} by={by} {...shared}>
                  {note && (
                    <p class="said" dir="auto">
                      {note}
                    </p>
                  )}
                  <Changes changes={changes} />
                  <Overrides
                    named
                    entries={stronger.filter(
                      ({ active, param }) => active && lastToChange(param) === revision,
                    )}
                  />
                </Entry>
              </Fragment>
            );
          })}
          {isLast && lostBetween(0, revisions.at(-1)?.revision)}
          {isLast && (
            <Entry revision={0} {...shared}>
              <p class="quiet">The values in the aspect files.</p>
            </Entry>
          )}
        </ol>
        {(before !== undefined || !isLast) && (
          <footer class="pager">
            <button disabled={before === undefined} onClick={() => setQuery({ before: null })}>
              Newest
            </button>
            <button disabled={isLast} onClick={() => setQuery({ before: oldest })}>
              Older
            </button>
          </footer>
        )}
      </>
    );
  };
  return (
    <section class="card">
      <Loaded answer={answer}>{list}</Loaded>
    </section>
  );
}
