/** Who is looking, and whether their token lets them change anything. The server has the last word. */
import type { ComponentChildren, VNode } from "preact";
import type { Person } from "../api/core";
import { signal, useSignal } from "../browser/signal";
import { Notice } from "./layout";

export const person = signal<Person | undefined>(undefined);

export function useMayEdit(): boolean {
  return useSignal(person)?.role !== "view";
}

/** Turns off the controls inside it for someone who may only view. It takes no room of its own. */
export function Editing({ children }: { children: ComponentChildren }): VNode {
  return (
    <fieldset class="editing" role="none" disabled={!useMayEdit()}>
      {children}
    </fieldset>
  );
}

/** Says why they are off. */
export function ViewOnly(): VNode | null {
  return useMayEdit() ? null : (
    <Notice tone="plain">
      <b>You can look, but not change anything.</b> Your link is for viewing only. Whoever runs the
      server can give you one that edits.
    </Notice>
  );
}
