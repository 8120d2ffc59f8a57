// The entries of the history that nobody published: lapses, and revisions that were lost.
import type { VNode } from "preact";
import type { Lapse, LostRevision } from "../../api/core";
import { count, dateTime, exact, revisionName } from "../../parts/format";
import { Badge } from "../../parts/layout";
import { Name } from "../../parts/Table";

const FIRST_FEW = 8;

function OfBuild({ build, lapses }: { build: string; lapses: Lapse[] }): VNode {
  return (
    <li aria-label={`Lapse in build ${build}`}>
      <div>
        <h2>Lapse</h2>
        <p class="quiet">
          <Name text={build} /> <time>{dateTime(lapses[0]!.created)}</time>
        </p>
      </div>
      <div>
        <p class="said">
          This build took these overrides as its defaults. Older builds and other branches still get
          them.
        </p>
        <ul class="changes">
          {lapses.slice(0, FIRST_FEW).map(({ difficulty, key, value }, index) => (
            <li key={index}>
              <span>
                <code>{key}</code> {difficulty !== null && <small>on {difficulty}</small>}
              </span>
              <ins>{value !== null && <Name text={exact(value)} />}</ins>
            </li>
          ))}
        </ul>
        {lapses.length > FIRST_FEW && (
          <p class="quiet">And {count(lapses.length - FIRST_FEW)} more.</p>
        )}
      </div>
    </li>
  );
}

export function Lapses({ lapses }: { lapses: Lapse[] }): VNode {
  const builds = [...new Set(lapses.map(({ build }) => build))].reverse();
  return (
    <>
      {builds.map((build) => (
        <OfBuild
          key={build}
          build={build ?? ""}
          lapses={lapses.filter((lapse) => lapse.build === build)}
        />
      ))}
    </>
  );
}

export function Lost({ revision, was, created }: LostRevision): VNode {
  return (
    <li aria-label={revisionName(revision)}>
      <div>
        <h2>
          {revisionName(revision)} <Badge tone="warn">lost</Badge>
        </h2>
        <p class="quiet">{created !== null && <time>{dateTime(created)}</time>}</p>
      </div>
      <p class="quiet">
        Games know it as revision {was}, but it is not in this database, which may be a restored
        backup. Its rounds are kept apart under this number, with the values that they ran with.
      </p>
    </li>
  );
}
