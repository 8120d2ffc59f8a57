/** A slider that seems to do nothing is baffling, so a parameter says when the tuner has it. */
import type { VNode } from "preact";
import { link } from "../../app/address";
import type { Goals } from "../goals/api";

const SCOPES = { player: " for each player", label: " on each level", everyone: "" };

export function Tuned({ name, all }: { name: string; all?: Goals }): VNode | null {
  if (!all || all.pins.includes(name)) return null;
  const goal = all.goals.find(
    ({ mode, lowered_by, raised_by }) =>
      mode !== "suggest" && [...lowered_by, ...raised_by].includes(name),
  );
  if (!goal) return null;
  return (
    <p class="tuned">
      The tuner sets this{SCOPES[goal.per]}, over your values.{" "}
      <a href={link("/goals", { goal: goal.name })}>Pin it in Goals</a> to take over.
    </p>
  );
}
