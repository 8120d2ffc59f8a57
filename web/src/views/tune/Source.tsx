/** Where in the game's files a parameter's number stands, and whether play has reached it. */
import type { VNode } from "preact";
import type { Origin, Param } from "../../api/core";
import { useRoute } from "../../api/views";
import { plural } from "../../parts/format";

/** Of a long line, this many characters are shown before the number, and as many after. */
const CONTEXT = 60;

/** The line before the number and after it. `column` counts bytes, which mending may have moved. */
function around({ text, column, spelling }: Origin): [string, string] | null {
  const at = new TextDecoder().decode(new TextEncoder().encode(text).slice(0, column)).length;
  if (!text.startsWith(spelling, at)) return null;
  const [before, after] = [text.slice(0, at).trimStart(), text.slice(at + spelling.length)];
  return [
    before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
    after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after,
  ];
}

export function SourceLine({ origin }: { origin: Origin }): VNode {
  const sides = around(origin);
  return (
    <p class="source-line">
      <small>
        {origin.file}:{origin.line}
      </small>
      <code>
        {sides ? sides[0] : origin.text}
        {sides && <mark>{origin.spelling}</mark>}
        {sides?.[1]}
      </code>
    </p>
  );
}

/** A table's other lines are left to the matrix. */
export function Source({ param }: { param: Param }): VNode | null {
  const [first, ...others] = param.origins ?? [];
  if (!first) return null;
  return (
    <>
      <SourceLine origin={first} />
      {others.length > 0 && !param.axes?.length && (
        <details class="facts">
          <summary>{plural(others.length, "more place")}</summary>
          {others.map((origin, index) => (
            <SourceLine key={index} origin={origin} />
          ))}
        </details>
      )}
    </>
  );
}

/** The names of the parameters that no session of this build has read. */
export function useUnread(): Set<string> {
  const news = ["session", "manifest", "values"];
  return new Set(useRoute<{ unread: string[] }>("values/unread", {}, news).data?.unread);
}

export function Unread(): VNode {
  return <p class="trouble">Never read in play so far, so changing it has done nothing.</p>;
}
