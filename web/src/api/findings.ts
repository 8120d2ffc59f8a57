/** What the Rounds view concludes. docs/statistics.md gives the methods. */
import type { Difference, Estimate, Outcome, RoundFilter, Scalar, Summary, Time } from "./types";

/** A difference over the rounds that are alike on both sides. */
export interface Matched extends Omit<Difference, "verdict"> {
  verdict: Difference["verdict"] | "not_comparable";
  /** Whether it sets players against themselves, or one crowd against another. */
  basis: "same_players" | "different_players" | null;
  /** Each side's mean over the rounds that were compared, weighted as the change is. */
  from: Estimate;
  to: Estimate;
  /** Within each side, the outcome was already moving the same way from round to round. */
  practice: boolean;
  /** A player's sessions differ by more than chance, and the interval allows for that. */
  uneven: boolean;
}

/** What a value has been: a range of numbers, or up to eight others. */
export interface Seen {
  low: number | null;
  high: number | null;
  others: Scalar[];
  /** Rounds in which the tuner chose it. */
  tuned: number;
}

export interface RanWith {
  /** The first 50, of `total`, that differ or that the tuner chose. */
  values: { key: string; difficulty: string; a: Seen | null; b: Seen | null }[];
  total: number;
  /** There were too many sets of values to read them all. */
  sampled: boolean;
  /** The tuner chose some of them. */
  tuned: boolean;
  /** A split started or stopped among the rounds. */
  splits: boolean;
  /** Whether the rounds span several builds, and several sets of pushed advice. */
  builds: boolean;
  advice: boolean;
  /** Rounds were compared, and none of the above differs between them. */
  same: boolean;
}

export interface Comparison {
  /** All of each revision's rounds. */
  a: Summary;
  b: Summary;
  /** The win rate, or in a game with none, the duration. The last two members are about it. */
  lead: Outcome;
  /** For each outcome that either side has. */
  differences: Record<Outcome, Matched>;
  ran_with: RanWith;
  players: {
    both: number;
    only_a: number;
    only_b: number;
    /** At most 50: those who were compared, and then those who played most. */
    rows: { player: string; a: Estimate; b: Estimate; compared: boolean }[];
  };
}

/** An outcome against the value that a parameter had when each round began. */
export interface Response {
  /**
   * One for each value, in order: the first 200 of `total`. Past 24 different numbers, 24 bins of
   * about as many rounds each, whose `value` is the mean and whose ends are `from` and `to`.
   */
  points: {
    value: Scalar;
    from: Scalar;
    to: Scalar;
    players: number;
    estimate: Estimate;
    /** Where the slope puts it. */
    fitted: Estimate | null;
    /** For a value that is no number: how it differs from the one that was played most. */
    versus: Matched | null;
  }[];
  total: number;
  /** The change for each unit of the value, within one player, level and difficulty. */
  slope: Pick<Matched, "change" | "low" | "high" | "verdict"> & { rounds: number; players: number };
  /** Rounds in which the tuner chose the value. */
  tuned: number;
}

/** The level at which players give up more than chance explains. */
export interface WorstLevel {
  label: string;
  reached: number;
  gave_up: number;
  share: number;
  elsewhere: number;
}

/** Where players stop. Sessions that are still live are left out. */
export interface Departures {
  sessions: number;
  /** How many labels there are. */
  total: number;
  worst: WorstLevel | null;
  /** By label, in natural order: at most 200. */
  rows: {
    label: string;
    /** Sessions that played it. */
    reached: number;
    /** Those whose last round of all it was, by how that round ended. */
    after_win: number;
    after_loss: number;
    /** The round finished, neither won nor lost. */
    no_result: number;
    abandoned: number;
    crashed: number;
    /** (after_loss + abandoned) / reached. */
    gave_up: Estimate;
  }[];
}

interface Level {
  label: string;
  difficulty: string;
}

export type Finding =
  | { kind: "missed_goal"; difficulty: string; estimate: Estimate; target: number }
  | ({ kind: "hard_level"; estimate: Estimate; elsewhere: number } & Level)
  | { kind: "giving_up"; worst: WorstLevel }
  /** It has a level if all of the losses were there. `last` is when the latest began. */
  | ({ kind: "stuck_player"; player: string; losses: number; last: Time } & Partial<Level>)
  /** From revision `a` to `b`, on one level or on all. `target` is the win rate's goal. */
  | ({
      kind: "change";
      a: number;
      b: number;
      outcome: Outcome;
      difference: Matched;
      target: number | null;
    } & Pick<RanWith, "tuned" | "splits" | "builds"> &
      Partial<Level>);

export interface Attention {
  /** Up to three of each kind, and how many more were found. */
  rows: Finding[];
  more: number;
  rounds: number;
}

/** The routes under `/api/views/` that give these. */
export interface FindingViews {
  /** `a` and `b` are revisions. */
  compare: { query: RoundFilter & { a: number; b: number }; answer: Comparison };
  /** `param` is a parameter's name, or one cell of a table such as `boss_health[2][3]`. */
  response: { query: RoundFilter & { outcome: Outcome; param: string }; answer: Response };
  attention: { query: RoundFilter; answer: Attention };
  departures: { query: RoundFilter; answer: Departures };
}
