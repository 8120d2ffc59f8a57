/** Keeps the SQL query in the address bar. */
import { linkHere, useAddress } from "../../browser/address";

/** The server takes a line end in an address, even an escaped one, for the end of the address. */
const LINE_END = "\u2424";

export function queryLink(query: string): string {
  return linkHere({ query: query.replaceAll("\n", LINE_END) });
}

export function useQuery(): string {
  return (useAddress().query.query ?? "").replaceAll(LINE_END, "\n");
}
