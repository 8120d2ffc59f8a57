/** The controls for one value. */
import type { InputHTMLAttributes, VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { Param } from "../../api/core";
import type { Scalar } from "../../api/types";
import { isNumeric, readNumber, readText, type Reading } from "./params";

interface FieldProps {
  label: string;
  value: Scalar;
  onChange: (value: Scalar) => void;
  tabIndex?: number;
}

/** Takes what was typed on Enter or on leaving. What does not fit stays, with the reason under it. */
export function Entry(
  props: FieldProps & {
    read: (text: string) => Reading;
    inputMode?: InputHTMLAttributes["inputMode"];
  },
): VNode {
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  function forget(): void {
    setTyped(null);
    setProblem(null);
  }
  // A slider or a reset replaces a refused entry, but news from the server never interrupts typing.
  useLayoutEffect(() => void (problem && forget()), [props.value]);
  function commit(text: string): void {
    if (text === String(props.value)) return forget();
    const reading = props.read(text);
    if ("problem" in reading) return setProblem(reading.problem);
    forget();
    props.onChange(reading.value);
  }
  return (
    <span class="entry">
      <input
        type="text"
        inputMode={props.inputMode}
        spellcheck={false}
        autocomplete="off"
        tabIndex={props.tabIndex}
        aria-label={props.label}
        aria-invalid={problem !== null}
        aria-errormessage={problem ? id : undefined}
        value={typed ?? String(props.value)}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={(event) => commit(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter") commit(event.currentTarget.value);
          if (event.key === "Escape") forget();
        }}
      />
      {problem && (
        <span id={id} class="problem" role="alert">
          {problem}
        </span>
      )}
    </span>
  );
}

export function Slider(props: FieldProps & { stops: number[] }): VNode {
  const { stops } = props;
  const distances = stops.map((stop) => Math.abs(stop - Number(props.value)));
  const nearest = Math.max(0, distances.indexOf(Math.min(...distances)));
  return (
    <input
      type="range"
      aria-label={`${props.label}, slider`}
      aria-valuetext={String(props.value)}
      min={0}
      max={stops.length - 1}
      value={nearest}
      style={{ "--filled": `${(nearest / (stops.length - 1)) * 100}%` }}
      onInput={(event) => props.onChange(stops[event.currentTarget.valueAsNumber]!)}
    />
  );
}

/** A switch, a list or a box, as suits the parameter's type. */
export function Field({ param, ...props }: FieldProps & { param: Param }): VNode {
  const { label, value, onChange, tabIndex } = props;
  if (param.type === "bool") {
    return (
      <label class="switch">
        <input
          type="checkbox"
          role="switch"
          aria-label={label}
          tabIndex={tabIndex}
          checked={value === true}
          onChange={() => onChange(!value)}
        />
        {value ? "On" : "Off"}
      </label>
    );
  }
  if (param.type === "enum") {
    return (
      <select
        aria-label={label}
        tabIndex={tabIndex}
        value={String(value)}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {param.choices?.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (!isNumeric(param)) return <Entry {...props} read={readText} />;
  // A tablet's decimal pad has no minus sign.
  const inputMode = (param.min ?? -1) >= 0 ? "decimal" : undefined;
  return <Entry {...props} inputMode={inputMode} read={(text) => readNumber(param, text)} />;
}
