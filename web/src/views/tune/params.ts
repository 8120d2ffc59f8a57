/** What a parameter's declaration means: its cells, their keys, and the values that they take. */
import type { Axis, Param } from "../../api/core";
import type { ParamValue, Scalar } from "../../api/types";

const MOST_STRING_BYTES = 255;
const INT_LIMIT = 2n ** 63n;

/** As keys spell them. */
export function axisIndexes({ from, to, names }: Axis): string[] {
  return names ?? Array.from({ length: to - from + 1 }, (_, index) => String(from + index));
}

/** As people read them: “Imp”, or “level 3”. */
export function axisHeadings(axis: Axis): string[] {
  return axis.names ?? axisIndexes(axis).map((index) => `${axis.name} ${index}`);
}

export function cellKey(param: Param, indexes: string[]): string {
  return param.name + indexes.map((index) => `[${index}]`).join("");
}

export function isTable(param: Param): boolean {
  return Boolean(param.axes?.length);
}

export function isNumeric(param: Param): boolean {
  return param.type === "int" || param.type === "float";
}

/** Cells run along the last axis first. A parameter that is not a table has one. */
export function cellKeys(param: Param): string[] {
  return (param.axes ?? []).reduce(
    (keys, axis) => keys.flatMap((key) => axisIndexes(axis).map((index) => `${key}[${index}]`)),
    [param.name],
  );
}

/** One value may stand for a whole row or table. */
export function flatCells(axes: Axis[] | undefined, value: ParamValue): Scalar[] {
  const [axis, ...rest] = axes ?? [];
  if (!axis) return [value as Scalar];
  return axisIndexes(axis).flatMap((_, at) =>
    flatCells(rest, Array.isArray(value) ? value[at]! : value),
  );
}

/** An integer may be a number on one side and a bigint on the other. */
export function same(a: Scalar | undefined, b: Scalar | undefined): boolean {
  return a === b || (typeof a !== typeof b && String(a) === String(b));
}

export function rangeText({ min, max }: Param): string | undefined {
  return min === undefined ? undefined : `${min} to ${max}`;
}

function narrow(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export type Reading = { value: Scalar } | { problem: string };

/** Reads a number as it was typed, with a decimal point or a decimal comma. */
export function readNumber(param: Pick<Param, "type" | "min" | "max">, typed: string): Reading {
  const text = typed.trim().replace("−", "-");
  if (/^[+-]?[1-9]\d{0,2}(,\d{3})+$/.test(text))
    return { problem: "Leave out the comma, or use a decimal point" };
  if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) return { problem: "Enter a number" };
  let value: number | bigint = Number(text.replace(",", "."));
  if (param.type === "int") {
    if (/^[+-]?\d+$/.test(text)) value = narrow(BigInt(text));
    else if (!Number.isSafeInteger(value)) return { problem: "Enter a whole number" };
    if (value < -INT_LIMIT || value >= INT_LIMIT) return { problem: "That number is too large" };
  } else if (!Number.isFinite(value)) {
    return { problem: "That number is too large" };
  }
  const { min = -Infinity, max = Infinity } = param;
  return value < min || value > max ? { problem: `Enter ${min} to ${max}` } : { value };
}

export function readText(text: string): Reading {
  const fits = new TextEncoder().encode(text).length <= MOST_STRING_BYTES;
  return fits ? { value: text } : { problem: `Keep it to ${MOST_STRING_BYTES} bytes` };
}

/** The nearest value to a computed one that the parameter takes. */
export function fit(param: Param, value: number): number {
  const rounded =
    param.type === "int"
      ? Math.sign(value) * Math.round(Math.abs(value))
      : Number(value.toPrecision(6));
  const limit = param.type === "int" ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE;
  const [min, max] = [
    Math.max(Number(param.min ?? -limit), -limit),
    Math.min(Number(param.max ?? limit), limit),
  ];
  return Math.min(Math.max(rounded, min), max) || 0;
}
