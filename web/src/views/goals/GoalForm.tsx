/** Adds a goal, or changes one. The server judges it, by the rules of the aspect files. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useFacets } from "../../api/views";
import { Select, type Choice } from "../../parts/controls";
import { Field, typedNumber } from "../../parts/Field";
import { Card, Notice } from "../../parts/layout";
import { measureOf, useSender, type Goal, type Goals, type Scope } from "./api";

const SCOPES: Choice[] = [
  ["player", "Each player"],
  ["label", "Each level"],
  ["everyone", "Everyone together"],
];

const EFFECTS: Choice[] = [
  ["lowered_by", "More lowers it"],
  ["raised_by", "More raises it"],
];

function asPercent(share: number): string {
  return String(Number((share * 100).toPrecision(12)));
}

function fromPercent(text: string): number | string {
  const number = typedNumber(text.replace(/%\s*$/, ""));
  return typeof number === "number" ? Number((number / 100).toPrecision(12)) : number;
}

function effectsOf(goal: Goal | undefined): Map<string, string | undefined> {
  return new Map([
    ...(goal?.lowered_by ?? []).map((name) => [name, "lowered_by"] as const),
    ...(goal?.raised_by ?? []).map((name) => [name, "raised_by"] as const),
  ]);
}

export function GoalForm(props: { all: Goals; goal?: Goal; done: (name?: string) => void }): VNode {
  const { all, goal } = props;
  const { send, problem } = useSender();
  const metrics = useFacets().data?.metrics ?? [];
  const [subject, setSubject] = useState(goal?.subject ?? "win_rate");
  const [per, setPer] = useState<Scope>(goal?.per ?? "player");
  const isRate = subject === "win_rate";
  const [write, read] = isRate ? [asPercent, fromPercent] : [String, typedNumber];
  const [target, setTarget] = useState(goal ? write(goal.target) : "");
  const [targets, setTargets] = useState(
    new Map(Object.entries(goal?.targets ?? {}).map(([name, own]) => [name, write(own)])),
  );
  const [effects, setEffects] = useState(effectsOf(goal));
  const [step, setStep] = useState(asPercent(goal?.step ?? 0.1));

  const name = per === "everyone" ? subject : `${subject} per ${per}`;
  const taken = !goal && all.goals.some((other) => other.name === name);
  const unit = isRate ? " (%)" : subject === "seconds" ? " (s)" : "";
  const having = (effect: string): string[] =>
    [...effects.keys()].filter((param) => effects.get(param) === effect);

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const own = [...targets].filter(([, text]) => text.trim());
    const saved = await send("goals", {
      subject,
      per,
      target: read(target),
      targets: Object.fromEntries(own.map(([difficulty, text]) => [difficulty, read(text)])),
      lowered_by: having("lowered_by"),
      raised_by: having("raised_by"),
      step: fromPercent(step),
    });
    if (saved) props.done(name);
  }

  return (
    <Card title={goal ? "Change this goal" : "A new goal"}>
      <form class="form" onSubmit={(event) => void save(event)}>
        {!goal && (
          <div class="row">
            <Select
              label="Subject"
              value={subject}
              choices={["win_rate", "seconds", ...metrics].map((each) => [
                each,
                measureOf({ subject: each }).name,
              ])}
              onChange={(value) => setSubject(value!)}
            />
            <Select
              label="Holds for"
              value={per}
              choices={SCOPES}
              onChange={(value) => setPer(value as Scope)}
            />
          </div>
        )}
        <div class="row">
          <Field label={`Target${unit}`} value={target} onChange={setTarget} required />
          {[...new Set([...all.difficulties, ...targets.keys()])].map((difficulty) => (
            <Field
              key={difficulty}
              label={`On ${difficulty}`}
              placeholder={target}
              value={targets.get(difficulty) ?? ""}
              onChange={(text) => setTargets(new Map(targets).set(difficulty, text))}
            />
          ))}
          <Field label="Largest step (% of range)" value={step} onChange={setStep} required />
        </div>
        <h3>Which parameters may move, and what they do to it</h3>
        <div class="row">
          {[...new Set([...all.movable, ...effects.keys()])].map((param) => (
            <Select
              key={param}
              label={param}
              none="Stays"
              value={effects.get(param)}
              choices={EFFECTS}
              onChange={(effect) => setEffects(new Map(effects).set(param, effect))}
            />
          ))}
          {all.movable.length === 0 && (
            <p class="quiet">None can: a goal moves only a number that has a range.</p>
          )}
        </div>
        {taken && <Notice tone="warn">There is a goal for this already. Change that one.</Notice>}
        {problem && <Notice tone="bad">Nothing was saved: {problem}</Notice>}
        <div class="row">
          <button class="primary" disabled={taken}>
            Save
          </button>
          <button type="button" onClick={() => props.done()}>
            Cancel
          </button>
        </div>
      </form>
    </Card>
  );
}
