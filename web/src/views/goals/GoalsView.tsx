import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useRoute } from "../../api/views";
import { go, link, setQuery, useAddress } from "../../app/address";
import { plainChoices, Segments, Select, Tabs, type Choice } from "../../parts/controls";
import { count, listed, percent, plural } from "../../parts/format";
import { Badge, Card, Empty, Loaded, Notice, playCommand, Screen } from "../../parts/layout";
import { measureOf, NEWS, targetOf, useSender, type Goal, type Goals } from "./api";
import { GoalForm } from "./GoalForm";
import { NOUNS, Progress } from "./Progress";

const MODES: Choice[] = [
  ["on", "On"],
  ["suggest", "Suggest only"],
  ["paused", "Paused"],
];

const MODE_NOTES = {
  on: "The tuner sets these between rounds.",
  suggest: "The tuner says what it would choose. Games run on your own values.",
  paused: "The tuner goes on learning, and leaves these where it last put them.",
};

function title(goal: Goal): string {
  const scope = { player: " for each player", label: " on each level", everyone: "" }[goal.per];
  return measureOf(goal).name + scope;
}

function targetsText(goal: Goal): string {
  const { show } = measureOf(goal);
  const own = Object.entries(goal.targets).map(([name, target]) => `${show(target)} on ${name}`);
  return `The target is ${show(goal.target)}${own.length ? `, but ${listed(own)}` : ""}.`;
}

function Statement(props: { goal: Goal; pins: string[]; edit: () => void }): VNode {
  const { goal } = props;
  const { send, problem } = useSender();
  const ask = (question: string, route: string) => (): void => {
    if (confirm(question)) void send(route, { goal: goal.name });
  };
  const lever = (param: string, effect: string): VNode => (
    <li key={param} class="row">
      <code>{param}</code>
      <span class="quiet">{effect} it</span>
      <label class="check">
        <input
          type="checkbox"
          aria-label={`Pin ${param}`}
          checked={props.pins.includes(param)}
          onChange={(event) =>
            void send("goals/pin", { param, pinned: event.currentTarget.checked })
          }
        />
        Pin to my value
      </label>
    </li>
  );
  const levers = [
    ...goal.lowered_by.map((param) => lever(param, "lowers")),
    ...goal.raised_by.map((param) => lever(param, "raises")),
  ];
  const actions = (
    <>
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
        onClick={ask("Forget all that was learned, and go back to your values?", "goals/forget")}
      >
        Start again
      </button>
    </>
  );
  return (
    <Card
      title={title(goal)}
      about={`${goal.description ?? ""} ${targetsText(goal)}`}
      actions={actions}
    >
      {problem && <Notice tone="bad">{problem}</Notice>}
      {goal.notices.map((notice) => (
        <Notice key={notice} tone="warn">
          {notice[0]!.toUpperCase() + notice.slice(1)}.
        </Notice>
      ))}
      <div class="padded">
        <ul class="levers">{levers}</ul>
        <p class="quiet">
          {levers.length
            ? `${MODE_NOTES[goal.mode]} A round moves each by at most ${percent(goal.step)} of its range.`
            : "It names no parameter, so nothing moves between rounds."}
        </p>
      </div>
    </Card>
  );
}

function Standing({ goal }: { goal: Goal }): VNode {
  const asked = useAddress().query.difficulty;
  const progress = goal.progress.find((each) => each.difficulty === asked) ?? goal.progress[0];
  if (!progress) {
    return (
      <section class="card">
        <Empty title="No round has taught it anything yet" command={playCommand()}>
          It learns from each round that is played to its end.
        </Empty>
      </section>
    );
  }
  const { difficulty, members, rounds, on_target, unreachable } = progress;
  const noun = NOUNS[goal.per].toLowerCase();
  const alone = goal.per === "everyone";
  return (
    <>
      <div class="row">
        <Select
          label="Difficulty"
          value={difficulty}
          choices={plainChoices(goal.progress.map((each) => each.difficulty))}
          onChange={(to) => setQuery({ difficulty: to, member: null, offset: null })}
        />
        <span class="quiet">
          {plural(rounds, "round")} against a target of{" "}
          {measureOf(goal).show(targetOf(goal, difficulty))}.
          {!alone && ` On target: ${count(on_target)} of ${plural(members, noun)}.`}
        </span>
      </div>
      {unreachable > 0 && (
        <Notice tone="warn">
          The goal cannot be reached{!alone && ` for ${plural(unreachable, noun)}`}. Widen a range,
          or give it another parameter to move.
        </Notice>
      )}
      <Progress key={difficulty} goal={goal} difficulty={difficulty} />
    </>
  );
}

function Chosen({ all, goal }: { all: Goals; goal: Goal }): VNode {
  const [editing, setEditing] = useState(false);
  return (
    <>
      {editing ? (
        <GoalForm all={all} goal={goal} done={() => setEditing(false)} />
      ) : (
        <Statement goal={goal} pins={all.pins} edit={() => setEditing(true)} />
      )}
      {goal.lowered_by.length + goal.raised_by.length > 0 && <Standing goal={goal} />}
    </>
  );
}

function Body({ all }: { all: Goals }): VNode {
  const { path, query } = useAddress();
  const goal = all.goals.find(({ name }) => name === query.goal) ?? all.goals[0];
  if (path[1] === "new")
    return <GoalForm all={all} done={(name) => go(link("/goals", { goal: name }))} />;
  if (!goal) {
    const example = `goal win_rate = 0.6 per player, lowered by ${all.movable[0] ?? "damage"};`;
    return (
      <section class="card">
        <Empty title="This game has no goals" command={example}>
          Add one here, or write a line like this in an aspect.
        </Empty>
      </section>
    );
  }
  const tabs = all.goals.map((each) => ({
    name: title(each),
    href: link("/goals", { goal: each.name }),
    current: each === goal,
  }));
  return (
    <>
      {tabs.length > 1 && <Tabs tabs={tabs} />}
      <Chosen key={goal.name} all={all} goal={goal} />
    </>
  );
}

export function GoalsView(): VNode {
  const answer = useRoute<Goals>("goals", {}, NEWS, 250);
  return (
    <Screen
      title="Goals"
      about="Say what should be true. The server moves parameters between rounds until it is."
      actions={<button onClick={() => go(link("/goals/new"))}>Add a goal</button>}
    >
      <Loaded answer={answer}>{(all) => <Body all={all} />}</Loaded>
    </Screen>
  );
}
