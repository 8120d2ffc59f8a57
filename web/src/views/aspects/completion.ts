/** Completes what the text declares, and asks the server for what the game has. */
import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { offers, type Offer } from "./api";
import { BUILT_IN_MEMBERS, BUILT_INS, KEYWORDS, TYPES } from "./language";

const STARTS_POINTCUT = String.raw`\b(?:BEFORE|DURING|DURRING|AFTER|on|clock|ends)\s+`;
const ICONS = { function: "function", argument: "variable", global: "variable", field: "property" };

interface Pointcut {
  name: string;
  /** Its own names for the arguments, by position. */
  formals: (string | undefined)[];
  /** Whether the rest keep the source's names. */
  open: boolean;
}

/** The last one that starts before the end of this text. */
function lastPointcut(text: string): Pointcut | undefined {
  const heads = text.matchAll(
    new RegExp(String.raw`${STARTS_POINTCUT}([\w:.*]+)\s*\(([^)]*)\)`, "gi"),
  );
  const [, name, list] = [...heads].at(-1) ?? [];
  if (!name) return undefined;
  const formals = list!.split(",").map((formal) => formal.trim());
  const open = /^\/?\*$/.test(formals.at(-1)!);
  return {
    name: name.replace(/[:.]+/g, "::"),
    formals: formals.slice(0, open ? -1 : undefined).map((formal) => /\w+$/.exec(formal)?.[0]),
    open,
  };
}

function named(pointcut: Pointcut, names: Offer[]): Offer[] {
  const own = names.filter(({ kind }) => kind === "argument");
  return own.map((offer, i) => ({
    ...offer,
    name: pointcut.formals[i] ?? (pointcut.open && i >= pointcut.formals.length ? offer.name : ""),
  }));
}

function completions(names: Offer[]): Completion[] {
  return names
    .filter(({ name }) => name)
    .map(({ name, kind, detail }) => ({ label: name, detail, type: ICONS[kind], boost: 2 }));
}

const plain = (names: string[], type: string): Completion[] =>
  names.map((label) => ({ label, type }));

function declared(texts: string[]): Completion[] {
  const found = texts.join("\n").matchAll(/\b(param|var)\s+(?:enum\s*\([^)]*\)|\w+)\s+(\w+)/g);
  return [...found].map(([, detail, label]) => ({
    label: label!,
    detail,
    type: "constant",
    boost: 1,
  }));
}

async function members(
  game: string,
  pointcut: Pointcut | undefined,
  chain: string,
): Promise<Completion[]> {
  const [root, ...rest] = chain.replace(/\[[^\]]*\]/g, "").split(/\.|->/);
  if (BUILT_IN_MEMBERS.has(root!))
    return plain(rest.length ? [] : BUILT_IN_MEMBERS.get(root!)!, "method");
  if (!pointcut) return [];
  const position = named(pointcut, await offers(game, pointcut.name)).findIndex(
    ({ name }) => name === root,
  );
  return completions(await offers(game, pointcut.name, [position + 1 || root, ...rest].join(".")));
}

async function options(game: string, before: string, texts: string[]): Promise<Completion[]> {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (new RegExp(`${STARTS_POINTCUT}$`, "i").test(line)) return completions(await offers(game));
  const pointcut = lastPointcut(before);
  const chain = /([A-Za-z_](?:\w|\.(?!\.)|->|\[[^\]]*\])*)(?:\.|->)$/.exec(line)?.[1];
  if (chain) return members(game, pointcut, chain);
  const names = pointcut ? await offers(game, pointcut.name) : [];
  return [
    ...completions(pointcut ? named(pointcut, names) : []),
    ...completions(names.filter(({ kind }) => kind !== "argument")),
    ...declared(texts),
    ...plain(BUILT_INS, "function"),
    ...plain([...KEYWORDS, ...TYPES], "keyword"),
  ];
}

/** `texts` gives every file's, since a parameter may be declared in any. */
export function completer(game: string, texts: () => string[]): CompletionSource {
  return async (context) => {
    const { from, text } = context.matchBefore(/\w*/)!;
    const asked =
      context.explicit || /^\D/.test(text) || context.matchBefore(/[A-Za-z_\]]\w*(\.|->)/);
    if (!asked || context.matchBefore(/\/\/.*/)) return null;
    const found = await options(game, context.state.doc.sliceString(0, from), texts()).catch(
      () => [],
    );
    return { from, options: found, validFor: /^\w*$/ };
  };
}
