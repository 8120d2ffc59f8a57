/** Pushed advice that has broken a budget in some game. */
import type { VNode } from "preact";
import { useGame } from "../../api/game";
import { useRoute } from "../../api/views";
import { plural } from "../../parts/format";
import { Notice } from "../../parts/layout";

export type Show = (path: string, line: number) => void;

interface Row {
  aspect: string;
  line: number;
  text: string;
  sessions: number;
}

export function SwitchedOff({ show }: { show: Show }): VNode {
  const { aspects } = useGame();
  const rows = useRoute<{ rows: Row[] }>("aspects/switched-off", {}, ["alert", "values"]).data
    ?.rows;
  return (
    <>
      {rows?.map(({ aspect, line, text, sessions }, index) => {
        const file = aspects.find(({ name }) => name === aspect)?.file ?? aspect;
        return (
          <Notice key={index} tone="bad">
            <button onClick={() => show(file, line)}>
              {file}:{line}
            </button>{" "}
            {text}. The advice that was built runs in its place, in {plural(sessions, "session")}.
          </Notice>
        );
      })}
    </>
  );
}
