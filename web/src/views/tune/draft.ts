/** Edits that are not published yet. They are kept in the browser, and shared by its tabs. */
import { parseJson, printJson } from "../../api/json";
import type { Scalar } from "../../api/types";
import { signal, useSignal, type Signal } from "../../browser/signal";

export interface Edit {
  difficulty: string | null;
  key: string;
  /** Null gives the cell back to the aspect file, or to the base. */
  value: Scalar | null;
  /** The published value when the edit was made. If that changes, someone else has been here. */
  was: Scalar;
}

export interface Draft {
  note: string;
  /** By `editId`. */
  edits: Record<string, Edit>;
}

export const EMPTY_DRAFT: Draft = { note: "", edits: {} };

const PREFIX = "gamespect.draft.";
const drafts = new Map<string, Signal<Draft>>();

export function editId(difficulty: string | null, key: string): string {
  return `${key}@${difficulty ?? ""}`;
}

function stored(game: string): Draft {
  const text = localStorage.getItem(PREFIX + game);
  return text ? (parseJson(text) as Draft) : EMPTY_DRAFT;
}

function draftOf(game: string): Signal<Draft> {
  if (!drafts.has(game)) drafts.set(game, signal(stored(game)));
  return drafts.get(game)!;
}

addEventListener("storage", ({ key }) => {
  const game = key?.startsWith(PREFIX) && key.slice(PREFIX.length);
  if (game) drafts.get(game)?.set(stored(game));
});

export function useDraft(game: string): Draft {
  return useSignal(draftOf(game));
}

export function changeDraft(game: string, change: (draft: Draft) => Draft): void {
  const draft = change(draftOf(game).get());
  draftOf(game).set(draft);
  localStorage.setItem(PREFIX + game, printJson(draft));
}

/** `change` may alter the copy that it is given. */
export function changeEdits(game: string, change: (edits: Draft["edits"]) => void): void {
  changeDraft(game, (draft) => {
    const edits = { ...draft.edits };
    change(edits);
    return { ...draft, edits };
  });
}
