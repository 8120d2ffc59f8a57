/** Adds a goal, or changes one. The server has the last word, by the rules of the aspect files. */
import type { VNode } from "preact";
import { useFacets } from "../../api/views";
import { Editing } from "../../parts/access";
import { Conflict, Settle, useForm, type Form } from "../../parts/conflicts";
import { Select, type Choice } from "../../parts/controls";
import { Field } from "../../parts/Field";
import { useKept } from "../../parts/kept";
import { Card, Notice } from "../../parts/layout";
import { measureOf, useSender, type Goal, type Goals, type Scope } from "./api";
import { boxesOf, difficultiesOf, labelOf, memberOf, paramsOf, settingsOf } from "./boxes";
import type { Box, Boxes } from "./boxes";

const SCOPES: Choice[] = [
  ["player", "Each player"],
  ["label", "Each level"],
  ["everyone", "Everyone together"],
];

const EFFECTS: Choice[] = [
  ["lowered_by", "More lowers it"],
  ["raised_by", "More raises it"],
];

function Conflicts(props: { form: Form<Boxes>; theirs: Boxes; subject: string }): VNode {
  const { form, theirs, subject } = props;
  const say = (box: Box, text = ""): string =>
    box.startsWith("move ")
      ? (EFFECTS.find(([effect]) => effect === text)?.[1] ?? "Stays")
      : text || "empty";
  return (
    <Conflict count={form.conflicts.length} noun="setting">
      {form.conflicts.map((box) => (
        <p key={box}>
          {labelOf(box, subject)}: theirs is <b>{say(box, theirs[box])}</b>, and yours is{" "}
          <b>{say(box, form.values[box])}</b>.{" "}
          <Settle keep={() => form.keepMine([box])} take={() => form.takeTheirs([box])} />
        </p>
      ))}
    </Conflict>
  );
}

export function GoalForm(props: { all: Goals; goal?: Goal; done: (name?: string) => void }): VNode {
  const { all, goal } = props;
  const { send, refuse, problem, busy } = useSender("Nothing was saved");
  const metrics = useFacets().data?.metrics ?? [];
  const [chosen, choose] = useKept<Pick<Goal, "subject" | "per">>("kind of new goal");
  const { subject, per } = goal ?? chosen ?? { subject: "win_rate", per: "player" };
  const published = boxesOf(all, goal);
  const form = useForm(goal ? `goal ${goal.name}` : "new goal", published);
  const boxes = form.values;

  const name = per === "everyone" ? subject : `${subject} per ${per}`;
  const exists = all.goals.some((other) => other.name === name);
  const [taken, removed] = [!goal && exists, goal && !exists];

  function close(saved?: string): void {
    form.clear();
    if (!goal) choose(undefined);
    props.done(saved);
  }

  /** Sends only what was edited, along with what that was when the person looked at it. */
  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const settings = settingsOf(boxes, subject, goal);
    if (typeof settings === "string") return refuse(settings);
    const members = form.edited.flatMap(memberOf);
    const part = (whole: typeof settings): object =>
      Object.fromEntries(members.map((member) => [member, whole[member]]));
    const body =
      goal && exists ? { ...part(settings), was: part(goal) } : { ...settings, was: null };
    if (await send("goals", { subject, per, ...body })) close(name);
  }

  const field = (box: Box, placeholder?: string): VNode => (
    <Field
      key={box}
      label={labelOf(box, subject)}
      placeholder={placeholder}
      required={placeholder === undefined}
      value={boxes[box] ?? ""}
      onChange={(text) => form.set(box, text)}
    />
  );
  return (
    <Card title={goal ? "Change this goal" : "A new goal"}>
      <form class="form" onSubmit={(event) => void save(event)}>
        <Editing>
          {!goal && (
            <div class="row">
              <Select
                label="Subject"
                value={subject}
                choices={["win_rate", "seconds", ...metrics].map((each) => [
                  each,
                  measureOf({ subject: each }).name,
                ])}
                onChange={(value) => choose({ subject: value!, per })}
              />
              <Select
                label="Holds for"
                value={per}
                choices={SCOPES}
                onChange={(value) => choose({ subject, per: value as Scope })}
              />
            </div>
          )}
          <div class="row">
            {field("target")}
            {difficultiesOf(boxes).map((each) => field(`on ${each}`, boxes.target))}
            {field("step")}
          </div>
          <h3>Which parameters may move, and what they do to it</h3>
          <div class="row">
            {paramsOf(boxes).map((param) => (
              <Select
                key={param}
                label={param}
                none="Stays"
                value={boxes[`move ${param}`] || undefined}
                choices={EFFECTS}
                onChange={(effect) => form.set(`move ${param}`, effect ?? "")}
              />
            ))}
            {all.movable.length === 0 && (
              <p class="quiet">None can: a goal moves only a number that has a range.</p>
            )}
          </div>
        </Editing>
        {taken && <Notice tone="warn">There is a goal for this already. Change that one.</Notice>}
        {removed && <Notice tone="warn">This goal was removed while you were editing.</Notice>}
        {form.conflicts.length > 0 && (
          <Conflicts form={form} theirs={published} subject={subject} />
        )}
        {problem && <Notice tone="bad">{problem}</Notice>}
        <div class="row">
          <Editing>
            <button class="primary" disabled={taken || busy || form.conflicts.length > 0}>
              {removed ? "Add it again" : "Save"}
            </button>
          </Editing>
          <button type="button" onClick={() => close()}>
            Cancel
          </button>
        </div>
      </form>
    </Card>
  );
}
