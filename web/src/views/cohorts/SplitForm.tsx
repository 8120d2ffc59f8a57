/** Starts a split: a line for each cohort, with a field for each parameter that differs. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useGame } from "../../app/game";
import { plainChoices, Select } from "../../parts/controls";
import { Field, typedNumber } from "../../parts/Field";
import { exact } from "../../parts/format";
import { Card, Notice } from "../../parts/layout";
import { useSender } from "../goals/api";

const MAX_COHORTS = 8;

interface Draft {
  name: string;
  share: string;
  advice: string;
  values: Map<string, string>;
}

function newDraft(index: number): Draft {
  return { name: "ABCDEFGH"[index]!, share: "1", advice: "", values: new Map() };
}

export function SplitForm(props: { running?: string; done: (warnings?: string[]) => void }): VNode {
  const game = useGame();
  const { send, problem } = useSender();
  const [name, setName] = useState("");
  const [params, setParams] = useState<string[]>([]);
  const [drafts, setDrafts] = useState([0, 1].map(newDraft));
  const unused = game.params.map((param) => param.name).filter((each) => !params.includes(each));

  async function start(event: Event): Promise<void> {
    event.preventDefault();
    const cohorts = drafts.map((draft) => ({
      name: draft.name.trim(),
      share: typedNumber(draft.share),
      advice: draft.advice.trim() ? typedNumber(draft.advice) : undefined,
      values: Object.fromEntries([...draft.values].filter(([, text]) => text.trim())),
    }));
    const answer = await send<{ warnings: string[] }>("cohorts", { name: name.trim(), cohorts });
    if (answer) props.done(answer.warnings);
  }

  function fields(draft: Draft, index: number): VNode {
    const change = (part: Partial<Draft>): void =>
      setDrafts(drafts.map((each) => (each === draft ? { ...draft, ...part } : each)));
    return (
      <fieldset key={index} class="row" aria-label={`Cohort ${index + 1}`}>
        <Field label="Cohort" value={draft.name} onChange={(to) => change({ name: to })} required />
        <Field
          label="Share"
          value={draft.share}
          onChange={(to) => change({ share: to })}
          required
        />
        {game.hot && (
          <Field
            label="Advice of revision"
            placeholder="The latest"
            value={draft.advice}
            onChange={(to) => change({ advice: to })}
          />
        )}
        {params.map((param) => (
          <Field
            key={param}
            label={param}
            placeholder={exact(game.base.values[param])}
            value={draft.values.get(param) ?? ""}
            onChange={(text) => change({ values: new Map(draft.values).set(param, text) })}
          />
        ))}
      </fieldset>
    );
  }

  return (
    <Card
      title="A new split"
      about="The others are compared with the first cohort. A value left empty stays the game’s own."
    >
      <form class="form" onSubmit={(event) => void start(event)}>
        <Field label="What it tests" value={name} onChange={setName} required />
        {drafts.map(fields)}
        <div class="row">
          <Select
            label="Add a parameter"
            none="Choose"
            value={undefined}
            choices={plainChoices(unused)}
            onChange={(param) => param && setParams([...params, param])}
          />
          <button
            type="button"
            disabled={drafts.length === MAX_COHORTS}
            onClick={() => setDrafts([...drafts, newDraft(drafts.length)])}
          >
            Add a cohort
          </button>
          {drafts.length > 2 && (
            <button type="button" onClick={() => setDrafts(drafts.slice(0, -1))}>
              Remove the last
            </button>
          )}
        </div>
        {props.running && <Notice tone="warn">Starting this stops “{props.running}”.</Notice>}
        {problem && <Notice tone="bad">Nothing was started: {problem}</Notice>}
        <div class="row">
          <button class="primary">Start</button>
          <button type="button" onClick={() => props.done()}>
            Cancel
          </button>
        </div>
      </form>
    </Card>
  );
}
