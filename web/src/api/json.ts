/** JSON in which a 64-bit integer keeps every digit, as a bigint where a number would round it. */

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

export function parseJson(text: string): unknown {
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) => {
    if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    return context?.source && /^-?\d+$/.test(context.source) ? BigInt(context.source) : value;
  });
}

export function printJson(value: unknown): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    typeof member === "bigint" ? JSON.rawJSON(String(member)) : member,
  );
}
