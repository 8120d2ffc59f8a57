/** The frames that every view is made of. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../api/answer";
import { useServerAway } from "../api/connection";
import { sentence } from "./format";
import { Icon } from "./Icon";

interface Parent {
  children?: ComponentChildren;
}

interface Headed extends Parent {
  title: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
}

export type Tone = "plain" | "good" | "bad" | "warn" | "accent";

export function Screen(props: Headed): VNode {
  useEffect(() => void (document.title = `${props.title} · gamespect`), [props.title]);
  return (
    <>
      <header class="screen-head">
        <div>
          <h1>{props.title}</h1>
          <p class="quiet">{props.about}</p>
        </div>
        <div class="row">{props.actions}</div>
      </header>
      {props.children}
    </>
  );
}

export function Card(props: Headed): VNode {
  return (
    <section class="card" aria-label={props.title}>
      <header>
        <div>
          <h2>{props.title}</h2>
          {props.about && <p class="quiet">{props.about}</p>}
        </div>
        {props.actions && <div class="row">{props.actions}</div>}
      </header>
      {props.children}
    </section>
  );
}

export function Badge({ tone = "plain", children }: Parent & { tone?: Tone }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Notice({ tone, children }: Parent & { tone: Tone }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {(tone === "bad" || tone === "warn") && <Icon name="warning" />}
      <div>{children}</div>
    </div>
  );
}

/** What an answer leaves out, in the server's words. */
export function Notices({ notices }: { notices: string[] }): VNode | null {
  return notices.length === 0 ? null : (
    <Notice tone="warn">
      {notices.map((words) => (
        <p key={words}>{words}</p>
      ))}
    </Notice>
  );
}

/** A notice for each of the server's clauses. */
export function Warnings({ clauses }: { clauses: string[] }): VNode[] {
  return clauses.map((clause) => (
    <Notice key={clause} tone="warn">
      {sentence(clause)}
    </Notice>
  ));
}

export function Stats({ children }: Parent): VNode {
  return <dl class="stats">{children}</dl>;
}

export function Stat(props: { name: string; value: string; note?: string; tone?: Tone }): VNode {
  return (
    <div class={props.tone}>
      <dt>{props.name}</dt>
      <dd class="figure">{props.value}</dd>
      {props.note && <dd class="quiet">{props.note}</dd>}
    </div>
  );
}

/** Something to type in a terminal or an aspect file. */
export function Snippet({ text }: { text: string }): VNode {
  const [copied, setCopied] = useState(false);
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div class="snippet">
      <pre>{text}</pre>
      {isSecureContext && (
        <button onClick={copy} onBlur={() => setCopied(false)}>
          {copied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}

/** A place with nothing to show, and what would fill it. */
export function Empty(props: Parent & { title: string; command?: string }): VNode {
  return (
    <div class="empty">
      <h3>{props.title}</h3>
      {props.children && <p class="quiet">{props.children}</p>}
      {props.command && <Snippet text={props.command} />}
    </div>
  );
}

/** The same, in place of a whole card. */
export function EmptyCard(props: Parameters<typeof Empty>[0]): VNode {
  return (
    <section class="card">
      <Empty {...props} />
    </section>
  );
}

/** The command that starts a woven game and points it at this server. */
export function playCommand(): string {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  return `GAMESPECT_SERVER=${scheme}://${location.host} ./your-game`;
}

/** Shows an answer once it is here. The last one stays, dimmed, while another is fetched. */
export function Loaded<T>(props: {
  answer: Answer<T>;
  children: (data: T) => ComponentChildren;
}): VNode {
  const { data, error, stale } = props.answer;
  const waiting = useServerAway() ? "Waiting for the server…" : "Loading…";
  if (error) return <Notice tone="bad">{error}</Notice>;
  return (
    <div class="loaded" aria-busy={stale}>
      {data === undefined ? <p class="waiting quiet">{waiting}</p> : props.children(data)}
    </div>
  );
}
