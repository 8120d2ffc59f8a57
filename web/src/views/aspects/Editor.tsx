/** One file in CodeMirror. It lives in a shadow root, where its styles need no inline tag. */
import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { AspectFile, Problem } from "./api";
import { aspectLanguage, colours } from "./language";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--quiet)", border: "none" },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--line)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
});

/** The server counts bytes, and the editor UTF-16 units, with one for any line end. */
function positionOf(text: string, offset: number): number {
  const bytes = new TextEncoder().encode(text).subarray(0, offset);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).replaceAll("\r\n", "\n")
    .length;
}

function diagnostic(text: string, problem: Problem): Diagnostic {
  const { severity, message, notes, offset = 0, length = 0 } = problem;
  const [from, to] = [positionOf(text, offset), positionOf(text, offset + length)];
  return { severity, from, to, message: [message, ...notes].join("\n") };
}

interface Props {
  file: AspectFile;
  readOnly: boolean;
  /** Of this very text, or undefined until it has been checked. */
  problems?: Problem[];
  /** Each new one moves the cursor. */
  goTo?: { line: number };
  complete: CompletionSource;
  onChange: (text: string) => void;
}

/** A file keeps the line ends that it came with. */
function textOf(state: EditorState, like: string): string {
  return state.doc.sliceString(0, undefined, like.includes("\r\n") ? "\r\n" : "\n");
}

function extensions(latest: { current: Props }, typed: Set<string>): Extension {
  const { file, readOnly } = latest.current;
  return [
    theme,
    lineNumbers(),
    lintGutter(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorState.readOnly.of(readOnly),
    EditorView.contentAttributes.of({ "aria-label": file.path }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      const text = textOf(state, latest.current.file.text);
      typed.add(text);
      latest.current.onChange(text);
    }),
    file.kind === "aspect"
      ? [
          aspectLanguage,
          syntaxHighlighting(colours),
          indentUnit.of("    "),
          indentOnInput(),
          bracketMatching(),
          autocompletion({ override: [(context) => latest.current.complete(context)] }),
        ]
      : [],
  ];
}

export function Editor(props: Props): VNode {
  const { file, readOnly, problems, goTo } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  // A text comes back as a prop some time after it was typed, and must not undo later typing.
  const typed = useRef(new Set<string>()).current;

  useLayoutEffect(() => {
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: "open" });
    const view = new EditorView({
      root,
      parent: root,
      doc: file.text,
      extensions: extensions(latest, typed),
    });
    editor.current = view;
    return () => view.destroy();
  }, [file.path, readOnly]);

  // A text from elsewhere starts a new history, so that undoing never takes back another's change.
  useLayoutEffect(() => {
    const view = editor.current!;
    const { text } = latest.current.file;
    if (view.state.doc.eq(view.state.toText(text))) return typed.clear();
    if (typed.has(text)) return;
    const doc = view.state.toText(text);
    const selection = { anchor: Math.min(view.state.selection.main.anchor, doc.length) };
    const { scrollTop } = view.scrollDOM;
    view.setState(EditorState.create({ doc, selection, extensions: extensions(latest, typed) }));
    view.scrollDOM.scrollTop = scrollTop;
    typed.clear();
  }, [file.text]);

  useEffect(() => {
    const view = editor.current!;
    if (!problems || !view.state.doc.eq(view.state.toText(file.text))) return;
    const own = problems.filter((problem) => problem.file === file.path);
    view.dispatch(
      setDiagnostics(
        view.state,
        own.map((each) => diagnostic(file.text, each)),
      ),
    );
  }, [problems, file.path]);

  useEffect(() => {
    const view = editor.current!;
    if (!goTo) return;
    const anchor = view.state.doc.line(Math.max(1, Math.min(goTo.line, view.state.doc.lines))).from;
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.focus();
  }, [goTo]);

  return <div class="aspect-editor" ref={host} />;
}
