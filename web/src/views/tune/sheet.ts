/** The published values with the draft laid over them: what every control reads and writes. */
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Change, Layer, Values } from "../../api/core";
import { useGame, type Game } from "../../api/game";
import type { Scalar } from "../../api/types";
import { useMayEdit } from "../../parts/access";
import { overtaken } from "../../parts/conflicts";
import { changeEdits, editId, EMPTY_DRAFT, useDraft, type Draft, type Edit } from "./draft";
import { cellKeys, flatCells, same } from "./params";

/** A difficulty, or null for the base, which they all start from. */
export type Column = string | null;

export function columnName(column: Column): string {
  return column ?? "All difficulties";
}

/** One column's cells, by key. */
interface Cells {
  values: Map<string, Scalar>;
  file: Map<string, Scalar>;
  overrides: Map<string, Scalar>;
}

export function readColumns({ params, base, difficulties }: Values): Map<Column, Cells> {
  const byKey = (value: (param: Values["params"][number]) => Scalar[]): Map<string, Scalar> =>
    new Map(
      params.flatMap((param) => {
        const cells = value(param);
        return cellKeys(param).map((key, at) => [key, cells[at]!] as const);
      }),
    );
  const read = (layer: Layer): Cells => ({
    values: byKey((param) => flatCells(param.axes, layer.values[param.name]!)),
    file: new Map(Object.entries(layer.file)),
    overrides: new Map(Object.entries(layer.overrides)),
  });
  return new Map<Column, Cells>([
    [null, { ...read(base), file: byKey((param) => flatCells(param.axes, param.default)) }],
    ...difficulties.map((layer) => [layer.name, read(layer)] as const),
  ]);
}

/**
 * A sheet shows one moment. An edit that takes time, such as typing or a paste, is made through the
 * sheet of the moment when it began, so that it remembers the values that were then on show.
 */
export class Sheet {
  constructor(
    readonly game: Game,
    private readonly cells: Map<Column, Cells>,
    readonly draft: Draft,
    private readonly newest: { current: Map<Column, Cells> },
  ) {}

  get columns(): Column[] {
    return [...this.cells.keys()];
  }

  get edits(): Edit[] {
    return Object.values(this.draft.edits);
  }

  /** Undefined for a cell or a difficulty that the game no longer has. */
  published(column: Column, key: string): Scalar | undefined {
    return this.cells.get(column)?.values.get(key);
  }

  /** What the aspect files give a cell. A difficulty may give nothing. */
  fileValue(column: Column, key: string): Scalar | undefined {
    return this.cells.get(column)?.file.get(key);
  }

  edit(column: Column, key: string): Edit | undefined {
    return this.draft.edits[editId(column, key)];
  }

  /** What people have set a cell to, counting the draft. */
  override(column: Column, key: string): Scalar | undefined {
    const edit = this.edit(column, key);
    return edit ? (edit.value ?? undefined) : this.cells.get(column)?.overrides.get(key);
  }

  /** Whether a difficulty has no value of its own here, and so takes the base's. */
  follows(column: Column, key: string): boolean {
    return (this.override(column, key) ?? this.fileValue(column, key)) === undefined;
  }

  value(column: Column, key: string): Scalar {
    const own = this.override(column, key) ?? this.fileValue(column, key);
    return own ?? this.override(null, key) ?? this.fileValue(null, key)!;
  }

  /** Whether publishing this would change nothing. Holding an inherited value does change it. */
  isPublished(column: Column, key: string, value: Scalar | null): boolean {
    const cells = this.newest.current.get(column);
    const override = cells?.overrides.get(key);
    return value === null ? override === undefined : same(value, override ?? cells?.file.get(key));
  }

  /** Null takes an override away. Undefined, or what is published, leaves the draft instead. */
  set(column: Column, values: (readonly [key: string, value: Scalar | null | undefined])[]): void {
    changeEdits(this.game.name, (edits) => {
      for (const [key, value] of values) {
        const id = editId(column, key);
        const was = edits[id]?.was ?? this.published(column, key)!;
        if (value === undefined || this.isPublished(column, key, value)) delete edits[id];
        else edits[id] = { difficulty: column, key, value, was };
      }
    });
  }

  drop(dropped: Edit[]): void {
    changeEdits(this.game.name, (edits) => {
      for (const { difficulty, key } of dropped) delete edits[editId(difficulty, key)];
    });
  }

  /** Edits to cells that someone has since changed to something else. */
  get conflicts(): Edit[] {
    return this.edits.filter(({ difficulty, key, was }) => {
      const now = this.published(difficulty, key);
      return now !== undefined && overtaken({ was, now, mine: this.value(difficulty, key) });
    });
  }

  /** Whether a published change moved what an edit's cell shows. */
  moves(change: Change, { difficulty, key }: Edit): boolean {
    const cells = this.cells.get(difficulty);
    const inherits = !cells?.overrides.has(key) && !cells?.file.has(key);
    return (
      change.key === key &&
      (change.difficulty === difficulty || (change.difficulty === null && inherits))
    );
  }

  /** The person has seen what these would replace, and means to. */
  insist(kept: Edit[]): void {
    changeEdits(this.game.name, (edits) => {
      for (const edit of kept) {
        const { difficulty, key } = edit;
        edits[editId(difficulty, key)] = { ...edit, was: this.published(difficulty, key)! };
      }
    });
  }

  change({ difficulty, key, value, was }: Edit): Change {
    const from = this.published(difficulty, key) ?? was;
    return {
      difficulty,
      key,
      from,
      to: value ?? this.value(difficulty, key),
      unset: value === null,
    };
  }
}

export function useSheet(): Sheet {
  const game = useGame();
  const cells = useMemo(() => readColumns(game), [game]);
  const newest = useRef(cells);
  newest.current = cells;
  // A draft from a link that could edit waits, unseen, for another such link.
  const draft = useDraft(game.name);
  const sheet = new Sheet(game, cells, useMayEdit() ? draft : EMPTY_DRAFT, newest);
  // An edit is no longer one once it is published, by whomever, even if the answer was lost.
  useEffect(() => {
    const done = sheet.edits.filter(
      ({ difficulty, key, value }) =>
        cells.has(difficulty) && sheet.isPublished(difficulty, key, value),
    );
    if (done.length) sheet.drop(done);
  }, [cells]);
  return sheet;
}
