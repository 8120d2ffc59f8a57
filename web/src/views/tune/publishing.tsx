/** Making a revision, from the draft or from an earlier one, and saying how it went. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useServerAway } from "../../api/connection";
import type { Published } from "../../api/core";
import { useGame } from "../../api/game";
import { explain, isAnswer, post } from "../../api/http";
import { signal, useSignal } from "../../browser/signal";
import { person } from "../../parts/access";
import { sentence } from "../../parts/format";
import { Icon } from "../../parts/Icon";
import { Notice } from "../../parts/layout";

const STORED_AUTHOR = "gamespect.author";

export const author = signal(localStorage.getItem(STORED_AUTHOR) ?? "");
author.listen((name) => localStorage.setItem(STORED_AUTHOR, name));

/** The end of a draft's form: its note, its author's name, and the buttons. */
export function PublishControls(props: {
  publisher: Publisher;
  disabled: boolean;
  note: string;
  onNote: (note: string) => void;
  onDiscard: () => void;
}): VNode {
  const { busy } = props.publisher;
  const signature = useSignal(author);
  const tokenName = useSignal(person)?.name;
  return (
    <>
      <input
        class="note-field"
        type="text"
        aria-label="Note"
        placeholder="Why this change?"
        value={props.note}
        onInput={(event) => props.onNote(event.currentTarget.value)}
      />
      <input
        type="text"
        aria-label="Your name"
        placeholder="Your name"
        size={10}
        value={tokenName ?? signature}
        disabled={Boolean(tokenName)}
        onInput={(event) => author.set(event.currentTarget.value)}
      />
      <button type="button" onClick={props.onDiscard}>
        Discard
      </button>
      <button class="primary" disabled={props.disabled || busy} aria-busy={busy}>
        {busy ? "Publishing…" : "Publish"}
      </button>
    </>
  );
}

export interface Publisher {
  busy: boolean;
  failed: boolean;
  /** Says whether the server took it. `basedOn` is the newest revision that the person has seen. */
  send(route: "revisions" | "revert" | "aspects", body: object, basedOn: number): Promise<boolean>;
  /** How the last one went. */
  report: VNode | null;
}

function failure(error: unknown): string {
  if (!isAnswer(error))
    return `${sentence(explain(error))} History will show whether this got through.`;
  if (error.status !== 409) return `Nothing was published: ${error.message}`;
  return "Someone else published a moment before you, so nothing of yours was. Look at what changed, then try again.";
}

/** A revision moves what is under the pointer, so the second half of a double click is dropped. */
function dropRepeatedClicks(): void {
  function judge(click: MouseEvent): void {
    if (click.detail < 2) return removeEventListener("click", judge, true);
    click.preventDefault();
    click.stopPropagation();
  }
  addEventListener("click", judge, true);
}

export function usePublisher(): Publisher {
  const game = useGame();
  const away = useServerAway();
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);
  const [result, setResult] = useState<Published | string | null>(null);
  const unreached = useRef(false);

  async function send(route: string, body: object, basedOn: number): Promise<boolean> {
    if (sending.current) return false;
    sending.current = true;
    dropRepeatedClicks();
    setBusy(true);
    setResult(null);
    const signed = { ...body, based_on: basedOn, author: author.get().trim() || undefined };
    const outcome = await post<Published>(game.name, route, signed).catch((error: unknown) => {
      unreached.current = !isAnswer(error);
      return failure(error);
    });
    setResult(outcome);
    setBusy((sending.current = false));
    return typeof outcome !== "string";
  }

  // A report goes when it stops being true: the server is back, or a later revision is in force.
  useEffect(() => {
    if (!away) setResult((said) => (typeof said === "string" && unreached.current ? null : said));
  }, [away]);
  useEffect(
    () =>
      setResult((said) =>
        said && typeof said !== "string" && said.revision < game.revision ? null : said,
      ),
    [game.revision],
  );

  const close = (
    <button class="bare close" aria-label="Dismiss" onClick={() => setResult(null)}>
      <Icon name="close" />
    </button>
  );
  if (busy) {
    const waiting = away && (
      <Notice tone="warn">
        The server is not answering. This is still on its way, and is published if the server wakes.
      </Notice>
    );
    return { busy, failed: false, send, report: waiting || null };
  }
  if (result === null) return { busy, failed: false, send, report: null };
  const report =
    typeof result === "string" ? (
      <Notice tone="bad">
        {close}
        {result}
      </Notice>
    ) : (
      <Notice tone={result.warnings.length ? "warn" : "good"}>
        {close}
        <b>
          {result.published
            ? `Published revision ${result.revision}.`
            : "The game has that already."}
        </b>{" "}
        {result.published &&
          "Live values apply at once, and the rest from each player’s next round."}
        {result.warnings.map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
      </Notice>
    );
  return { busy, failed: typeof result === "string", send, report };
}
