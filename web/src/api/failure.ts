/** Why a person's last action failed, for as long as that is worth saying. */
import { useEffect, useState } from "preact/hooks";
import { connection } from "./connection";
import { explain, isAnswer } from "./http";

/**
 * Gives the words, and the function that takes the error, a reason as text, or null to clear it.
 * `lead`, such as "Nothing was saved", stands before a reason. Without an answer that is not known
 * to be so, and "The server cannot be reached" stands alone, until the server is back.
 */
export function useFailure(lead?: string): [string | null, (error: unknown) => void] {
  const [error, setError] = useState<unknown>(null);
  const unanswered = error !== null && typeof error !== "string" && !isAnswer(error);
  useEffect(() => {
    if (!unanswered) return;
    return connection.listen((state) => state === "open" && setError(null));
  }, [error]);
  if (error === null) return [null, setError];
  const words = typeof error === "string" ? error : explain(error);
  return [lead && !unanswered ? `${lead}: ${words}` : words, setError];
}
