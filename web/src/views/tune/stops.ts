/** Where a slider can rest. Round numbers only, so that every press of an arrow key moves it. */
import type { Param } from "../../api/core";
import { fit } from "./params";

const POSITIONS = 120;

/** A parameter with no range slides around its default. Its box still takes any number. */
function ends(param: Param, usual: number): [number, number] {
  const [min, max] = [Number(param.min ?? -Infinity), Number(param.max ?? Infinity)];
  if (param.min !== undefined && !param.type_range) return [min, max];
  const [from, to] = usual === 0 ? [-10, 10] : [Math.min(0, usual * 4), Math.max(0, usual * 4)];
  return [Math.max(from, min), Math.min(to, max)];
}

/** Whether a linear slider would crowd most of the useful values into its first tenth. */
export function isWide({ type, min, max, type_range }: Param): boolean {
  if (type_range) return false;
  const [from, to] = [Number(min), Number(max)];
  if (from === 0) return to >= 1000;
  return from > 0 && to / from >= (type === "int" ? 50 : 10);
}

function logStops(from: number, to: number): number[] {
  const shift = from === 0 ? 1 : 0;
  const [low, high] = [Math.log(from + shift), Math.log(to + shift)];
  const at = (step: number): number => Math.exp(low + ((high - low) * step) / POSITIONS) - shift;
  return Array.from({ length: POSITIONS }, (_, step) => Number(at(step).toPrecision(2)));
}

function linearStops(from: number, to: number): number[] {
  const least = (to - from) / POSITIONS;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= least)!;
  const first = Math.ceil(from / step);
  return Array.from({ length: POSITIONS + 1 }, (_, index) => (first + index) * step);
}

/** Empty when a slider would not do: for one possible value, or more than a double can count. */
export function sliderStops(param: Param): number[] {
  const usual = Number(param.default);
  const [from, to] = ends(param, usual);
  if (!(from < to && Math.max(-from, to) <= Number.MAX_SAFE_INTEGER)) return [];
  const between = (isWide(param) ? logStops : linearStops)(from, to).map((stop) =>
    fit(param, stop),
  );
  const stops = new Set([from, to, usual, ...between]);
  return [...stops].filter((stop) => stop >= from && stop <= to).sort((a, b) => a - b);
}
