/** Text that is not published yet. It is kept in the browser, and checked as it changes. */
import { useEffect, useState } from "preact/hooks";
import { explain } from "../../api/http";
import { check, type AspectFile, type Checked } from "./api";

const CHECK_AFTER_MS = 250;

export interface FileEdit extends AspectFile {
  /** The published text when the edit began. If that changes, someone else has been here. */
  was: string;
}

export function useEdits(
  game: string,
): [FileEdit[], (change: (edits: FileEdit[]) => FileEdit[]) => void] {
  const key = `gamespect.aspects.${game}`;
  const stored = (): FileEdit[] => JSON.parse(localStorage.getItem(key) ?? "[]") as FileEdit[];
  const [edits, setEdits] = useState(stored);
  useEffect(() => {
    const follow = (event: StorageEvent): void => void (event.key === key && setEdits(stored()));
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key]);
  return [
    edits,
    (change) => {
      const changed = change(stored());
      localStorage.setItem(key, JSON.stringify(changed));
      setEdits(changed);
    },
  ];
}

const UNCHANGED: Checked = { ok: true, problems: [] };

/** Undefined while the answer for these very files is on its way. */
export function useChecked(
  game: string,
  files: AspectFile[],
  revision: number,
): Checked | undefined {
  const question = JSON.stringify([files, revision]);
  const [answer, setAnswer] = useState<Checked & { question: string }>();
  useEffect(() => {
    let wanted = files.length > 0;
    async function ask(): Promise<void> {
      const checked = await check(game, files).catch((error): Checked => {
        if (wanted) timer = setTimeout(ask, 10 * CHECK_AFTER_MS);
        return { ok: false, problems: [{ severity: "error", message: explain(error), notes: [] }] };
      });
      if (wanted) setAnswer({ ...checked, question });
    }
    let timer = wanted ? setTimeout(ask, CHECK_AFTER_MS) : undefined;
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [game, question]);
  return !files.length ? UNCHANGED : answer?.question === question ? answer : undefined;
}
