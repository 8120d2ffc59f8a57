/** Why a person's last action failed, for as long as that is worth saying. */
import { useEffect, useState } from "preact/hooks";
import { connection } from "./connection";
import { explain, Refusal } from "./http";

/**
 * Gives the words, and the function that takes the error, or null to clear it. "The server cannot
 * be reached" clears itself when the server is back.
 */
export function useFailure(): [string | null, (error: unknown) => void] {
  const [error, setError] = useState<unknown>(null);
  useEffect(() => {
    if (error === null || error instanceof Refusal) return;
    return connection.listen((state) => state === "open" && setError(null));
  }, [error]);
  return [error === null ? null : explain(error), setError];
}
