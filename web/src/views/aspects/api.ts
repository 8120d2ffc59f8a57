/** The routes under /api/aspects: see docs/api.md. */
import { apiPath, post, request } from "../../api/http";

export interface AspectFile {
  path: string;
  kind: "aspect" | "spec" | "table";
  text: string;
}

export interface Aspects {
  revision: number;
  hot: boolean;
  pushed: boolean;
  files: AspectFile[];
  notices: string[];
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  notes: string[];
  /** These four come together. The last two are in bytes. */
  file?: string;
  line?: number;
  offset?: number;
  length?: number;
}

export interface Checked {
  ok: boolean;
  problems: Problem[];
}

export interface Offer {
  name: string;
  kind: "function" | "argument" | "global" | "field";
  detail: string;
}

export function check(game: string, files: AspectFile[]): Promise<Checked> {
  return post(game, "aspects/check", { files });
}

export async function offers(game: string, pointcut?: string, path?: string): Promise<Offer[]> {
  const address = apiPath(game, "aspects/names", { pointcut, path });
  return (await request<{ names: Offer[] }>(address)).names;
}
