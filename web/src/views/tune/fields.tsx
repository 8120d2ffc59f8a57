/** The controls for one value. */
import type { InputHTMLAttributes, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Param } from "../../api/core";
import type { Scalar } from "../../api/types";
import { signal } from "../../browser/signal";
import { isNumeric, readNumber, readText, type Reading } from "./params";

interface FieldProps {
  label: string;
  value: Scalar;
  onChange: (value: Scalar) => void;
  tabIndex?: number;
}

export interface Refused {
  id: string;
  label: string;
  problem: string;
  forget: () => void;
}

/** The boxes that hold text which does not fit. Nothing is published while there are any. */
export const refused = signal<Refused[]>([]);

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
  // That of the first key press, which knows what was on show then.
  const onChange = useRef<FieldProps["onChange"] | null>(null);

  function refuse(why: string | null): void {
    setProblem(why);
    const others = refused.get().filter((each) => each.id !== id);
    if (why) refused.set([...others, { id, label: props.label, problem: why, forget }]);
    else if (others.length < refused.get().length) refused.set(others);
  }
  function forget(): void {
    onChange.current = null;
    setTyped(null);
    refuse(null);
  }
  function type(text: string): void {
    onChange.current ??= props.onChange;
    setTyped(text);
    setProblem(null);
  }
  function commit(text: string): void {
    const take = onChange.current;
    if (!take) return;
    const reading = props.read(text);
    if ("problem" in reading) return refuse(reading.problem);
    forget();
    take(reading.value);
  }
  // A slider or a reset replaces a refused entry, but news from the server never interrupts typing.
  useLayoutEffect(() => void (problem && forget()), [props.value]);
  useLayoutEffect(() => () => refuse(null), []);
  return (
    <span class="entry">
      <input
        id={`${id}-box`}
        type="text"
        inputMode={props.inputMode}
        spellcheck={false}
        autocomplete="off"
        tabIndex={props.tabIndex}
        aria-label={props.label}
        aria-invalid={problem !== null}
        aria-errormessage={problem ? id : undefined}
        value={typed ?? String(props.value)}
        onInput={(event) => type(event.currentTarget.value)}
        // The grid takes a paste of whole cells for itself.
        onPaste={(event) => event.defaultPrevented && forget()}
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
