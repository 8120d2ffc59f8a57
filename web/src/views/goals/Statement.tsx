/** What a goal asks for, with the controls that change it. */
import type { VNode } from "preact";
import { Editing } from "../../parts/access";
import { Segments, type Choice } from "../../parts/controls";
import { listed, sentence } from "../../parts/format";
import { Badge, Card, Notice, Warnings } from "../../parts/layout";
import { measureOf, titleOf, useSender, type Goal, type Goals } from "./api";
import { asPercent } from "./boxes";

const MODES: Choice[] = [
  ["on", "On"],
  ["suggest", "Suggest only"],
  ["paused", "Paused"],
];

function targetsText(goal: Goal): string {
  const show = (target: number): string =>
    goal.subject === "win_rate" ? `${asPercent(target)}%` : measureOf(goal).show(target);
  const own = Object.entries(goal.targets).map(([name, target]) => `${show(target)} on ${name}`);
  return `The target is ${show(goal.target)}${own.length ? `, but ${listed(own)}` : ""}.`;
}

function modeText(goal: Goal): string {
  if (goal.lowered_by.length + goal.raised_by.length === 0)
    return "It names no parameter, so nothing moves between rounds.";
  if (goal.moves.length === 0) return "It has no parameter left to move, so it only watches.";
  return {
    on: `The tuner sets these between rounds. A round moves each by at most ${asPercent(goal.step)}% of its range.`,
    suggest: "The tuner says what it would choose. Games run on your own values.",
    paused: "The tuner goes on learning, and leaves these where it last put them.",
  }[goal.mode];
}

export function Statement(props: { all: Goals; goal: Goal; edit: () => void }): VNode {
  const { all, goal } = props;
  const { send, problem } = useSender();
  const ask = (question: string, route: string, more?: object) => (): void => {
    if (confirm(question)) void send(route, { goal: goal.name, ...more });
  };
  const lever = (param: string, effect: string): VNode => (
    <li key={param} class="row">
      <code>{param}</code>
      <span class="quiet">{effect} it</span>
      <label class="check">
        <input
          type="checkbox"
          aria-label={`Pin ${param}`}
          checked={all.pins.includes(param)}
          onChange={(event) =>
            void send("goals/pin", { param, pinned: event.currentTarget.checked })
          }
        />
        Pin to my value
      </label>
    </li>
  );
  const actions = (
    <Editing>
      {goal.source !== "file" && <Badge tone="warn">Differs from the aspect files</Badge>}
      <Segments
        label="Mode"
        value={goal.mode}
        choices={MODES}
        onChange={(mode) => void send("goals", { subject: goal.subject, per: goal.per, mode })}
      />
      <button onClick={props.edit}>Change</button>
      {goal.source === "edited" && (
        <button onClick={ask("Go back to the goal in the aspect files?", "goals/discard")}>
          Undo changes
        </button>
      )}
      {goal.source === "added" && (
        <button onClick={ask("Remove this goal?", "goals/discard")}>Remove</button>
      )}
      <button
        disabled={goal.progress.length === 0}
        onClick={ask(
          `Forget all that was learned of ${all.audience}, and put them back on your values?`,
          "goals/forget",
          { audience: all.audience },
        )}
      >
        Start again
      </button>
    </Editing>
  );
  return (
    <Card
      title={titleOf(goal)}
      about={`${goal.description ?? ""} ${targetsText(goal)}`}
      actions={actions}
    >
      {problem && <Notice tone="bad">{sentence(problem)}</Notice>}
      <Warnings clauses={goal.notices} />
      <div class="padded">
        <Editing>
          <ul class="levers">
            {goal.lowered_by.map((param) => lever(param, "lowers"))}
            {goal.raised_by.map((param) => lever(param, "raises"))}
          </ul>
        </Editing>
        <p class="quiet">{modeText(goal)}</p>
      </div>
    </Card>
  );
}
