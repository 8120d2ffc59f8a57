/** The shapes that the dashboard shares with the commands: see docs/api.md and docs/manifest.md. */
import type { ParamValue, Phase, Scalar, Time } from "./types";

export interface GameRow {
  name: string;
  revision: number;
}

export interface Person {
  /** Null for the token that the server printed, whose holder signs revisions as they like. */
  name: string | null;
  role: "view" | "edit" | "admin";
}

export interface Axis {
  name: string;
  from: number;
  to: number;
  /** One for each index. Keys then have these in place of the numbers. */
  names?: string[];
}

/** A number in the game's files that a parameter stands for. */
export interface Origin {
  file: string;
  line: number;
  /** The line, and the number's spelling and byte offset in it. */
  text: string;
  spelling: string;
  column: number;
  cell?: number;
}

export interface Param {
  name: string;
  aspect?: string;
  description?: string;
  type: "bool" | "int" | "float" | "string" | "enum";
  default: ParamValue;
  min?: number | bigint;
  max?: number | bigint;
  choices?: string[];
  live?: boolean;
  axes?: Axis[];
  from?: string;
  /** `min` and `max` are only what the game's type holds. */
  type_range?: true;
  origins?: Origin[];
}

export interface Aspect {
  name: string;
  categories?: string[];
  file?: string;
}

export interface Advice {
  aspect: string;
  pointcut: string;
  phase: Phase;
  quiet?: boolean;
  file: string;
  line: number;
  params?: string[];
  text: string;
}

export interface Pattern {
  name: string;
  states: { name: string }[];
  /** One with no `to` goes back to the previous state. */
  transitions: { from: string[]; to?: string; cause: string }[];
}

export interface AspectSet {
  hot?: boolean;
  patterns?: Pattern[];
  aspects?: Aspect[];
  advice?: Advice[];
}

export interface Layer {
  values: Record<string, ParamValue>;
  /** These two are by the key of a cell. */
  file: Record<string, Scalar>;
  overrides: Record<string, Scalar>;
}

export interface Values {
  revision: number;
  params: Param[];
  base: Layer;
  difficulties: (Layer & { name: string })[];
  notices: string[];
}

export interface Change {
  /** Null for the base, which every difficulty starts from. */
  difficulty: string | null;
  key: string;
  from: ParamValue | null;
  to: ParamValue | null;
  unset?: boolean;
  /** Then `key` is a file and a line, and `from` and `to` are lines of it. */
  text?: boolean;
}

/** A build took an override as its default. */
export interface Lapse {
  difficulty: string | null;
  key: string;
  value: Scalar | null;
  build: string | null;
  created: Time;
}

/** Games may have played it, but the database lacks it, as after a restore. */
export interface LostRevision {
  revision: number;
  /** The number that they knew it by. */
  was: number;
  created: Time | null;
}

export interface Revision {
  revision: number;
  author: string | null;
  created: Time;
  note: string | null;
  changes: Change[];
  /** Those that came while it was the latest. */
  lapses: Lapse[];
}

export interface Published {
  revision: number;
  published: boolean;
  warnings: string[];
  notices: string[];
}

export interface FeedMessage {
  type: string;
  changes?: { kind: string; game: string | null }[];
}
