/** Narrowing hundreds of parameters down to those that someone is looking for. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Param } from "../../api/core";
import type { Game } from "../../api/game";
import { useAddress } from "../../browser/address";
import { Filter, plainChoices, Search, type Choice } from "../../parts/controls";
import type { Sheet } from "./sheet";

/** A parameter, and all that it can be found by. */
export interface Listing {
  param: Param;
  categories: string[];
  /** Its categories, as the heading that it stands under. */
  title: string;
  files: string[];
  words: string;
}

function listingOf(game: Game, param: Param): Listing {
  const aspect = game.aspects.find(({ name }) => name === param.aspect);
  const categories = aspect?.categories?.length ? aspect.categories : [param.aspect || "Other"];
  const origins = param.origins ?? [];
  const files = [...new Set(origins.map(({ file }) => file))];
  const words = [
    [param.name, param.description, param.from],
    files,
    origins.map(({ text }) => text),
    param.axes?.flatMap(({ names }) => names),
  ];
  return {
    param,
    categories,
    title: categories.join(" · "),
    files: files.length || !aspect?.file ? files : [aspect.file],
    words: words.flat().join("\n").toLowerCase(),
  };
}

/** Those with one title stand together, and otherwise they keep their order. */
export function useListings(game: Game): Listing[] {
  return useMemo(() => {
    const all = game.params.map((param) => listingOf(game, param));
    const titles = [...new Set(all.map(({ title }) => title))];
    return all.sort((a, b) => titles.indexOf(a.title) - titles.indexOf(b.title));
  }, [game]);
}

/** The names of the parameters with an override or an edit, in any cell or difficulty. */
function changedIn({ game, edits }: Sheet): string[] {
  const keys = [game.base, ...game.difficulties].flatMap(({ overrides }) => Object.keys(overrides));
  return [...keys, ...edits.map(({ key }) => key)].map((key) => key.split("[")[0]!);
}

/** Those that pass the filters in the address. */
export function useFound(listings: Listing[], sheet: Sheet, unread: Set<string>): Listing[] {
  const { category, file, only, find = "" } = useAddress().query;
  // One that has passed stays, or a slider would vanish as it was dragged over its default.
  const passed = useMemo(() => new Set<string>(), [only, sheet.game.name]);
  for (const name of only === "changed" ? changedIn(sheet) : unread) passed.add(name);
  const sought = find.toLowerCase().split(/\s+/);
  return listings.filter(
    ({ param, categories, files, words }) =>
      (category === undefined || categories.includes(category)) &&
      (file === undefined || files.includes(file)) &&
      (only === undefined || passed.has(param.name)) &&
      sought.every((word) => words.includes(word)),
  );
}

export function Filters(props: { listings: Listing[]; anyUnread: boolean }): VNode {
  const categories = new Set(props.listings.flatMap((each) => each.categories));
  const files = new Set(props.listings.flatMap((each) => each.files));
  const kinds: Choice[] = [["changed", "Changed only"]];
  if (props.anyUnread) kinds.push(["unread", "Never read"]);
  return (
    <div class="filters">
      <Search name="find" label="Find a parameter" />
      <Filter name="category" label="Category" choices={plainChoices([...categories])} />
      {files.size > 1 && (
        <Filter name="file" label="File" choices={plainChoices([...files].sort())} />
      )}
      <Filter name="only" label="Show" choices={kinds} />
    </div>
  );
}
