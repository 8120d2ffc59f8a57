/** A difference in words, for someone who does not read intervals. */
import type { VNode } from "preact";
import type { Comparison, Matched, RanWith } from "../../api/findings";
import { count, measure, plural } from "../../parts/format";
import { FEW_ROUNDS } from "../../parts/Interval";
import { Badge, type Tone } from "../../parts/layout";
import { SplitLink } from "./shared";

const VERDICTS: Record<Matched["verdict"], [string, Tone]> = {
  higher: ["Higher", "accent"],
  lower: ["Lower", "accent"],
  unclear: ["Cannot tell", "plain"],
  too_few: ["Too few rounds", "warn"],
  not_comparable: ["Not comparable", "warn"],
};

export const toneOf = (verdict: Matched["verdict"]): Tone => VERDICTS[verdict][1];

export function VerdictBadge({ verdict }: Pick<Matched, "verdict">): VNode {
  return <Badge tone={toneOf(verdict)}>{VERDICTS[verdict][0]}</Badge>;
}

export function signed(outcome: string, change: number | null): string {
  return change === null
    ? ""
    : `${change < 0 ? "−" : "+"}${measure(outcome).showChange(Math.abs(change))}`;
}

/** "from 83% to 33%" */
export function fromTo(outcome: string, { from, to }: Matched): string {
  return `from ${measure(outcome).show(from.mean)} to ${measure(outcome).show(to.mean)}`;
}

/** A headline that answers "did it help?", and the grounds for it. */
export function inWords(comparison: Comparison, [a, b]: string[]): [string, string] {
  const { lead } = comparison;
  const difference = comparison.differences[lead]!;
  const { name, showChange } = measure(lead);
  const { verdict, low, high, needed, basis } = difference;
  if (verdict === "not_comparable") {
    return [
      "Not comparable.",
      "No player played the same level and difficulty on both sides, so a difference may only show who played what.",
    ];
  }
  if (verdict === "too_few" || low === null || high === null) {
    const [before, after] = basis
      ? [difference.from, difference.to]
      : [comparison.a.outcomes[lead]!, comparison.b.outcomes[lead]!];
    return [
      "There are too few rounds to tell.",
      `That takes at least ${FEW_ROUNDS} finished rounds on each side, of the same players, levels and difficulties. So far there are ${count(before.n)} on ${a} and ${count(after.n)} on ${b}.`,
    ];
  }
  const move = fromTo(lead, difference);
  if (verdict === "unclear") {
    return [
      `Cannot tell whether the ${name.toLowerCase()} changed.`,
      `${name} went ${move}, which chance alone could do. ` +
        (needed && needed < 100_000
          ? `A change of this size takes about ${plural(needed, "round")} on each side to show.`
          : `Any real change is likely under ${showChange(Math.max(-low, high))}.`),
    ];
  }
  const [least, most] = [Math.abs(low), Math.abs(high)].sort((x, y) => x - y);
  return [
    `${name} ${verdict === "higher" ? "rose" : "fell"} ${move}.`,
    `That is more than chance would explain: the real change is likely between ${showChange(least!)} and ${showChange(most!)}.`,
  ];
}

/** What else than an edit could be behind a difference. */
export function Caveats(props: {
  difference: Matched;
  outcome: string;
  ranWith: Partial<RanWith>;
}): VNode {
  const { basis, practice, uneven } = props.difference;
  const { same, tuned, splits, builds } = props.ranWith;
  return (
    <>
      {same && (
        <p>
          <b>These rounds all ran with the same values</b>, so no edit explains a difference.
        </p>
      )}
      {tuned && (
        <p>
          <b>The tuner chose some of the values</b>, so a difference may be its doing and not the
          revision's.
        </p>
      )}
      {splits && (
        <p>
          <b>A split started or stopped among these rounds</b>, so a difference may be a cohort's
          doing.
        </p>
      )}
      {uneven && (
        <p>
          A player's sessions differ by more than chance, which widens the interval. If bots of
          several skills share a name, give each its own <code>GAMESPECT_PLAYER</code>.
        </p>
      )}
      {builds && <p>These rounds are from more than one build, which may differ too.</p>}
      {basis === "different_players" && (
        <p>
          Different players played each side, so this holds only if the two groups are alike.{" "}
          <SplitLink>A split makes sure that they are.</SplitLink>
        </p>
      )}
      {practice && (
        <p>
          <b>Practice may explain it:</b> within each revision, the{" "}
          {measure(props.outcome).name.toLowerCase()} was already moving that way from round to
          round. <SplitLink>Start a split to tell the two apart.</SplitLink>
        </p>
      )}
    </>
  );
}
