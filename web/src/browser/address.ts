/** The address bar holds the view and all of its filters, so any screen can be linked or reloaded. */
import { signal, useSignal } from "./signal";

export type Query = Record<string, string | number | null | undefined>;

export interface Address {
  /** `/rounds/compare` is `["rounds", "compare"]`. */
  path: string[];
  query: Record<string, string | undefined>;
}

function read(): Address {
  return {
    path: location.pathname.split("/").filter(Boolean),
    query: Object.fromEntries(new URLSearchParams(location.search)),
  };
}

const address = signal(read());
addEventListener("popstate", () => address.set(read()));

export function useAddress(): Address {
  return useSignal(address);
}

/** Leaves out members that have no value. An empty string is a value: a round's label may be one. */
export function withQuery(path: string, query: object): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null) search.set(name, String(value));
  }
  return search.size ? `${path}?${search}` : path;
}

/** The address of another screen of the same game. */
export function link(path: string, query: Query = {}): string {
  return withQuery(path, { game: address.get().query.game, ...query });
}

/** The address of this screen, with some of its query changed. */
export function linkHere(changes: Query): string {
  return withQuery(location.pathname, { ...address.get().query, ...changes });
}

export function go(url: string): void {
  if (url === location.pathname + location.search) return;
  const from = location.pathname;
  history.pushState(null, "", url);
  address.set(read());
  if (location.pathname !== from) scrollTo(0, 0);
}

/** Changes filters without adding a step to the Back button. */
export function setQuery(changes: Query): void {
  history.replaceState(null, "", linkHere(changes));
  address.set(read());
}

/** Reads a count from the address, where anything may have been typed. */
export function wholeNumber(text: string | undefined): number | undefined {
  return text !== undefined && /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}

/** Makes plain links switch views in place. Opening one in a new tab still works. */
export function followLink(event: MouseEvent): void {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  const href = anchor?.getAttribute("href");
  if (!href?.startsWith("/") || anchor?.hasAttribute("download")) return;
  if (event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
    return;
  event.preventDefault();
  go(href);
}
