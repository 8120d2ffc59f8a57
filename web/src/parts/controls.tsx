/** Ways to choose what a view shows. Each is a native control, so keyboards and tablets work. */
import type { VNode } from "preact";
import { setQuery, useAddress, wholeNumber } from "../browser/address";
import { count } from "./format";

/** A value and its name. */
export type Choice = readonly [string, string];

export function plainChoices(values: string[]): Choice[] {
  return values.map((value) => [value, value]);
}

/** With `none`, nothing chosen is a choice too, by that name. */
export function Select(props: {
  label: string;
  value: string | undefined;
  choices: Choice[];
  none?: string;
  onChange: (value: string | undefined) => void;
}): VNode {
  const { value, none } = props;
  const choices: (readonly [string | undefined, string])[] = [...props.choices];
  // A link can name something that the list is too short to hold.
  if (value !== undefined && !choices.some(([known]) => known === value)) {
    choices.push([value, value]);
  }
  if (none) choices.unshift([undefined, none]);
  return (
    <label class={none && value !== undefined ? "select chosen" : "select"}>
      <span>{props.label}</span>
      <select
        aria-label={props.label}
        value={JSON.stringify(value ?? null)}
        onChange={(event) => props.onChange(choices[event.currentTarget.selectedIndex]?.[0])}
      >
        {choices.map(([choice, name]) => (
          <option key={choice ?? null} value={JSON.stringify(choice ?? null)}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A filter kept in the address as `name`. Changing it goes back to the first page. */
export function Filter(props: { name: string; label: string; choices: Choice[] }): VNode {
  return (
    <Select
      {...props}
      none="All"
      value={useAddress().query[props.name]}
      onChange={(value) => setQuery({ [props.name]: value, offset: null, cursor: null })}
    />
  );
}

/** The same for text to search for. */
export function Search({ name, label }: { name: string; label: string }): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={useAddress().query[name] ?? ""}
      onInput={(event) => setQuery({ [name]: event.currentTarget.value || null, offset: null })}
    />
  );
}

export function Segments(props: {
  label: string;
  value: string;
  choices: Choice[];
  onChange: (value: string) => void;
}): VNode {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.choices.map(([value, name]) => (
        <button
          key={value}
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Tabs(props: { tabs: { name: string; href: string; current: boolean }[] }): VNode {
  return (
    <nav class="tabs" aria-label="Parts of this view">
      {props.tabs.map(({ name, href, current }) => (
        <a key={name} href={href} aria-current={current ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export const PAGE_SIZE = 50;

export function usePaging(limit = PAGE_SIZE): { offset: number; limit: number; sort?: string } {
  const { offset, sort } = useAddress().query;
  return { offset: wholeNumber(offset) ?? 0, limit, sort };
}

/** `offset` is for a table whose page, when the address names none, may not be the first. */
export function Pager(props: { total: number; size?: number; offset?: number }): VNode | null {
  const paging = usePaging(props.size);
  const { total, offset = paging.offset } = props;
  const { limit } = paging;
  const first = props.offset === undefined ? null : 0;
  if (total <= limit && offset === 0) return null;
  const back = Math.max(0, Math.min(offset, total) - limit);
  return (
    <footer class="pager">
      <span class="quiet">
        {count(Math.min(offset + 1, total))}–{count(Math.min(offset + limit, total))} of{" "}
        {count(total)}
      </span>
      <button disabled={offset === 0} onClick={() => setQuery({ offset: back || first })}>
        Previous
      </button>
      <button
        disabled={offset + limit >= total}
        onClick={() => setQuery({ offset: offset + limit })}
      >
        Next
      </button>
    </footer>
  );
}
