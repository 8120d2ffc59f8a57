/** Starts a split: a line for each cohort, with a field for each parameter that differs. */
import type { VNode } from "preact";
import type { Param } from "../../api/core";
import { useGame } from "../../api/game";
import { Conflict, overtaken, Settle } from "../../parts/conflicts";
import { plainChoices, Select } from "../../parts/controls";
import { Field } from "../../parts/Field";
import { exact } from "../../parts/format";
import { Card, Notice } from "../../parts/layout";
import { Overrides, useStronger } from "../../parts/Stronger";
import { Name } from "../../parts/Table";
import { useSender } from "../goals/api";
import { isNumeric, readNumber } from "../tune/params";
import type { Split } from "./api";

const MAX_COHORTS = 8;

interface Draft {
  name: string;
  share: string;
  advice: string;
  values: [param: string, text: string][];
}

/** All that the form holds. */
export interface Plan {
  name: string;
  params: string[];
  drafts: Draft[];
  /** Starting replaces the split that is running, which must be the one that the person knew of. */
  was: number | null;
}

function newDraft(index: number): Draft {
  return { name: "ABCDEFGH"[index]!, share: "1", advice: "", values: [] };
}

export function newPlan(running?: Split): Plan {
  return { name: "", params: [], drafts: [0, 1].map(newDraft), was: running?.split ?? null };
}

/** Numbers are read as in Tune. Anything else stays text, which the server reads as `set` would. */
function readDraft(draft: Draft, params: Param[], problems: string[]): object {
  const number = (label: string, type: Param["type"], text: string): unknown => {
    const reading = readNumber({ type }, text);
    if ("value" in reading) return reading.value;
    problems.push(`in “${label}” of cohort ${draft.name}, ${reading.problem.toLowerCase()}.`);
    return text;
  };
  const values = params.flatMap((param) => {
    const text = new Map(draft.values).get(param.name) ?? "";
    const isNumber = isNumeric(param) && !text.trim().startsWith("[");
    return text.trim()
      ? [[param.name, isNumber ? number(param.name, param.type, text) : text] as const]
      : [];
  });
  return {
    name: draft.name.trim(),
    share: number("Share", "float", draft.share.replace(/%\s*$/, "")),
    advice: draft.advice.trim() ? number("Advice of revision", "int", draft.advice) : undefined,
    values: Object.fromEntries(values),
  };
}

export function SplitForm(props: {
  running?: Split;
  plan: Plan;
  onChange: (plan: Plan) => void;
  done: () => void;
}): VNode {
  const { running, plan } = props;
  const { name, params, drafts, was } = plan;
  const revise = (part: Partial<Plan>): void => props.onChange({ ...plan, ...part });
  const game = useGame();
  const { send, refuse, problem, busy } = useSender("Nothing was started");
  const unused = game.params.map((param) => param.name).filter((each) => !params.includes(each));
  const tuned = useStronger().filter(
    ({ source, param }) => source === "tuner" && params.includes(param),
  );
  const conflict = running && !busy && overtaken({ was, now: running.split, mine: null });

  async function start(event: Event): Promise<void> {
    event.preventDefault();
    const problems: string[] = [];
    const cohorts = drafts.map((draft) => readDraft(draft, game.params, problems));
    if (problems[0]) return refuse(problems[0]);
    if (await send("cohorts", { name: name.trim(), cohorts, was })) props.done();
  }

  function fields(draft: Draft, index: number): VNode {
    const change = (part: Partial<Draft>): void =>
      revise({ drafts: drafts.map((each) => (each === draft ? { ...draft, ...part } : each)) });
    const values = new Map(draft.values);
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
            value={values.get(param) ?? ""}
            onChange={(text) => change({ values: [...values.set(param, text)] })}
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
        <Field
          label="What it tests"
          value={name}
          onChange={(to) => revise({ name: to })}
          required
        />
        {drafts.map(fields)}
        <div class="row">
          <Select
            label="Add a parameter"
            none="Choose"
            value={undefined}
            choices={plainChoices(unused)}
            onChange={(param) => param && revise({ params: [...params, param] })}
          />
          <button
            type="button"
            disabled={drafts.length === MAX_COHORTS}
            onClick={() => revise({ drafts: [...drafts, newDraft(drafts.length)] })}
          >
            Add a cohort
          </button>
          {drafts.length > 2 && (
            <button type="button" onClick={() => revise({ drafts: drafts.slice(0, -1) })}>
              Remove the last
            </button>
          )}
        </div>
        <Overrides named entries={tuned} />
        {conflict && (
          <Conflict count={1} noun="split">
            <p>
              <Name text={running.author || "Someone"} /> has started “{running.name}”, which yours
              would stop. <Settle keep={() => revise({ was: running.split })} take={props.done} />
            </p>
          </Conflict>
        )}
        {running && !conflict && <Notice tone="warn">Starting this stops “{running.name}”.</Notice>}
        {problem && <Notice tone="bad">{problem}</Notice>}
        <div class="row">
          <button class="primary" disabled={busy || conflict}>
            Start
          </button>
          <button type="button" onClick={() => props.done()}>
            Cancel
          </button>
        </div>
      </form>
    </Card>
  );
}
