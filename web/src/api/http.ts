/** Every request goes through here, to the server that the page came from. */
import { withQuery } from "../app/address";
import { signal } from "../app/signal";
import { parseJson, printJson } from "./json";

/** The server said no, in words for a person. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Whether the server has stopped knowing this browser's token. */
export const shutOut = signal(false);

export function apiPath(game: string | undefined, route: string, query: object = {}): string {
  return withQuery(`/api/${route}`, { game, ...query });
}

export async function request<T>(path: string, options: RequestInit = {}): Promise<T> {
  const response = await fetch(path, { cache: "no-store", ...options });
  const text = await response.text();
  if (response.ok || response.status === 401) shutOut.set(!response.ok);
  if (response.ok) return parseJson(text) as T;
  // A proxy in front of the server answers in its own way.
  const ours = response.headers.get("Content-Type")?.includes("json");
  const message = ours
    ? (parseJson(text) as { error: string }).error
    : `the server answered ${response.status}`;
  throw new Refusal(response.status, message);
}

export function post<T>(game: string, route: string, body: object): Promise<T> {
  return request(apiPath(game, route), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: printJson(body),
  });
}

export function explain(error: unknown): string {
  if (!(error instanceof Refusal))
    return "The server cannot be reached. Try again when it is back.";
  return error.message;
}
