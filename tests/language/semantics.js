// What the language's numbers and strings mean, written from docs/language.md and sharing nothing
// with the weaver. An int is a BigInt and a float a Number. `run` is where faults are counted.
export const MOST = 2n ** 63n - 1n;
export const LEAST = -(2n ** 63n);

export const wrap = (n) => BigInt.asIntN(64, n);

/** A number stored into an integer. */
export function fit(run, value, least = LEAST, most = MOST) {
  if (Number.isNaN(value)) return run.fault("nan", 0n);
  if (value === Infinity || value === -Infinity)
    return run.fault("clamp", value < 0 ? least : most);
  if (typeof value === "number") {
    const whole = Math.trunc(value);
    value = BigInt(whole) + BigInt(Math.abs(value - whole) >= 0.5 ? Math.sign(value) : 0);
  }
  if (value >= least && value <= most) return value;
  return run.fault("clamp", value < least ? least : most);
}

/** As C's "%.14g", which takes an exact tie to the even digit. */
function spellFloat(x) {
  if (Number.isNaN(x)) return "nan";
  if (x < 0 || Object.is(x, -0)) return `-${spellFloat(-x)}`;
  if (x === Infinity) return "inf";
  const tie = /^(\d\.\d{12}[02468])50+(e.*)/.exec(x.toExponential(100));
  const [mantissa, exponent] = (tie ? tie[1] + tie[2] : x.toExponential(13)).split("e");
  const power = Number(exponent);
  const trim = (text) => (text.includes(".") ? text.replace(/\.?0+$/, "") : text);
  if (power >= -4 && power < 14) return trim(Number(`${mantissa}e${power}`).toFixed(13 - power));
  return `${trim(mantissa)}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
}

export const spell = (value) => (typeof value === "number" ? spellFloat(value) : String(value));
export const join = (a, b) => (spell(a) + spell(b)).slice(0, 255);

const bothInts = (a, b) => typeof a === "bigint" && typeof b === "bigint";

/** Two ints give an int, which wraps. With a float among them, both are floats. */
const mixed = (operation) => (run, a, b) => {
  const value = bothInts(a, b) ? operation(a, b) : operation(Number(a), Number(b));
  return typeof value === "bigint" ? wrap(run.keep(value)) : value;
};

const divide = (run, a, b) => (Number(b) !== 0 ? Number(a) / Number(b) : run.fault("divide", 0));

export const arithmetic = {
  "+": mixed((a, b) => a + b),
  "-": mixed((a, b) => a - b),
  "*": mixed((a, b) => a * b),
  "/": divide,
};

export const bitwise = {
  "%": (run, a, b) => (b ? a % b : run.fault("divide", 0n)),
  "&": (run, a, b) => a & b,
  "|": (run, a, b) => a | b,
  "^": (run, a, b) => a ^ b,
  "<<": (run, a, b) => wrap(run.keep(a << (b & 63n))),
  ">>": (run, a, b) => a >> (b & 63n),
};

export const comparisons = {
  "==": mixed((a, b) => a === b),
  "!=": mixed((a, b) => a !== b),
  "<": mixed((a, b) => a < b),
  "<=": mixed((a, b) => a <= b),
  ">": mixed((a, b) => a > b),
  ">=": mixed((a, b) => a >= b),
};

const min = mixed((a, b) => (b < a ? b : a));
const max = mixed((a, b) => (b > a ? b : a));

export const builtIns = {
  min,
  max,
  clamp: (run, x, low, high) => min(run, max(run, x, low), high),
  abs: (run, a) => (typeof a === "number" ? Math.abs(a) : wrap(a < 0n ? -a : a)),
  floor: (run, a) => (typeof a === "number" ? fit(run, Math.floor(a)) : a),
  sqrt: (run, a) => Math.sqrt(Number(a)),
  lerp: (run, a, b, t) => Number(a) + (Number(b) - Number(a)) * Number(t),
  len: (run, text) => BigInt(text.length),
  div(run, a, b) {
    if (!bothInts(a, b)) return fit(run, Math.trunc(divide(run, a, b)));
    return b ? wrap(a / b) : run.fault("divide", 0n);
  },
};
