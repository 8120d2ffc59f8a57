/**
 * The one rule for two editors, which every form follows.
 *
 * An edit remembers `was`: the published value that was on show when the person began it, at their
 * first key press or move. The edit is *overtaken* when the published value now differs from that
 * and from their own. Then the form shows both and saves nothing until they choose. What they have
 * not touched follows what is published, and is not sent.
 */
import type { ComponentChildren, VNode } from "preact";
import { printJson } from "../api/json";
import { plural } from "./format";
import { useKept } from "./kept";
import { Notice } from "./layout";

function alike(a: unknown, b: unknown): boolean {
  return printJson(a) === printJson(b);
}

export function overtaken(edit: { was: unknown; now: unknown; mine: unknown }): boolean {
  return !alike(edit.now, edit.was) && !alike(edit.now, edit.mine);
}

export interface Form<T> {
  /** What is published, with the edits laid over it. */
  values: T;
  /** The fields that have been changed, which are all that should be sent. */
  edited: (keyof T)[];
  conflicts: (keyof T)[];
  set<Name extends keyof T>(name: Name, value: T[Name]): void;
  keepMine(names: (keyof T)[]): void;
  takeTheirs(names: (keyof T)[]): void;
  /** Drops every edit, once the form is saved or cancelled. */
  clear(): void;
}

/** For a form whose edits are kept under `title`. Fields are compared as JSON. */
export function useForm<T extends object>(title: string, published: T): Form<T> {
  type Edit = { was: unknown; mine: unknown };
  const [edits = [], setEdits] = useKept<[keyof T, Edit][]>(title);
  const change = (alter: (copy: Map<keyof T, Edit>) => void): void =>
    setEdits((before) => {
      const copy = new Map(before);
      alter(copy);
      return [...copy];
    });
  const differing = edits.filter(([name, { mine }]) => !alike(mine, published[name]));
  return {
    values: {
      ...published,
      ...Object.fromEntries(differing.map(([name, { mine }]) => [name, mine])),
    },
    edited: differing.map(([name]) => name),
    conflicts: differing
      .filter(([name, edit]) => overtaken({ ...edit, now: published[name] }))
      .map(([name]) => name),
    set: (name, mine) =>
      change((copy) => {
        if (alike(mine, published[name])) copy.delete(name);
        else copy.set(name, { mine, was: copy.has(name) ? copy.get(name)!.was : published[name] });
      }),
    keepMine: (names) =>
      change((copy) =>
        names.forEach((name) => copy.set(name, { ...copy.get(name)!, was: published[name] })),
      ),
    takeTheirs: (names) => change((copy) => names.forEach((name) => copy.delete(name))),
    clear: () => setEdits(undefined),
  };
}

/** The two ways out of a conflict, for one edit or for `all`. */
export function Settle(props: { keep: () => void; take: () => void; all?: boolean }): VNode {
  const which = props.all ? "all of " : "";
  return (
    <>
      <button type="button" onClick={props.keep}>
        Keep {which}mine
      </button>{" "}
      <button type="button" onClick={props.take}>
        Take {which}theirs
      </button>
    </>
  );
}

/** Its children show theirs beside the person's own, with a `Settle`. */
export function Conflict(props: {
  count: number;
  noun: string;
  children: ComponentChildren;
}): VNode {
  return (
    <Notice tone="bad">
      <h3>{plural(props.count, props.noun)} changed while you were editing</h3>
      {props.children}
    </Notice>
  );
}
