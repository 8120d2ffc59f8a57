/** What stands in for a view that needs parameters, in a game with none. */
import type { VNode } from "preact";
import { EmptyCard } from "../../parts/layout";

export function NoParams(): VNode {
  return (
    <EmptyCard
      title="This game has no parameters"
      command="param float rock_damage = 1.0 range 0.25..4;"
    >
      Declare one in an aspect, use it in advice, and build the game again.
    </EmptyCard>
  );
}
