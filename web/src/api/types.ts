/**
 * What the dashboard's views ask of the server, and what it answers. `Views`, at the end, is the
 * table of routes, which `findings.ts` continues. Games, values, revisions, sampling and the feed
 * are in `core.ts`.
 *
 * The server summarises and pages: no answer grows with the number of hits or rounds stored.
 * A member that has no value is null, never absent, unless it is marked optional.
 */

/** Unix milliseconds. */
export type Time = number;
/** Milliseconds since the session began. */
export type SessionTime = number;
/** Sixteen hexadecimal digits that name one piece of advice on one function. */
export type SiteKey = string;
/**
 * A parameter's or a hit's value. On the wire, an integer is a plain JSON number with all of its
 * digits, and NaN and the infinities are the strings "NaN", "Infinity" and "-Infinity".
 */
export type Scalar = boolean | number | bigint | string;
/** A table is an array for each axis. */
export type ParamValue = Scalar | Scalar[] | Scalar[][];
export type SessionStatus = "live" | "ended" | "crashed" | "lost";
export type Phase = "before" | "during" | "after" | "report";
export type ValueType = "bool" | "int" | "uint" | "float" | "string";

export type Audience = "people" | "bots" | "trials";

/** Limits a view to some rounds. Each is an exact match, and all that are given must hold. */
export interface RoundFilter {
  /** Without it, the facets' `audience`. */
  audience?: Audience;
  player?: string;
  label?: string;
  difficulty?: string;
  revision?: number;
  /** A build's id. */
  build?: string;
}

/** Sentences on the hits that an answer lacks: those sampled out, muted, dropped or pruned. */
export type Notices = string[];

/** `limit` is 50 unless given, and at most 200. */
export interface Paging {
  offset?: number;
  limit?: number;
  /** The name of a member of the rows, with a minus before it for the greatest first. */
  sort?: string;
}

export interface Page<Row> {
  /** How many rows there are on all pages together. */
  total: number;
  rows: Row[];
}

export interface Build {
  id: string;
  /** What GAMESPECT_BUILD called it. */
  name: string | null;
}

/** What the filters and pickers offer. */
export interface Facets {
  /** The 200 most recent of `audience`. */
  players: string[];
  /** At most 200. */
  labels: string[];
  difficulties: string[];
  /** The 200 newest that rounds began with, newest first. */
  revisions: { revision: number }[];
  /** The 50 newest, newest first. */
  builds: Build[];
  /** The names of the metrics that are numbers or bools: at most 32. */
  metrics: string[];
  /** How many more there are, for each of those lists that is cut short. */
  left_out: Record<string, number>;
  /** Those that have played a round, and the one that views show unless asked for another. */
  audiences: Audience[];
  audience: Audience;
}

/* Live */

export interface LiveQuery {
  player?: string;
  /** Only sites whose aspect has this category. */
  category?: string;
  site?: SiteKey;
  /** Up to four values to chart, as `KEY.NAME` with commas between them. */
  values?: string;
  /** The first second wanted, in Unix seconds. At most the last 300 are given. */
  since?: number;
}

/** A session that is connected now. */
export interface LivePlayer {
  session: string;
  player: string;
  build: Build;
  started: Time;
  difficulty: string;
  /** The revision in force, and one that has arrived and waits for the next round. */
  revision: number;
  pending: number | null;
  /** The open round. */
  round: { number: number; label: string; started: Time } | null;
  /** Hits that ran, stored or not. */
  seen: number;
  dropped: number;
  faults: number;
}

/** What arrived in one second, by the server's clock. */
export interface LiveSecond {
  /** Unix seconds. */
  second: number;
  /** Stored hits, for the eight sites that had most in this second. */
  sites: Record<SiteKey, number>;
  /** Stored hits of all the sites that pass the filter. */
  hits: number;
  /** By `KEY.NAME`, over the finite values; a bool is 0 or 1. Left out if there were none. */
  values: Record<string, { mean: number; min: number; max: number }>;
}

/** A session that crashed or was cut off, and whose player has not started another. */
export interface Stopped {
  session: string;
  player: string;
  status: "crashed" | "lost";
  /** When it last sent anything. */
  heard: Time;
}

export interface Live {
  now: Time;
  /** How many sessions are connected and pass `player`, and the 100 newest of them. */
  playing: number;
  players: LivePlayer[];
  /** At most 20, the latest first. */
  stopped: Stopped[];
  /** Oldest first. Seconds with no hit may be left out. The last one may still be growing. */
  seconds: LiveSecond[];
}

interface EventBase {
  time: Time;
  session: string;
  player: string;
}

export type GameEvent = EventBase &
  (
    | {
        kind: "round";
        round: number;
        label: string;
        difficulty: string;
        revision: number;
        status: "finished" | "abandoned" | "crashed";
        won: boolean | null;
        seconds: number;
      }
    /** `function` is that of the site, and `line` is in its aspect file. */
    | {
        kind: "alert";
        round: number | null;
        text: string;
        count: number;
        function: string | null;
        line: number;
      }
    /** One for each session, site, line and kind of fault, with the total so far. */
    | { kind: "fault"; fault: string; count: number; function: string | null; line: number }
    /** The session crashed, or its connection ended without a goodbye. */
    | { kind: "crash" }
    | { kind: "cut_off" }
  );

