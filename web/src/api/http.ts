/** Every request goes through here, to the server that the page came from. */
import { withQuery } from "../browser/address";
import { connection } from "./connection";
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

/** Past 500, it is a proxy that answers, with no server behind it. */
export function isAnswer(error: unknown): error is Refusal {
  return error instanceof Refusal && error.status <= 500;
}

export function apiPath(game: string | undefined, route: string, query: object = {}): string {
  return withQuery(`/api/${route}`, { game, ...query });
}

/** Gives the response if it is a success, and otherwise throws the server's reason. */
export async function fetchOk(path: string, options: RequestInit = {}): Promise<Response> {
  const response = await fetch(path, { cache: "no-store", ...options });
  if (response.ok) return response;
  if (response.status === 401) connection.set("refused");
  const text = await response.text();
  // A proxy in front of the server answers in its own way.
  const ours = response.headers.get("Content-Type")?.includes("json");
  const message = ours
    ? (parseJson(text) as { error: string }).error
    : `the server answered ${response.status}`;
  throw new Refusal(response.status, message);
}

export async function request<T>(path: string, options?: RequestInit): Promise<T> {
  return parseJson(await (await fetchOk(path, options)).text()) as T;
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
