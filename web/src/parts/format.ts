/** Numbers, times and names as a designer reads them. */
import type { Build, Outcome, ParamValue, Scalar, SessionTime, Time } from "../api/types";

export const NOTHING = "–";

const grouped = new Intl.NumberFormat("en-US");
const significant = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const shortened = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});
const dayAndTime = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hourCycle: "h23",
  hour: "2-digit",
  minute: "2-digit",
});
const timeOfDay = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export function count(value: number): string {
  return grouped.format(value);
}

/** "1 round", "2,000 rounds". */
export function plural(value: number, noun: string, nouns = `${noun}s`): string {
  return `${count(value)} ${value === 1 ? noun : nouns}`;
}

/** A measurement, rounded for reading. */
export function amount(value: number | null): string {
  if (value === null) return NOTHING;
  const size = Math.abs(Number(value));
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return Number(value).toExponential(2);
  if (size >= 1e6) return shortened.format(value);
  return size >= 100 ? count(Math.round(Number(value))) : significant.format(value || 0);
}

/** Marks on an axis keep the digits that tell neighbours apart. */
export function tick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return value.toExponential(2);
  const options = size >= 1e5 ? ({ notation: "compact" } as const) : {};
  return (value || 0).toLocaleString("en-US", { ...options, maximumSignificantDigits: 7 });
}

/** Whole hundredths, but with as many decimals as keep "hardly ever" from reading as "never". */
function hundredths(share: number, gap = Math.abs(share)): number {
  const decimals = gap > 1e-5 && gap < 0.005 ? Math.ceil(-Math.log10(gap * 100)) : 0;
  return Number((share * 100).toFixed(decimals));
}

export function percent(share: number | null): string {
  return share === null ? NOTHING : `${hundredths(share, Math.min(share, 1 - share))}%`;
}

/** A value with every digit that it has. */
export function exact(value: ParamValue | null | undefined): string {
  if (value === null || value === undefined) return NOTHING;
  if (Array.isArray(value)) return "a table";
  if (typeof value === "boolean") return value ? "on" : "off";
  return value === "" ? "(empty)" : String(value);
}

/** A reported value: whole numbers and text exactly, and fractions to six digits. */
export function reported(value: Scalar): string {
  const fraction = typeof value === "number" && !Number.isInteger(value);
  return String(fraction ? Number(value.toPrecision(6)) : value);
}

export function duration(seconds: number | null): string {
  if (seconds === null || !Number.isFinite(seconds)) return NOTHING;
  if (seconds < 59.5) return `${amount(Number(seconds.toFixed(seconds < 1 ? 3 : 1)))} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${count(Math.floor(whole / 3600))} h ${Math.floor(whole / 60) % 60} min`;
}

/** "2:05.250". */
export function stopwatch(time: SessionTime): string {
  return `${Math.floor(time / 60000)}:${((time % 60000) / 1000).toFixed(3).padStart(6, "0")}`;
}

/** A game's clock can be wrong by more than a date can hold. */
function formatTime(format: Intl.DateTimeFormat, time: Time): string {
  const date = new Date(Number(time));
  return Number.isNaN(date.getTime()) ? NOTHING : format.format(date);
}

export function dateTime(time: Time): string {
  return formatTime(dayAndTime, time);
}

export function clock(time: Time): string {
  return formatTime(timeOfDay, time);
}

export function buildName(build: Build): string {
  return build.name ?? build.id.slice(0, 8);
}

/** A bare number reads better as "Level 3". */
export function levelName(label: string): string {
  if (label === "") return "(no label)";
  return /^\d+$/.test(label) ? `Level ${label}` : label;
}

/** "Revision 0" is the game as its aspect files have it. */
export function revisionName(revision: number): string {
  return revision === 0 ? "Defaults" : `Revision ${revision}`;
}

export interface Measure {
  name: string;
  /** The name with its unit, for an axis. */
  axis: string;
  show(value: number | null): string;
  /** The size of a change. */
  showChange(size: number): string;
  /** The ends of its scale, if it has any. */
  range?: [number, number];
}

export function measure(outcome: Outcome): Measure {
  if (outcome === "win_rate") {
    return {
      name: "Win rate",
      axis: "Win rate (%)",
      show: percent,
      showChange: (size) => plural(hundredths(size), "point"),
      range: [0, 1],
    };
  }
  if (outcome === "seconds") {
    const show = (value: number | null): string =>
      value === null ? NOTHING : `${amount(value)} s`;
    return { name: "Duration", axis: "Duration (seconds)", show, showChange: show };
  }
  const name = outcome.replace(/^metric\./, "");
  return { name, axis: `${name} (as recorded)`, show: amount, showChange: amount };
}

/** The server's messages are clauses, with no capital and no full stop. */
export function sentence(clause: string): string {
  return clause.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
}

/** "a, b and c". */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}
