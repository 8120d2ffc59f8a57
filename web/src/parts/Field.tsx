/** A line of text in a form, under its name. */
import type { VNode } from "preact";

export function Field(props: {
  label: string;
  value: string;
  onChange: (text: string) => void;
  placeholder?: string;
  required?: boolean;
}): VNode {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        type="text"
        autocomplete="off"
        value={props.value}
        placeholder={props.placeholder}
        required={props.required}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}