/* Patterns */

export interface PatternCensus {
  /** Those that an instance has been in. `now` is over the sessions that are connected. */
  states: { name: string; now: number | null; stays: number; seconds: number }[];
  transitions: { from: string; to: string; count: number }[];
  started: number;
  /** The share of the hits that was read. */
  coverage: number;
  notices: Notices;
}

/* Rounds */

/** `win_rate`, `seconds`, or `metric.NAME`. */
export type Outcome = string;

/**
 * A mean of `n` finite values with its 95% interval, whose unit is the player where there are
 * several. `mean` is null when `n` is 0, and the interval is when there is too little to give one.
 * A win rate counts only rounds that were won or lost, and a duration only finished ones.
 */
export interface Estimate {
  n: number;
  mean: number | null;
  low: number | null;
  high: number | null;
}

/** Rounds that are still open are in no summary. */
export interface Summary {
  rounds: number;
  players: number;
  /** Rounds that were abandoned or crashed. */
  unfinished: number;
  /** Rounds with a value that the tuner chose. */
  tuned: number;
  /** By outcome: `win_rate`, `seconds` and each of the facets' metrics that these rounds have. */
  outcomes: Record<Outcome, Estimate>;
}

export type Grouping = "label" | "difficulty" | "player" | "revision";

/** Labels are in natural order (2 before 10), revisions newest first, the rest by most rounds. */
export interface Groups extends Page<Summary & { key: string }> {
  all: Summary;
}

/** An outcome over the rounds, in the order that they began, numbered from 1. */
export interface Timeline {
  /** At most 100 runs of consecutive rounds, of ten or more each unless a mark cuts one short. */
  slices: { first: number; last: number; from: Time; to: Time; estimate: Estimate }[];
  /** The first round that began with each revision: the 40 newest, oldest first. */
  marks: { revision: number; round: number }[];
  /** How many older revisions have no mark. */
  unmarked: number;
}

/** How an outcome differs from one side to another. */
export interface Difference {
  /** b - a, with Newcombe's interval for a rate and Welch's for the rest. */
  change: number | null;
  low: number | null;
  high: number | null;
  /**
   * `too_few` when either side has under 10 values; otherwise `higher` or `lower` when the
   * interval leaves out 0, and `unclear` when it does not.
   */
  verdict: "higher" | "lower" | "unclear" | "too_few";
  /** Rounds on each side that would show a change of this size (80% power). Null for no change. */
  needed: number | null;
}

/* Sessions */

export interface Session {
  session: string;
  player: string;
  build: Build;
  difficulty: string;
  started: Time;
  /** From its start to the last thing heard of it. */
  seconds: number;
  status: SessionStatus;
  rounds: number;
  won: number;
  lost: number;
  /** Stored. */
  hits: number;
  dropped: number;
  faults: number;
}

export interface Round {
  round: number;
  label: string;
  player: string;
  difficulty: string;
  revision: number;
  status: "open" | "finished" | "abandoned" | "crashed";
  won: boolean | null;
  begin: SessionTime;
  end: SessionTime | null;
  seconds: number | null;
  metrics: Record<string, Scalar>;
}

/** A round, with the values that it began with and those that changed during it. */
export interface RoundDetail extends Round {
  params: Record<string, ParamValue>;
  changes: { time: SessionTime; revision: number; params: Record<string, ParamValue> }[];
}

export interface SessionDetail extends Session {
  /** The 200 sites with most hits in it. */
  sites: { key: SiteKey; function: string; phase: Phase; aspect: string; seen: number }[];
  /** Its 50 newest alerts and faults, newest first. */
  events: GameEvent[];
  notices: Notices;
}

export interface Hit {
  time: SessionTime;
  round: number | null;
  thread: number;
  key: SiteKey;
  aspect: string;
  function: string;
  phase: Phase;
  /** In the site's order. `NAME_out` is `NAME` after the advice. */
  values: Record<string, Scalar>;
}

export interface Hits {
  /** In the order that they were stored, which is exact within a thread. */
  rows: Hit[];
  /** The `cursor` of the page before, or null at the start. */
  previous: string | null;
  /**
   * The `cursor` of the next page, or null at the end. A page may be short, or empty, when the
   * server stops searching to answer in time.
   */
  next: string | null;
}

/* Explore */

/**
 * `source` is a site's key, and `x` and `y` are then names of its values; or it is `rounds`, and
 * they are `seconds` or `metric.NAME`. Only numbers and bools can be counted. With no filter,
 * hits between rounds count too.
 */
export interface ExploreQuery extends RoundFilter {
  source: string;
  x: string;
}

/**
 * Bin i holds from `start + i * step` up to the next. `step` is 1, 2 or 5 times a power of ten,
 * and at least 1 when `whole`; `start` is a multiple of it.
 */
export interface Bins {
  start: number;
  step: number;
  count: number;
  /** Whether the values are integers or bools. */
  whole: boolean;
}

