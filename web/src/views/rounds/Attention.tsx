/** What needs a designer's attention, in words, each with a link to the figures behind it. */
import type { VNode } from "preact";
import type { Attention as Answer, Finding } from "../../api/findings";
import { useView } from "../../api/views";
import { useAddress, withQuery } from "../../browser/address";
import { dateTime, levelName, measure, percent, plural, revisionName } from "../../parts/format";
import { estimateText } from "../../parts/Interval";
import { Card, Loaded, Notice, type Tone } from "../../parts/layout";
import { Name } from "../../parts/Table";
import { GivingUp } from "./Departures";
import type { PartProps } from "./shared";
import { Caveats, fromTo } from "./verdicts";

/** A finding as it is shown. Its link goes to `path`, with `query` added to the filters. */
interface Telling {
  tone: Tone;
  words: VNode;
  link: { text: string; path: string; query: object };
}

const WIN_RATE = measure("win_rate");

function Level({ label, difficulty }: { label: string; difficulty?: string }): VNode {
  return <Name text={levelName(label) + (difficulty === "Normal" ? "" : ` on ${difficulty}`)} />;
}

function tellChange(finding: Finding & { kind: "change" }): Telling {
  const { a, b, label, difficulty, outcome, difference, target } = finding;
  const [was, is] = [difference.from, difference.to].map(({ mean }) => Math.abs(mean! - target!));
  const doubtful =
    finding.tuned ||
    finding.splits ||
    finding.builds ||
    difference.practice ||
    difference.basis !== "same_players";
  const helped = target !== null && is! < was!;
  const moved = `${measure(outcome).name} ${difference.verdict === "higher" ? "rose" : "fell"}`;
  const headline =
    target === null || doubtful
      ? `${moved} with ${revisionName(b).toLowerCase()}`
      : `${revisionName(b)} ${helped ? "helped" : "moved away from the goal"}`;
  return {
    tone: target === null || doubtful ? "accent" : helped ? "good" : "warn",
    words: (
      <>
        <h3>
          {headline}
          {label !== undefined && (
            <>
              {" at "}
              <Level label={label} difficulty={difficulty} />
            </>
          )}
          .
        </h3>
        {moved} {fromTo(outcome, difference)}, like with like.
        {target !== null && ` The goal is ${percent(target)}.`}
        <Caveats difference={difference} outcome={outcome} ranWith={finding} />
      </>
    ),
    link: {
      text: "Compare them",
      path: "/rounds/compare",
      query: label === undefined ? { a, b } : { a, b, label, difficulty },
    },
  };
}

function tell(finding: Finding): Telling {
  switch (finding.kind) {
    case "missed_goal": {
      const { difficulty, estimate, target } = finding;
      return {
        tone: "warn",
        words: (
          <>
            <h3>
              <Name text={difficulty} /> is too {estimate.mean! < target ? "hard" : "easy"}.
            </h3>
            Its win rate has lately been {estimateText(estimate, WIN_RATE)}. The goal is{" "}
            {percent(target)}.
          </>
        ),
        link: { text: "See it by level", path: "/rounds", query: { difficulty, by: "label" } },
      };
    }
    case "hard_level": {
      const { label, difficulty } = finding;
      return {
        tone: "warn",
        words: (
          <>
            <h3>
              <Level {...finding} /> is too hard.
            </h3>
            Its win rate has lately been {estimateText(finding.estimate, WIN_RATE)}. The same
            players win {percent(finding.elsewhere)} of other levels.
          </>
        ),
        link: {
          text: "See it by player",
          path: "/rounds",
          query: { label, difficulty, by: "player" },
        },
      };
    }
    case "stuck_player": {
      const { player, label, difficulty } = finding;
      return {
        tone: "warn",
        words: (
          <>
            <h3>
              <Name text={player} /> is stuck
              {label !== undefined && (
                <>
                  {" at "}
                  <Level label={label} difficulty={difficulty} />
                </>
              )}
              .
            </h3>
            They have lost their last {plural(finding.losses, "round")}, where others win. The
            latest was on {dateTime(finding.last)}.
          </>
        ),
        link: { text: "See their rounds", path: "/rounds", query: { player, by: "label" } },
      };
    }
    case "giving_up":
      return {
        tone: "warn",
        words: <GivingUp worst={finding.worst} />,
        link: { text: "See where sessions end", path: "/rounds/giving-up", query: {} },
      };
    case "change":
      return tellChange(finding);
  }
}

function Findings({ rows, more, rounds, audience }: Answer & { audience: string }): VNode {
  const { query } = useAddress();
  if (rounds === 0)
    return <p class="padded">No round played by {audience} passes these filters.</p>;
  if (rows.length === 0) {
    return (
      <p class="padded">
        Nothing stands out from chance in {rounds === 1 ? "this" : "these"}{" "}
        {plural(rounds, "round")}.
      </p>
    );
  }
  return (
    <>
      {rows.map(tell).map(({ tone, words, link }, index) => (
        <Notice key={index} tone={tone}>
          {words}{" "}
          <a href={withQuery(link.path, { ...query, offset: null, sort: null, ...link.query })}>
            {link.text}
          </a>
        </Notice>
      ))}
      {more > 0 && (
        <p class="quiet padded">
          {plural(more, "lesser finding is", "lesser findings are")} not shown. Sort the breakdown,
          or filter, to see more.
        </p>
      )}
    </>
  );
}

export function Attention({ facets, filter }: PartProps): VNode {
  return (
    <Card title="Needs attention">
      <Loaded answer={useView("attention", filter, ["round", "session", "goals"], 3000)}>
        {(answer) => <Findings {...answer} audience={filter.audience ?? facets.audience} />}
      </Loaded>
    </Card>
  );
}
