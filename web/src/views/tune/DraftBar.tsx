/** The draft, at the foot of the screen: review it, settle conflicts, and publish it. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Revision } from "../../api/core";
import { useRoute } from "../../api/views";
import { exact, plural } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Notice } from "../../parts/layout";
import { Name } from "../../parts/Table";
import { Changes } from "./Changes";
import { changeDraft, editId, EMPTY_DRAFT, type Edit } from "./draft";
import { Signature, type Publisher } from "./publishing";
import type { Sheet } from "./sheet";

function Conflicts({ sheet, conflicts }: { sheet: Sheet; conflicts: Edit[] }): VNode {
  const revisions = useRoute<{ revisions: Revision[] }>("revisions", { limit: 20 }, ["values"], 50)
    .data?.revisions;
  const culprit = revisions?.find(({ changes }) =>
    changes.some(({ key }) => conflicts.some((edit) => edit.key === key)),
  );
  const theirs = conflicts.map((edit) => ({
    ...edit,
    from: edit.was,
    to: sheet.published(edit.difficulty, edit.key)!,
  }));
  const settle = (edits: Edit[], all = ""): VNode => (
    <>
      <button onClick={() => sheet.insist(edits)}>Keep {all}mine</button>{" "}
      <button onClick={() => sheet.drop(edits)}>Take {all}theirs</button>
    </>
  );
  const choice = (index: number): VNode => {
    const edit = conflicts[index]!;
    return (
      <>
        Yours is{" "}
        <b>
          <Name text={exact(sheet.value(edit.difficulty, edit.key))} />
        </b>{" "}
        {settle([edit])}
      </>
    );
  };
  return (
    <Notice tone="bad">
      <h3>{plural(conflicts.length, "value")} changed while you were editing</h3>
      {culprit && (
        <p>
          Revision {culprit.revision}, by <Name text={culprit.author || "someone"} />
          {culprit.note && (
            <>
              : <q>{culprit.note}</q>
            </>
          )}
        </p>
      )}
      <Changes changes={theirs} after={choice} />
      {conflicts.length > 1 && settle(conflicts, "all of ")}
    </Notice>
  );
}

export function DraftBar({ sheet, publisher }: { sheet: Sheet; publisher: Publisher }): VNode {
  const [reviewing, setReviewing] = useState(false);
  const { edits, conflicts, game, draft } = sheet;

  async function publish(event: Event): Promise<void> {
    event.preventDefault();
    const sent = edits.map(({ difficulty, key, value }) => ({
      key,
      difficulty: difficulty ?? undefined,
      ...(value === null ? { unset: true } : { value }),
    }));
    if (!(await publisher.send("revisions", { note: draft.note, edits: sent }, game.revision)))
      return;
    // What was edited while the request was on its way stays, on top of what was just published.
    changeDraft(game.name, (now) => {
      const later = { ...now.edits };
      for (const edit of edits) {
        const id = editId(edit.difficulty, edit.key);
        if (later[id]?.value === edit.value) delete later[id];
        else if (later[id])
          later[id] = { ...later[id], was: sheet.value(edit.difficulty, edit.key) };
      }
      return { note: "", edits: later };
    });
  }

  const undo = (index: number): VNode => (
    <button
      class="bare"
      aria-label={`Undo the edit to ${edits[index]!.key}`}
      onClick={() => sheet.drop([edits[index]!])}
    >
      <Icon name="undo" /> Undo
    </button>
  );
  return (
    <div class="dock">
      {publisher.report}
      {edits.length > 0 && (
        <section class="draft" aria-label="Draft">
          {conflicts.length > 0 && !publisher.busy && (
            <Conflicts sheet={sheet} conflicts={conflicts} />
          )}
          {reviewing && <Changes changes={edits.map((edit) => sheet.change(edit))} after={undo} />}
          <form onSubmit={publish}>
            <button
              type="button"
              class="bare summary"
              aria-expanded={reviewing}
              onClick={() => setReviewing(!reviewing)}
            >
              {plural(edits.length, "change")} in your draft
            </button>
            <input
              class="note-field"
              type="text"
              aria-label="Note"
              placeholder="Why this change?"
              value={draft.note}
              onInput={({ currentTarget: { value } }) =>
                changeDraft(game.name, (now) => ({ ...now, note: value }))
              }
            />
            <Signature />
            <button type="button" onClick={() => changeDraft(game.name, () => EMPTY_DRAFT)}>
              Discard
            </button>
            <button class="primary" disabled={conflicts.length > 0 || publisher.busy}>
              Publish
            </button>
          </form>
        </section>
      )}
    </div>
  );
}
