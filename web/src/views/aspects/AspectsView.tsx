/** The Aspects view: edits the aspect files, and pushes them to running games. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useGame } from "../../api/game";
import { useRoute } from "../../api/views";
import { link } from "../../browser/address";
import { useMayEdit, ViewOnly } from "../../parts/access";
import { Conflict, overtaken, Settle } from "../../parts/conflicts";
import { Segments } from "../../parts/controls";
import { plural } from "../../parts/format";
import { useKept } from "../../parts/kept";
import { Badge, Loaded, Notice, Screen } from "../../parts/layout";
import { PublishControls, usePublisher } from "../tune/publishing";
import type { AspectFile, Aspects, Problem } from "./api";
import { completer } from "./completion";
import { Editor } from "./Editor";
import { useChecked, useEdits } from "./edits";
import { SwitchedOff, type Show } from "./SwitchedOff";

function Problems({ problems, show }: { problems: Problem[]; show: Show }): VNode {
  return (
    <ul class="problems" aria-label="Problems">
      {problems.map(({ severity, message, notes, file, line }, index) => (
        <li key={index} class={severity}>
          {file && (
            <button class="bare" onClick={() => show(file, line!)}>
              {file}:{line}
            </button>
          )}
          <span>
            {message}
            {notes.map((note) => (
              <small key={note}>{note}</small>
            ))}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Workbench({ published }: { published: Aspects }): VNode {
  const game = useGame().name;
  const mayEdit = useMayEdit() && published.hot;
  const publisher = usePublisher();
  const [stored, changeEdits] = useEdits(game);
  const [place, setPlace] = useState<{ path?: string; line?: number }>({});
  const [note = "", setNote] = useKept<string>("note on aspects");

  const publishedText = (path: string): string | undefined =>
    published.files.find((file) => file.path === path)?.text;
  const edits = stored.filter(({ path, text }) => mayEdit && text !== publishedText(path));
  // The others have been published, and wait for their text to come back.
  const waiting = edits.filter(({ text, was }) => text !== was);
  const conflicts = waiting.filter(({ path, text, was }) =>
    overtaken({ was, now: publishedText(path) ?? "", mine: text }),
  );
  const sent = waiting.map(({ path, kind, text }) => ({ path, kind, text }));
  const checked = useChecked(game, sent, published.revision);
  const editOf = (path: string): AspectFile | undefined => edits.find((edit) => edit.path === path);
  const files = [
    ...published.files.map((file) => editOf(file.path) ?? file),
    ...edits.filter(({ path }) => publishedText(path) === undefined),
  ].sort((a, b) => a.kind.localeCompare(b.kind) || a.path.localeCompare(b.path));
  const file = files.find(({ path }) => path === place.path) ?? files[0]!;
  const show: Show = (path, line) => setPlace({ path, line });

  function edit(text: string): void {
    const { path, kind } = file;
    const was = edits.find((each) => each.path === path)?.was ?? publishedText(path)!;
    changeEdits((all) => [
      ...all.filter((each) => each.path !== path),
      ...(text === publishedText(path) || text === was ? [] : [{ path, kind, text, was }]),
    ]);
  }

  async function publish(event: Event): Promise<void> {
    event.preventDefault();
    if (!(await publisher.send("aspects", { note, files: sent }, published.revision))) return;
    setNote("");
    // Each edit stays until its text comes back as published, and so does what was typed meanwhile.
    changeEdits((all) =>
      all.map((each) => ({
        ...each,
        was: sent.find(({ path }) => path === each.path)?.text ?? each.was,
      })),
    );
  }

  function discard(): void {
    changeEdits(() => []);
    setNote("");
  }

  const keep = (path: string): void =>
    changeEdits((all) =>
      all.map((each) => (each.path === path ? { ...each, was: publishedText(path) ?? "" } : each)),
    );
  const take = (path: string): void =>
    changeEdits((all) => all.filter((each) => each.path !== path));
  useEffect(
    () =>
      changeEdits((all) =>
        all.filter(({ path, text, was }) => text !== publishedText(path) && text !== was),
      ),
    [published.revision],
  );

  return (
    <>
      {published.hot ? (
        <ViewOnly />
      ) : (
        <Notice tone="plain">
          <b>This build takes no pushed advice.</b> Weave it with <code>--hot</code>, and what you
          edit here runs from each player’s next round.
        </Notice>
      )}
      {published.notices.map((notice) => (
        <Notice key={notice} tone="warn">
          {notice}
        </Notice>
      ))}
      {published.pushed && <SwitchedOff show={show} />}
      <section class="card aspects" aria-label="Aspect files">
        <header>
          <Segments
            label="File"
            value={file.path}
            choices={files.map(({ path }) => [path, editOf(path) ? `${path} •` : path])}
            onChange={(path) => setPlace({ path })}
          />
          <Badge tone={published.pushed ? "accent" : "plain"}>
            {published.pushed ? "Pushed" : "As built"}
          </Badge>
        </header>
        <Editor
          file={file}
          readOnly={!mayEdit || file.kind === "spec"}
          problems={checked?.problems}
          goTo={place.line ? (place as { line: number }) : undefined}
          complete={completer(game, () => files.map(({ text }) => text))}
          onChange={edit}
        />
      </section>
      <div class="dock">
        {waiting.length === 0 && publisher.report}
        {waiting.length > 0 && (
          <section class="draft" aria-label="Draft">
            {(publisher.failed || publisher.busy) && publisher.report}
            {conflicts.length > 0 && !publisher.busy && (
              <Conflict count={conflicts.length} noun="file">
                {conflicts.map(({ path }) => (
                  <p key={path}>
                    Publishing your <code>{path}</code> would undo{" "}
                    <a href={link("/tune/history")}>what changed</a>.{" "}
                    <Settle keep={() => keep(path)} take={() => take(path)} />
                  </p>
                ))}
              </Conflict>
            )}
            {checked && checked.problems.length > 0 && (
              <Problems problems={checked.problems} show={show} />
            )}
            <form onSubmit={publish}>
              <b class="verdict" role="status">
                {!checked
                  ? "Checking…"
                  : checked.ok
                    ? "Ready to publish"
                    : plural(
                        checked.problems.filter(({ severity }) => severity === "error").length,
                        "error",
                      )}
              </b>
              <PublishControls
                publisher={publisher}
                disabled={!checked?.ok || conflicts.length > 0}
                note={note}
                onNote={setNote}
                onDiscard={discard}
              />
            </form>
          </section>
        )}
      </div>
    </>
  );
}

export function AspectsView(): VNode {
  const game = useGame().name;
  const answer = useRoute<Aspects>("aspects", {}, ["values", "manifest"], 50);
  return (
    <Screen
      title="Aspects"
      about="Change the rules themselves. Running games take them from their next round."
    >
      <Loaded answer={answer}>{(data) => <Workbench key={game} published={data} />}</Loaded>
    </Screen>
  );
}
