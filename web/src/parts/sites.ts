/** Names for join points, and for the values that they report. */
import type { Site } from "../api/types";
import type { Choice } from "./controls";

export function siteName(site: Pick<Site, "function" | "phase">): string {
  return site.phase === "report" ? site.function : `${site.function} (${site.phase})`;
}

/** Where two aspects advise a function alike, the aspect tells them apart. */
export function siteChoices(
  sites: Pick<Site, "key" | "function" | "phase" | "aspect">[],
): Choice[] {
  const names = sites.map(siteName);
  return sites.map((site, index) => {
    const name = names[index]!;
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return [site.key, shared ? `${name} in ${site.aspect}` : name];
  });
}

export function valueName(name: string): string {
  return name.replace(/_out$/, " after advice");
}

/** A pattern's transitions number its instances, and those numbers measure nothing. */
function isSerial(site: Site, value: string): boolean {
  return value === "instance" && site.phase === "report" && site.function === site.aspect;
}

/** The values that can go on an axis. */
export function numericValues(site: Site): Choice[] {
  return site.values
    .filter((value) => value.type !== "string" && !isSerial(site, value.name))
    .map((value) => [value.name, valueName(value.name)]);
}
