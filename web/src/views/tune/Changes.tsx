/** Lists the values that a revision changed, or that differ between two. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Change, Values } from "../../api/core";
import { useRoute } from "../../api/views";
import { count, exact } from "../../parts/format";
import { Loaded } from "../../parts/layout";
import { Name } from "../../parts/Table";
import { same } from "./params";
import { readColumns } from "./sheet";

const FIRST_FEW = 8;

function Lines({ place, from, to }: { place: string } & Pick<Change, "from" | "to">): VNode {
  return (
    <li class="lines">
      <code>{place}</code>
      {from !== null && <del>{String(from)}</del>}
      {to !== null && <ins>{String(to)}</ins>}
    </li>
  );
}

/** `after` adds something to the end of a line, given its index. */
export function Changes(props: {
  changes: Change[];
  after?: (index: number) => ComponentChildren;
}): VNode {
  const [all, setAll] = useState(false);
  const { changes } = props;
  if (changes.length === 0) return <p class="quiet">No value differs.</p>;
  return (
    <ul class="changes">
      {changes.slice(0, all ? undefined : FIRST_FEW).map((change, index) =>
        change.text ? (
          <Lines key={index} place={change.key} from={change.from} to={change.to} />
        ) : (
          <li key={index}>
            <span>
              <code>{change.key}</code>{" "}
              {change.difficulty !== null && <small>on {change.difficulty}</small>}
            </span>
            <span>
              <del>
                <Name text={exact(change.from)} />
              </del>
              {" → "}
              <ins>
                <Name text={exact(change.to)} />
              </ins>{" "}
              {change.unset ? (
                <small>reset</small>
              ) : (
                change.from === change.to && <small>held</small>
              )}
            </span>
            <span>{props.after?.(index)}</span>
          </li>
        ),
      )}
      {!all && changes.length > FIRST_FEW && (
        <li>
          <button class="bare" onClick={() => setAll(true)}>
            Show {count(changes.length - FIRST_FEW)} more
          </button>
        </li>
      )}
    </ul>
  );
}

/** A difficulty is listed only where it did not simply move with the base. */
function differences(a: Values, b: Values): Change[] {
  const [before, after] = [readColumns(a), readColumns(b)];
  return [...after].flatMap(([difficulty, { values }]) =>
    [...values].flatMap(([key, to]) => {
      const from = before.get(difficulty)?.values.get(key);
      const asBase =
        same(from, before.get(null)!.values.get(key)) && same(to, after.get(null)!.values.get(key));
      return same(from, to) || (difficulty !== null && asBase)
        ? []
        : [{ difficulty, key, from: from ?? null, to }];
    }),
  );
}

export function Between({ a, b }: { a: number; b: number }): VNode {
  const before = useRoute<Values>("values", { revision: a }, ["manifest"]);
  const after = useRoute<Values>("values", { revision: b }, ["manifest"]);
  const text = useRoute<{ changes: Change[] }>("aspects/changes", { from: a, to: b }, ["manifest"]);
  const lines = text.error ? [] : text.data?.changes;
  const data = before.data &&
    after.data &&
    lines && [...lines, ...differences(before.data, after.data)];
  return (
    <div class="padded">
      <Loaded
        answer={{ data, error: before.error ?? after.error, stale: before.stale || after.stale }}
      >
        {(changes) => <Changes changes={changes} />}
      </Loaded>
    </div>
  );
}
