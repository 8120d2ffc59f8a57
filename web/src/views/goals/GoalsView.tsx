/** The Goals view: what the tuner works toward, and how far it has come. */
import type { VNode } from "preact";
import type { Audience } from "../../api/types";
import { useAudience, useFacets, useRoute } from "../../api/views";
import { go, link, setQuery, useAddress } from "../../browser/address";
import { Editing, ViewOnly } from "../../parts/access";
import { plainChoices, Select, Tabs } from "../../parts/controls";
import { AudiencePicker } from "../../parts/filters";
import { count, plural } from "../../parts/format";
import { useKept } from "../../parts/kept";
import { EmptyCard, Loaded, Notice, playCommand, Screen } from "../../parts/layout";
import { measureOf, NEWS, targetOf, titleOf, type Goal, type Goals } from "./api";
import { GoalForm } from "./GoalForm";
import { NOUNS, Progress } from "./Progress";
import { Statement } from "./Statement";

function Standing({ goal, audience }: { goal: Goal; audience: Audience }): VNode {
  const asked = useAddress().query.difficulty;
  const progress = goal.progress.find((each) => each.difficulty === asked) ?? goal.progress[0];
  if (!progress) {
    return (
      <EmptyCard title="No round has taught it anything yet" command={playCommand()}>
        It learns from each round that {audience} play to its end. What bots do moves nothing for
        people.
      </EmptyCard>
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
          {plural(rounds, "round")} by {audience}, against a target of{" "}
          {measureOf(goal).show(targetOf(goal, difficulty))}.
          {!alone && ` On target: ${count(on_target)} of ${plural(members, noun)}.`}
        </span>
      </div>
      {unreachable > 0 && goal.moves.length > 0 && (
        <Notice tone="warn">
          The goal cannot be reached{!alone && ` for ${plural(unreachable, noun)}`}. Widen a range,
          or give it another parameter to move.
        </Notice>
      )}
      <Progress
        key={`${audience} ${difficulty}`}
        goal={goal}
        audience={audience}
        difficulty={difficulty}
      />
    </>
  );
}

function Body({ all }: { all: Goals }): VNode {
  const { path, query } = useAddress();
  const find = (name?: string): Goal | undefined => all.goals.find((each) => each.name === name);
  // The form stays open on its own goal, even if someone else removes that.
  const [opened, setOpened] = useKept<Goal>("open goal");
  const asked = query.goal ?? opened?.name;
  const editing = opened?.name === asked ? opened : undefined;
  const goal = find(asked) ?? editing ?? all.goals[0];
  if (path[1] === "new")
    return <GoalForm all={all} done={(name) => go(link("/goals", { goal: name }))} />;
  if (!goal) {
    const example = `goal win_rate = 0.6 per player, lowered by ${all.movable[0] ?? "damage"};`;
    return (
      <EmptyCard title="This game has no goals" command={example}>
        Add one here, or write a line like this in an aspect.
      </EmptyCard>
    );
  }
  const tabs = all.goals.map((each) => ({
    name: titleOf(each),
    href: link("/goals", { goal: each.name, audience: query.audience }),
    current: each === goal,
  }));
  const edit = (): void => {
    setQuery({ goal: goal.name });
    setOpened(goal);
  };
  return (
    <>
      {tabs.length > 1 && <Tabs tabs={tabs} />}
      {editing ? (
        <GoalForm all={all} goal={goal} done={() => setOpened(undefined)} />
      ) : (
        <Statement key={`about ${goal.name}`} all={all} goal={goal} edit={edit} />
      )}
      {find(goal.name) && goal.lowered_by.length + goal.raised_by.length > 0 && (
        <Standing key={goal.name} goal={goal} audience={all.audience} />
      )}
    </>
  );
}

export function GoalsView(): VNode {
  const answer = useRoute<Goals>("goals", { audience: useAudience() }, NEWS, 250);
  const facets = useFacets().data;
  const actions = (
    <>
      {facets && answer.data && (
        <AudiencePicker facets={{ ...facets, audience: answer.data.audience }} />
      )}
      <Editing>
        <button onClick={() => go(link("/goals/new"))}>Add a goal</button>
      </Editing>
    </>
  );
  return (
    <Screen
      title="Goals"
      about="Say what should be true. The server moves parameters between rounds until it is."
      actions={actions}
    >
      <ViewOnly />
      <div class="tuning">
        <Loaded answer={answer}>{(all) => <Body all={all} />}</Loaded>
      </div>
    </Screen>
  );
}
