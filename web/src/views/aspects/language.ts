/** The aspect language, as far as colours and indentation need it. */
import { HighlightStyle, StreamLanguage } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const words = (text: string): string[] => text.split(" ");

export const KEYWORDS = words(
  "Aspect Pattern Pointcut declare BEFORE DURING AFTER quiet game param var range live difficulty " +
    "priority goal per lowered raised by if else for in return report scale state extends enter exit on " +
    "when after every goto send message clock ends wait action",
);
export const TYPES = words("bool int float string enum");
export const BUILT_INS = words(
  "min max clamp abs floor sqrt pow exp log lerp curve carry weighted random div len alert " +
    "proceed result this round session",
);
export const BUILT_IN_MEMBERS = new Map([
  ["round", words("begin record end cancel abandon active number seconds")],
  ["session", words("player difficulty")],
]);

function styleOf(word: string): string | null {
  if (KEYWORDS.includes(word) || /^(before|during|durring)$/i.test(word)) return "keyword";
  if (TYPES.includes(word)) return "typeName";
  if (/^(true|false|null)$/.test(word)) return "number";
  return BUILT_INS.includes(word) ? "atom" : null;
}

export const aspectLanguage = StreamLanguage.define<{ depth: number }>({
  startState: () => ({ depth: 0 }),
  token(stream, state) {
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
    if (stream.match(/^(?:0x[\da-f]+|\d+(?:\.\d+)?(?:e[+-]?\d+)?)/i)) return "number";
    if (stream.match("..") || stream.match(/^(?:\.|->)\w+/)) return null;
    if (stream.match(/^\w+/)) return styleOf(stream.current());
    const mark = stream.next();
    state.depth += mark === "{" ? 1 : mark === "}" ? -1 : 0;
    return null;
  },
  indent: ({ depth }, after, { unit }) => Math.max(0, depth - Number(after.startsWith("}"))) * unit,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
});

export const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.typeName, color: "var(--accent)" },
  { tag: tags.atom, color: "var(--series-4)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);
