/** Light or dark: as the system is, until the person chooses. */
import { signal, useSignal } from "./signal";

export type Theme = "light" | "dark";

const STORED = "gamespect.theme";
const system = matchMedia("(prefers-color-scheme: dark)");

function apply(): Theme {
  const dark = (localStorage.getItem(STORED) ?? (system.matches ? "dark" : "light")) === "dark";
  return (document.documentElement.dataset.theme = dark ? "dark" : "light");
}

const theme = signal(apply());
system.addEventListener("change", () => theme.set(apply()));

export function useTheme(): Theme {
  return useSignal(theme);
}

export function chooseTheme(choice: Theme): void {
  localStorage.setItem(STORED, choice);
  theme.set(apply());
}

/** One of the style sheet's colours as `#rrggbb`, for a canvas, which cannot use its variables. */
export function themeColor(name: string): string {
  const probe = document.createElement("canvas").getContext("2d")!;
  probe.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  return probe.fillStyle;
}
