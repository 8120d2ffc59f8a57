/** The Join points view: the pointcuts, and the functions that each matched. */
import type { VNode } from "preact";
import type { Advice } from "../../api/core";
import { useGame } from "../../api/game";
import type { Pointcut } from "../../api/types";
import { useView } from "../../api/views";
import { linkHere, setQuery, useAddress } from "../../browser/address";
import { ViewOnly } from "../../parts/access";
import { Segments } from "../../parts/controls";
import { amount, count, plural } from "../../parts/format";
import { Badge, EmptyCard, Loaded, Screen } from "../../parts/layout";
import { NoHits, PointcutDetail } from "./PointcutDetail";

const BY_HAND: Advice = {
  aspect: "From the game’s own code",
  pointcut: "Reports by hand",
  phase: "report",
  file: "",
  line: 0,
  text: "",
};

const TRANSITIONS: Advice = { ...BY_HAND, aspect: "From patterns", pointcut: "Transitions" };

const SHOWN: Record<string, { name: string; passes(pointcut: Pointcut, advice: Advice): boolean }> =
  {
    all: { name: "All", passes: () => true },
    "never-hit": {
      name: "Never hit",
      passes: (pointcut, { quiet }) => pointcut.never_hit > 0 && !quiet,
    },
    "never-woven": { name: "Never woven", passes: (pointcut) => pointcut.sites === 0 },
  };

function Standing({ pointcut, advice }: { pointcut: Pointcut; advice: Advice }): VNode {
  if (pointcut.sites === 0) return <Badge tone="bad">never woven</Badge>;
  if (pointcut.seen === 0) return <NoHits advice={advice} />;
  return (
    <span class="quiet" title={plural(pointcut.seen, "hit")}>
      {pointcut.sampled > 0 && <Badge tone="accent">sampled</Badge>} {amount(pointcut.seen)}
    </span>
  );
}

function Pointcuts({ rows }: { rows: Pointcut[] }): VNode {
  const { query } = useAddress();
  const { advice } = useGame();
  const adviceOf = (pointcut: Pointcut): Advice =>
    advice[pointcut.advice] ?? (pointcut.advice === -2 ? TRANSITIONS : BY_HAND);
  const show = Object.keys(SHOWN).find((each) => each === query.show) ?? "all";
  const passing = (name: string): Pointcut[] =>
    rows.filter((row) => SHOWN[name]!.passes(row, adviceOf(row)));
  const shown = passing(show);
  const chosen = shown.find((pointcut) => String(pointcut.advice) === query.advice) ?? shown[0];
  const aspects = [...new Set(shown.map((pointcut) => adviceOf(pointcut).aspect))];
  const entry = (pointcut: Pointcut): VNode => (
    <a
      key={pointcut.advice}
      href={linkHere({ advice: pointcut.advice, site: null, offset: null, find: null })}
      aria-current={pointcut === chosen ? "true" : undefined}
    >
      <small>{adviceOf(pointcut).phase}</small>
      <code>{adviceOf(pointcut).pointcut}</code>
      <Standing pointcut={pointcut} advice={adviceOf(pointcut)} />
    </a>
  );
  return (
    <>
      <div class="filters">
        <Segments
          label="Show"
          value={show}
          choices={Object.entries(SHOWN).map(([each, { name }]) => [
            each,
            `${name} (${count(passing(each).length)})`,
          ])}
          onChange={(choice) => setQuery({ show: choice, site: null, offset: null })}
        />
      </div>
      {chosen ? (
        <div class="master">
          <nav class="card pointcuts" aria-label="Pointcuts">
            {aspects.map((aspect) => (
              <div key={aspect}>
                <h2>{aspect}</h2>
                {shown.filter((pointcut) => adviceOf(pointcut).aspect === aspect).map(entry)}
              </div>
            ))}
          </nav>
          <PointcutDetail key={chosen.advice} pointcut={chosen} advice={adviceOf(chosen)} />
        </div>
      ) : (
        <EmptyCard
          title={
            show === "never-hit"
              ? "Every function that counts its hits has some"
              : "Every pointcut was woven"
          }
        />
      )}
    </>
  );
}

export function JoinPointsView(): VNode {
  return (
    <Screen
      title="Join points"
      about="Where the aspects meet the game’s code, in its newest build."
    >
      <ViewOnly />
      <Loaded answer={useView("pointcuts", {}, ["manifest", "values", "hits"])}>
        {({ rows }) =>
          rows.length > 0 ? (
            <Pointcuts rows={rows} />
          ) : (
            <EmptyCard
              title="This game has no pointcuts"
              command="BEFORE ship_hit(Ship *ship, int amount);"
            >
              Name a gameplay function in an aspect, and build the game again.
            </EmptyCard>
          )
        }
      </Loaded>
    </Screen>
  );
}
