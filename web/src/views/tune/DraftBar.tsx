/** The draft, at the foot of the screen: review it, settle conflicts, and publish it. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Revision } from "../../api/core";
import { useRoute } from "../../api/views";
import { useSignal } from "../../browser/signal";
import { Conflict, Settle } from "../../parts/conflicts";
import { exact, plural } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Name } from "../../parts/Table";
import { Changes } from "./Changes";
import { changeDraft, editId, EMPTY_DRAFT, type Edit } from "./draft";
import { refused, type Refused } from "./fields";
import { PublishControls, type Publisher } from "./publishing";
import type { Sheet } from "./sheet";

function Conflicts({ sheet, conflicts }: { sheet: Sheet; conflicts: Edit[] }): VNode {
  const revisions = useRoute<{ revisions: Revision[] }>("revisions", { limit: 20 }, ["values"], 50)
    .data?.revisions;
  const culprits = new Set(
    conflicts.flatMap(
      (edit) =>
        revisions?.find(({ changes }) => changes.some((change) => sheet.moves(change, edit))) ?? [],
    ),
  );
  const theirs = conflicts.map((edit) => ({
    ...edit,
    from: edit.was,
    to: sheet.published(edit.difficulty, edit.key)!,
  }));
  const settle = (edits: Edit[], all = false): VNode => (
    <Settle all={all} keep={() => sheet.insist(edits)} take={() => sheet.drop(edits)} />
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
    <Conflict count={conflicts.length} noun="value">
      {[...culprits].map(({ revision, author, note }) => (
        <p key={revision}>
          Revision {revision}, by <Name text={author || "someone"} />
          {note && (
            <>
              : <q>{note}</q>
            </>
          )}
        </p>
      ))}
      <Changes changes={theirs} after={choice} />
      {conflicts.length > 1 && settle(conflicts, true)}
    </Conflict>
  );
}

function Misfit({ id, label, problem }: Refused): VNode {
  return (
    <p class="trouble" role="status">
      Before you publish, mend{" "}
      <button class="bare" onClick={() => document.getElementById(`${id}-box`)?.focus()}>
        {label}
      </button>
      : {problem.toLowerCase()}, or press Escape there.
    </p>
  );
}

export function DraftBar({ sheet, publisher }: { sheet: Sheet; publisher: Publisher }): VNode {
  const [reviewing, setReviewing] = useState(false);
  const { edits, conflicts, game, draft } = sheet;
  const misfits = useSignal(refused);

  async function publish(event: Event): Promise<void> {
    event.preventDefault();
    // Leaving a box for this button may have refused it since the last draw.
    if (refused.get().length) return;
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

  function discard(): void {
    for (const { forget } of refused.get()) forget();
    changeDraft(game.name, () => EMPTY_DRAFT);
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
          {misfits.map((misfit) => (
            <Misfit key={misfit.id} {...misfit} />
          ))}
          <form onSubmit={publish}>
            <button
              type="button"
              class="bare summary"
              aria-expanded={reviewing}
              onClick={() => setReviewing(!reviewing)}
            >
              {plural(edits.length, "change")} in your draft
            </button>
            <PublishControls
              publisher={publisher}
              disabled={conflicts.length + misfits.length > 0}
              note={draft.note}
              onNote={(note) => changeDraft(game.name, (now) => ({ ...now, note }))}
              onDiscard={discard}
            />
          </form>
        </section>
      )}
    </div>
  );
}
