/** The filters that every view of rounds shares. They live in the address. */
import type { VNode } from "preact";
import type { Audience, Facets, RoundFilter } from "../api/types";
import { useAudience } from "../api/views";
import { setQuery, useAddress, wholeNumber } from "../browser/address";
import { Filter, plainChoices, Select, type Choice } from "./controls";
import { buildName, count, levelName, listed, measure, revisionName } from "./format";

export type FilterName = Exclude<keyof RoundFilter, "audience">;

const AUDIENCES: Record<Audience, string> = {
  people: "People",
  bots: "Bots",
  trials: "Trials of tune",
};

/** One audience is always on show, since a mean over people and bots says nothing of either. */
export function AudiencePicker({
  facets,
}: {
  facets: Pick<Facets, "audience" | "audiences">;
}): VNode {
  const offered = new Set([facets.audience, ...facets.audiences, useAudience()]);
  return (
    <Select
      label="Played by"
      value={useAudience() ?? facets.audience}
      choices={Object.entries(AUDIENCES).filter(([audience]) => offered.has(audience as Audience))}
      onChange={(audience) => setQuery({ audience, offset: null })}
    />
  );
}

/** For SQL, where a query may tell the audiences apart itself. */
export function AudienceFilter(): VNode {
  return <Filter name="audience" label="Played by" choices={Object.entries(AUDIENCES)} />;
}

function Unlisted({ facets }: { facets: Facets }): VNode | null {
  const lists = Object.entries(facets.left_out).map(([name, more]) => `${name} (${count(more)})`);
  return lists.length ? <span class="quiet">Too many to list: more {listed(lists)}.</span> : null;
}

export function revisionChoices(facets: Facets): Choice[] {
  return facets.revisions.map(({ revision }) => [String(revision), revisionName(revision)]);
}

export function outcomeChoices(facets: Facets): Choice[] {
  const outcomes = ["win_rate", "seconds", ...facets.metrics.map((name) => `metric.${name}`)];
  return outcomes.map((outcome) => [outcome, measure(outcome).name]);
}

/** "Level 2" before "Level 10". */
function inOrder(names: string[]): string[] {
  return [...names].sort(new Intl.Collator("en", { numeric: true }).compare);
}

const FILTERS: Record<FilterName, { label: string; choices(facets: Facets): Choice[] }> = {
  label: {
    label: "Level",
    choices: (facets) => inOrder(facets.labels).map((label) => [label, levelName(label)]),
  },
  difficulty: { label: "Difficulty", choices: (facets) => plainChoices(facets.difficulties) },
  player: { label: "Player", choices: (facets) => plainChoices(inOrder(facets.players)) },
  revision: { label: "Revision", choices: revisionChoices },
  build: {
    label: "Build",
    choices: (facets) => facets.builds.map((build) => [build.id, buildName(build)]),
  },
};

export const ALL_FILTERS = Object.keys(FILTERS) as FilterName[];

export function useRoundFilter(names = ALL_FILTERS): RoundFilter {
  const { query } = useAddress();
  const read = (name: FilterName): unknown =>
    name === "revision" ? wholeNumber(query[name]) : query[name];
  const filter = Object.fromEntries(names.map((name) => [name, read(name)]));
  return { ...filter, audience: useAudience() };
}

export function RoundFilters(props: { facets: Facets; names?: FilterName[] }): VNode {
  const { facets, names = ALL_FILTERS } = props;
  const { query } = useAddress();
  const cleared = Object.fromEntries([...names, "offset"].map((name) => [name, null]));
  return (
    <div class="filters" role="group" aria-label="Filters">
      <AudiencePicker facets={facets} />
      {names.map((name) => (
        <Filter
          key={name}
          name={name}
          label={FILTERS[name].label}
          choices={FILTERS[name].choices(facets)}
        />
      ))}
      {names.some((name) => query[name] !== undefined) && (
        <button class="bare" onClick={() => setQuery(cleared)}>
          Clear filters
        </button>
      )}
      <Unlisted facets={facets} />
    </div>
  );
}
