/** The order of a table's rows. A click on a heading sorts by it, a second turns the order round,
 * and a third goes back to the table's own. */

/** A row with no value comes last, whichever way the rest go. */
export type SortValue = string | number | bigint | boolean | null | undefined;

/** A column's name, with a minus before it when the greatest comes first. */
export type Order = string | undefined;

const natural = new Intl.Collator("en", { numeric: true });

export function nextOrder(order: Order, name: string, greatestFirst: boolean): Order {
  const [first, second] = greatestFirst ? [`-${name}`, name] : [name, `-${name}`];
  return order === first ? second : order === second ? undefined : first;
}

export function direction(order: Order, name: string): "ascending" | "descending" | undefined {
  return order === name ? "ascending" : order === `-${name}` ? "descending" : undefined;
}

function isMissing(value: SortValue): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}

/** "Level 2" comes before "Level 10", and any number before any text. */
function compare(a: SortValue, b: SortValue): number {
  if (typeof a === "string" && typeof b === "string") return natural.compare(a, b);
  if (typeof a === "string" || typeof b === "string") return typeof a === "string" ? 1 : -1;
  return a! < b! ? -1 : a! > b! ? 1 : 0;
}

export function sorted<Row>(rows: Row[], by: (row: Row) => SortValue, falling: boolean): Row[] {
  const known = rows.filter((row) => !isMissing(by(row)));
  known.sort((a, b) => compare(by(a), by(b)) * (falling ? -1 : 1));
  return [...known, ...rows.filter((row) => isMissing(by(row)))];
}