interface Counted {
  /** Hits or rounds that are in the bins, and those left out for being NaN or infinite. */
  counted: number;
  not_finite: number;
  /**
   * The share of the matching blocks that was read, from 0 to 1. When there are too many to read
   * in time, the server reads an even spread of those that hold the site.
   */
  coverage: number;
  notices: Notices;
}

export interface Histogram extends Counted {
  /** At most 60 bins. Null, like `stats`, when nothing was counted. */
  x: Bins | null;
  counts: number[];
  stats: { min: number; median: number; mean: number; max: number } | null;
}

export interface HeatMap extends Counted {
  /** At most 64 bins each. Null when nothing was counted. */
  x: Bins | null;
  y: Bins | null;
  /** The cell at column i and row j is `counts[j * x.count + i]`. */
  counts: number[];
}

/* Join points: all of the game's newest build, with counts over every session. */

export interface Site {
  key: SiteKey;
  aspect: string;
  pointcut: string;
  phase: Phase;
  function: string;
  file: string;
  line: number;
  signature: string;
  values: { name: string; type: ValueType }[];
  /** Hits that ran, whether they were stored, muted, sampled out or dropped. */
  seen: number;
  dropped: number;
  faults: number;
  /** One hit in this many is stored, and none for 0. */
  sampling: number;
}

export interface SiteQuery extends Paging {
  /** An index into the aspect set's `advice`; -1 for reports made by hand, -2 for transitions. */
  advice?: number;
  /** Part of the function's name, in any letter case. */
  search?: string;
}

/** One piece of advice, with totals over the functions that it was woven into. */
export interface Pointcut {
  /** As in `SiteQuery`. There is a row for -1 or -2 only if the game makes such reports. */
  advice: number;
  /** How many functions it matched: 0 if it was never woven. */
  sites: number;
  /** How many of them never had a hit, and how many are muted or sampled. */
  never_hit: number;
  sampled: number;
  seen: number;
  dropped: number;
  faults: number;
  /** The names of the five with most hits. */
  functions: string[];
}

/* Tables */

/**
 * Text to read into a table parameter. It is a whole table with its headings, as the weaver reads
 * one; or, when `row` and `column` are given, it may also be a bare block of cells to place there.
 * Both count from 0. A table of one axis has one column. Nothing is stored. Text that does not fit
 * is refused with a message that names the row and the column.
 */
export interface TableText {
  param: string;
  text: string;
  /** Whose column to take, in a sheet that has one for each. */
  difficulty?: string;
  row?: number;
  column?: number;
}

export interface TableCells {
  cells: { row: number; column: number; value: Scalar }[];
}

/**
 * `GET /api/views/NAME?game=GAME&QUERY`, by name. An unknown game, session, round or site is a
 * 404, and a query that makes no sense a 400, each with the API's usual error.
 *
 * Two more routes serve tables:
 * - `POST /api/views/table?game=GAME`, from `TableText` to `TableCells`.
 * - `GET /api/views/table.csv?game=GAME&param=NAME&difficulty=NAME`: the published values, as a
 *   download that the weaver can read. With no difficulty, those of the base.
 */
export interface Views {
  facets: { query: { audience?: Audience }; answer: Facets };
  /** Asked again, from the last second, whenever the feed tells of news: up to ten times a second. */
  live: { query: LiveQuery; answer: Live };
  /** The 50 newest of any session, newest first. `category` and `site` limit alerts and faults. */
  events: {
    query: Pick<LiveQuery, "player" | "category" | "site">;
    answer: { rows: GameEvent[] };
  };
  groups: { query: RoundFilter & Paging & { by: Grouping }; answer: Groups };
  timeline: { query: RoundFilter & { outcome: Outcome }; answer: Timeline };
  /** Newest first. */
  sessions: {
    query: Paging & Pick<RoundFilter, "audience" | "player" | "build"> & { status?: SessionStatus };
    answer: Page<Session>;
  };
  session: { query: { session: string }; answer: SessionDetail };
  /** One session's rounds, in order. `around` is a round whose page is wanted, in place of `offset`. */
  rounds: {
    query: Paging & { session: string; around?: number };
    answer: Page<Round> & { offset: number };
  };
  round: { query: { session: string; round: number }; answer: RoundDetail };
  hits: {
    query: { session: string; round?: number; site?: SiteKey; cursor?: string; limit?: number };
    answer: Hits;
  };
  histogram: { query: ExploreQuery; answer: Histogram };
  /** The bins are the same under any filter. `square` asks for one step on both axes. */
  heatmap: { query: ExploreQuery & { y: string; square?: 1 }; answer: HeatMap };
  pattern: { query: RoundFilter & { pattern: string }; answer: PatternCensus };
  /** In the order of the aspect set's `advice`. */
  pointcuts: { query: object; answer: { rows: Pointcut[] } };
  /** Those with most hits first. */
  sites: { query: SiteQuery; answer: Page<Site> };
  /** A site of any build, with its woven code. */
  site: { query: { key: SiteKey }; answer: Site & { code: string } };
}
