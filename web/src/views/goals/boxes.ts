/** A goal as the text in its form's boxes, and back. People type percentages where the API has shares. */
import { readNumber } from "../tune/params";
import { targetOf, type Goal, type Goals } from "./api";

/** `on Easy` is a difficulty's target, and `move damage` says what a parameter does. */
export type Box = "target" | "step" | `on ${string}` | `move ${string}`;
export type Boxes = { [Name in Box]?: string };
export type Settings = Pick<Goal, "target" | "targets" | "step" | "lowered_by" | "raised_by">;

const EFFECTS = ["lowered_by", "raised_by"] as const;

/** The same bounds as in schemas/goal.c, so that a refusal can speak in the box's own unit. */
const PERCENTS = { rate: [2, 98], step: [0.1, 100] } as const;

export function asPercent(share: number): string {
  return String(Number((share * 100).toPrecision(12)));
}

/** Every box is there, even if it is empty, so that two editors' boxes can be compared. */
export function boxesOf(all: Goals, goal: Goal | undefined): Boxes {
  const write = goal?.subject === "win_rate" ? asPercent : String;
  const boxes: Boxes = {
    target: goal ? write(goal.target) : "",
    step: asPercent(goal?.step ?? 0.1),
  };
  const own = Object.keys(goal?.targets ?? {}).map((name) => name.toLowerCase());
  for (const name of all.difficulties)
    boxes[`on ${name}`] =
      goal && own.includes(name.toLowerCase()) ? write(targetOf(goal, name)) : "";
  for (const param of all.movable) boxes[`move ${param}`] = "";
  for (const effect of EFFECTS)
    for (const param of goal?.[effect] ?? []) boxes[`move ${param}`] = effect;
  return boxes;
}

function namesAfter(word: string, boxes: Boxes): string[] {
  return Object.keys(boxes).flatMap((box) => (box.startsWith(word) ? box.slice(word.length) : []));
}

export const difficultiesOf = (boxes: Boxes): string[] => namesAfter("on ", boxes);
export const paramsOf = (boxes: Boxes): string[] => namesAfter("move ", boxes);

export function labelOf(box: Box, subject: string): string {
  if (box === "step") return "Largest step (% of range)";
  if (box !== "target") return box.replace(/^on /, "On ").replace(/^move /, "");
  return subject === "win_rate" ? "Target (%)" : subject === "seconds" ? "Target (s)" : "Target";
}

/** The members of a goal that a box is part of. */
export function memberOf(box: Box): (keyof Settings)[] {
  if (box === "target" || box === "step") return [box];
  return box.startsWith("on ") ? ["targets"] : [...EFFECTS];
}

/** Gives the number, or what is wrong with the text. */
function read(text: string, percents?: readonly [number, number]): number | string {
  const reading = readNumber({ type: "float" }, percents ? text.replace(/%\s*$/, "") : text);
  if ("problem" in reading) return reading.problem.toLowerCase();
  const number = Number(reading.value);
  if (!percents) return number;
  const [least, most] = percents;
  if (number >= least && number <= most) return Number((number / 100).toPrecision(12));
  const meant = Number(asPercent(number));
  const hint = meant >= least && meant <= most ? `. For ${meant}%, type ${meant}` : "";
  return `enter ${least}% to ${most}%${hint}`;
}

/** Gives the settings, or what is wrong with the first box that cannot be read. */
export function settingsOf(boxes: Boxes, subject: string, goal?: Goal): Settings | string {
  const problems: string[] = [];
  const number = (box: Box): number => {
    const rate = subject === "win_rate" ? PERCENTS.rate : undefined;
    const value = read(boxes[box] ?? "", box === "step" ? PERCENTS.step : rate);
    if (typeof value === "string") problems.push(`in “${labelOf(box, subject)}”, ${value}.`);
    return Number(value);
  };
  // What is learned depends on the order of a goal's parameters, so those that stay keep theirs.
  const having = (effect: (typeof EFFECTS)[number]): string[] =>
    [...new Set([...(goal?.[effect] ?? []), ...paramsOf(boxes)])].filter(
      (param) => boxes[`move ${param}`] === effect,
    );
  const own = difficultiesOf(boxes).filter((name) => boxes[`on ${name}`]?.trim());
  const settings = {
    target: number("target"),
    targets: Object.fromEntries(own.map((name) => [name, number(`on ${name}`)])),
    step: number("step"),
    lowered_by: having("lowered_by"),
    raised_by: having("raised_by"),
  };
  return problems[0] ?? settings;
}
