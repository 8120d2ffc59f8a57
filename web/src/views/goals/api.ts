/** What the server says of goals, and how this view changes them. See docs/api.md. */
import { useState } from "preact/hooks";
import { useFailure } from "../../api/failure";
import { useGame } from "../../api/game";
import { post } from "../../api/http";
import type { Audience, Estimate, Time } from "../../api/types";
import { levelName, measure, type Measure } from "../../parts/format";
import { SCOPES } from "../../parts/Stronger";
import { author } from "../tune/publishing";

export type Scope = "player" | "label" | "everyone";
export type Mode = "on" | "suggest" | "paused";
export type Status = "adjusting" | "on_target" | "unreachable";
export type Levers = Record<string, number | bigint>;

export interface Goal {
  name: string;
  subject: string;
  per: Scope;
  description?: string;
  target: number;
  /** By difficulty. */
  targets: Record<string, number>;
  lowered_by: string[];
  raised_by: string[];
  step: number;
  mode: Mode;
  source: "file" | "edited" | "added";
  notices: string[];
  /** Those of its parameters that are neither pinned nor another goal's. */
  moves: string[];
  /** One for each difficulty that was played, the busiest first. */
  progress: {
    difficulty: string;
    members: number;
    rounds: number;
    on_target: number;
    unreachable: number;
  }[];
}

export interface Goals {
  goals: Goal[];
  /** Whose progress is given. */
  audience: Audience;
  pins: string[];
  /** The parameters that a goal could move. */
  movable: string[];
  difficulties: string[];
}

export interface Decision {
  id: number;
  /** A player or a label, or "" for everyone. */
  member: string;
  /** Counts the member's rounds. */
  number: number;
  mode: Mode;
  status: Status;
  observed: number;
  target: number;
  estimate: number;
  low: number;
  high: number;
  ran: Levers;
  chosen: Levers;
  reason: string;
  /** These three are null once the round is pruned. */
  session: string | null;
  round: number | null;
  ended: Time | null;
}

/** Its latest decision, and how it stands under the target, mode and pins that there are now. */
export interface Member extends Decision {
  now: Pick<Decision, "status" | "estimate" | "low" | "high"> & {
    next: Levers;
    suggested?: Levers;
  };
}

export interface Members {
  total: number;
  members: Member[];
  typical: { newcomer: Levers; practised?: Levers } | null;
}

/** The feed's changes that can alter any of these. */
export const NEWS = ["goals", "decision", "values", "manifest"];

export function measureOf({ subject }: Pick<Goal, "subject">): Measure {
  return measure(["win_rate", "seconds"].includes(subject) ? subject : `metric.${subject}`);
}

export function titleOf(goal: Goal): string {
  return measureOf(goal).name + SCOPES[goal.per];
}

export function targetOf(goal: Goal, difficulty: string): number {
  const own = Object.keys(goal.targets).find(
    (name) => name.toLowerCase() === difficulty.toLowerCase(),
  );
  return own === undefined ? goal.target : goal.targets[own]!;
}

export interface Sender {
  /** Gives the server's answer, or null when it refused. */
  send: <T>(route: string, body: object) => Promise<T | null>;
  /** Shows a problem that was found before anything was sent. */
  refuse: (problem: string) => void;
  busy: boolean;
  /** Why the latest was refused. */
  problem: string | null;
}

/** `lead` is as for `useFailure`. */
export function useSender(lead?: string): Sender {
  const game = useGame().name;
  const [problem, setProblem] = useFailure(lead);
  const [busy, setBusy] = useState(false);
  async function send<T>(route: string, body: object): Promise<T | null> {
    setProblem(null);
    setBusy(true);
    try {
      return await post<T>(game, route, { ...body, author: author.get().trim() || undefined });
    } catch (error) {
      setProblem(error);
      return null;
    } finally {
      setBusy(false);
    }
  }
  return { send, refuse: setProblem, busy, problem };
}

export function memberName({ per }: Goal, member: string): string {
  return { player: member, label: levelName(member), everyone: "Everyone" }[per];
}

export function estimateOf({
  number,
  estimate,
  low,
  high,
}: Pick<Decision, "number" | "estimate" | "low" | "high">): Estimate {
  return { n: number, mean: estimate, low, high };
}
