/** What the server says of splits. See docs/api.md. */
import type { ParamValue, Time } from "../../api/types";

export interface Cohort {
  name: string;
  share: number;
  advice?: number;
  values: Record<string, ParamValue>;
}

export interface Split {
  split: number;
  name: string;
  cohorts: Cohort[];
  author: string;
  created: Time;
  stopped: Time | null;
}

export interface Splits {
  /** Newest first. */
  splits: Split[];
  /** These two are about the one that is running: why no one gets its values, and what goals do to it. */
  disabled: string | null;
  warnings: string[];
}
