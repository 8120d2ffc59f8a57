/** What a person has typed into a form. It outlasts a visit to another view, and a reload. */
import { useState } from "preact/hooks";
import { useGame } from "../api/game";
import { parseJson, printJson } from "../api/json";

/** Takes the new value, a function of the old one, or undefined to forget it. */
export type Keep<T> = (next: T | undefined | ((before: T | undefined) => T)) => void;

/** State that is kept as JSON under `name`, for this game and this tab. */
export function useKept<T>(name: string): [T | undefined, Keep<T>] {
  const key = `gamespect.kept.${printJson([useGame().name, name])}`;
  const [, redraw] = useState({});
  function read(): T | undefined {
    const text = sessionStorage.getItem(key);
    return text === null ? undefined : (parseJson(text) as T);
  }
  const keep: Keep<T> = (next) => {
    const value = next instanceof Function ? next(read()) : next;
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, printJson(value));
    redraw({});
  };
  return [read(), keep];
}
