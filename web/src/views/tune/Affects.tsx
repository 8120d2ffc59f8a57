/** Shows where in the game a parameter is used. */
import type { VNode } from "preact";
import type { Param } from "../../api/core";
import { useGame } from "../../api/game";
import type { Pointcut } from "../../api/types";
import { link } from "../../browser/address";
import { count } from "../../parts/format";

/** The functions whose advice reads a parameter, each a link to that advice. */
export function Affects({
  param,
  pointcuts,
}: {
  param: Param;
  pointcuts: Pointcut[];
}): VNode | null {
  const readers = useGame().advice.flatMap((advice, index) => {
    if (!advice.params?.includes(param.name)) return [];
    const { functions = [], sites = 0 } = pointcuts.find((each) => each.advice === index) ?? {};
    const more = sites > functions.length ? ` and ${count(sites - functions.length)} more` : "";
    return [{ index, text: functions.length ? functions.join(", ") + more : advice.pointcut }];
  });
  if (readers.length === 0) return null;
  return (
    <span>
      Affects{" "}
      {readers.map(({ index, text }, at) => (
        <span key={index}>
          {at > 0 && ", "}
          <a href={link("/join-points", { advice: index })}>{text}</a>
        </span>
      ))}
    </span>
  );
}
