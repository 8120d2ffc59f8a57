// Makes a language case of seeded random programs. Each piece of syntax is made together with a
// function that works it out by semantics.js, which is where the expected lines and faults come from.
import {
  arithmetic,
  bitwise,
  builtIns,
  comparisons,
  fit,
  join,
  MOST,
  spell,
  wrap,
} from "./semantics.js";

const smallInts = [0n, 1n, 2n, 3n, 7n, 63n, 64n, 100n, 255n, 32768n, 2147483647n, 4294967296n];
const largeInts = [2n ** 53n + 1n, 2n ** 62n, MOST];
const floats = [0, 0.1, 0.5, 0.49999999999999994, 1.5, 2.5, 1e-7, 12345.678, 1e15, 1e19, 1e308];
const words = ["", "a", "rock", "7", "0.5"];

// The hosts' integers, and the least and most that each holds.
const gameInts = {
  score: [-(2n ** 31n), 2n ** 31n - 1n],
  level: [0n, 255n],
  depth: [-32768n, 32767n],
  coins: [0n, 2n ** 32n - 1n],
};

const shared = [
  { kind: "param", type: "int", name: "zero", value: 0n },
  { kind: "param", type: "int", name: "minus", value: -1n },
  { kind: "param", type: "float", name: "tenth", value: 0.1 },
  { kind: "param", type: "bool", name: "yes", value: true },
  { kind: "param", type: "string", name: "motto", value: "dig" },
  { kind: "var", type: "int", name: "tally", value: 5n },
  { kind: "var", type: "float", name: "total", value: 0.25 },
  { kind: "var", type: "string", name: "note", value: "n" },
];

function literal(value) {
  if (typeof value === "string") return JSON.stringify(value);
  return typeof value === "number" && !/[.e]/.test(`${value}`) ? `${value}.0` : `${value}`;
}

class Run {
  prints = [];
  faults = [];
  line = 0;
  /** Whether every int was one that a double holds exactly. */
  isExact = true;

  constructor(values) {
    this.values = { ...values };
  }

  fault(kind, outcome) {
    this.faults.push({ line: this.line, kind });
    return outcome;
  }

  keep(value) {
    if (typeof value === "bigint") this.isExact &&= Number.isSafeInteger(Number(value));
    return value;
  }
}

class Maker {
  lines = [];
  scope = [...shared];

  constructor(seed, host) {
    this.state = BigInt(seed);
    this.host = host;
  }

  /** Knuth's MMIX generator. */
  below(count) {
    this.state = BigInt.asUintN(64, this.state * 6364136223846793005n + 1442695040888963407n);
    return Number(this.state >> 33n) % count;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  leaf(type) {
    const named = this.scope.filter((one) => one.type === type);
    if (this.below(2)) {
      const { name } = this.pick(named);
      return { text: name, value: (run) => run.values[name] };
    }
    const ints = this.host.exact ? smallInts : [...smallInts, ...largeInts];
    const value = this.pick({ int: ints, float: floats, bool: [true, false], string: words }[type]);
    return { text: literal(value), value: () => value };
  }

  expression(type, depth = 3) {
    if (type === "number") type = this.pick(["int", "float"]);
    if (!depth || !this.below(6)) return this.leaf(type);
    const of = (wanted) => this.expression(wanted, depth - 1);
    const make = (text, parts, operation) => ({
      text,
      value: (run) => run.keep(operation(run, ...parts.map((part) => part.value(run)))),
    });
    const infix = (table, types, mark = this.pick(Object.keys(table))) => {
      const [a, b] = types.map(of);
      return make(`(${a.text} ${mark} ${b.text})`, [a, b], table[mark]);
    };
    const prefix = (mark, operation, a = of(type)) => make(`(${mark}${a.text})`, [a], operation);
    const call = (name, ...types) => {
      const parts = types.map(of);
      return make(`${name}(${parts.map(({ text }) => text).join(", ")})`, parts, builtIns[name]);
    };
    const choice = (test = of("bool"), yes = of(type), no = of(type)) => ({
      text: `(${test.text} ? ${yes.text} : ${no.text})`,
      value: (run) => (test.value(run) ? yes : no).value(run),
    });
    const logic = (mark, a = of("bool"), b = of("bool")) => ({
      text: `(${a.text} ${mark} ${b.text})`,
      value: (run) => (a.value(run) === (mark === "&&") ? b.value(run) : mark !== "&&"),
    });
    const twice = (a = of("int")) =>
      make(`floor(twice(${a.text} % 1000))`, [a], (run, n) => (n % 1000n) * 2n);
    const mixedTypes = () => (this.below(2) ? ["float", "number"] : ["number", "float"]);
    const forms = {
      int: [
        () => infix(arithmetic, ["int", "int"], this.pick(["+", "-", "*"])),
        () => infix(bitwise, ["int", "int"]),
        () => infix(bitwise, ["int", "int"]),
        () => prefix("-", (run, a) => wrap(-a)),
        () => prefix("~", (run, a) => ~a),
        () => call(this.pick(["min", "max"]), "int", "int"),
        () => call("clamp", "int", "int", "int"),
        () => call("abs", "int"),
        () => call("floor", "float"),
        () => call("div", "number", "number"),
        () => call("len", "string"),
        twice,
      ],
      float: [
        () => infix(arithmetic, mixedTypes()),
        () => infix(arithmetic, mixedTypes()),
        () => infix(arithmetic, ["int", "int"], "/"),
        () => prefix("-", (run, a) => -a),
        () => call(this.pick(["min", "max"]), ...mixedTypes()),
        () => call("abs", "float"),
        () => call("sqrt", "number"),
        () => call("lerp", "number", "number", "float"),
      ],
      bool: [
        () => infix(comparisons, ["number", "number"]),
        () => infix(comparisons, ["number", "number"]),
        () => infix({ "==": (run, a, b) => a === b }, ["string", "string"]),
        () => prefix("!", (run, a) => !a),
        () => logic(this.pick(["&&", "||"])),
      ],
      string: [
        () => infix({ "+": (run, a, b) => join(a, b) }, ["string", "number"]),
        () => infix({ "+": (run, a, b) => join(a, b) }, [this.pick(["bool", "string"]), "string"]),
      ],
    };
    return this.pick([...forms[type], choice])();
  }

  /** Adds a line, and returns what runs it. */
  line(text, action) {
    const number = this.lines.push(text);
    return (run) => {
      run.line = number;
      action(run);
    };
  }

  show(value) {
    return this.line(`show("" + ${value.text});`, (run) =>
      run.prints.push(spell(value.value(run))),
    );
  }

  /** A NaN is not stored into an int. */
  store(run, { name, type }, value, range = []) {
    if (type === "int" && Number.isNaN(value)) run.fault("nan");
    else if (type === "int") run.values[name] = run.keep(fit(run, value, ...range));
    else run.values[name] = type === "float" ? Number(value) : value;
  }

  valueFor(type) {
    return this.expression(type === "int" || type === "float" ? "number" : type);
  }

  declaration() {
    const type = this.pick(["int", "int", "float", "float", "bool", "string"]);
    const local = { kind: "local", type, name: `v${this.lines.length}` };
    const value = this.valueFor(type);
    this.scope.push(local);
    return this.line(`${type} ${local.name} = ${value.text};`, (run) => {
      run.values[local.name] = 0n;
      this.store(run, local, value.value(run));
    });
  }

  assignment() {
    const target = this.pick(this.scope.filter(({ kind }) => kind === "local" || kind === "var"));
    const isNumber = target.type === "int" || target.type === "float";
    const mark = isNumber ? this.pick(["", ...Object.keys(arithmetic)]) : "";
    const value = this.valueFor(target.type);
    return this.line(`${target.name} ${mark}= ${value.text};`, (run) => {
      const given = value.value(run);
      const old = run.values[target.name];
      this.store(run, target, mark ? run.keep(arithmetic[mark](run, old, given)) : given);
    });
  }

  gameStore() {
    const name = this.pick(Object.keys(gameInts));
    const value = this.expression("number");
    return this.line(`${name} = ${value.text}; show("" + ${name});`, (run) => {
      this.store(run, { name, type: "int" }, value.value(run), gameInts[name]);
      run.prints.push(spell(run.values[name]));
    });
  }

  branch(depth) {
    const test = this.expression("bool");
    let yes, no;
    const head = this.line(`if (${test.text}) {`, (run) => (test.value(run) ? yes : no)(run));
    yes = this.block(2, depth - 1, "} else {");
    no = this.block(1, depth - 1, "}");
    return head;
  }

  loop(depth) {
    const name = `i${this.lines.length}`;
    const limit = this.expression("int", 2);
    let body;
    const head = this.line(`for ${name} in -1..${limit.text} % 3 {`, (run) => {
      for (let i = -1n, last = limit.value(run) % 3n; i <= last; i++) {
        run.values[name] = i;
        body(run);
      }
    });
    this.scope.push({ kind: "counter", type: "int", name });
    body = this.block(2, depth - 1, "}");
    this.scope.pop();
    return head;
  }

  /** It ends by showing the locals that it declared. */
  block(length, depth, end) {
    const outer = this.scope.length;
    const kinds = [
      () => this.declaration(),
      () => this.assignment(),
      () => this.show(this.expression(this.pick(["int", "float", "bool", "string"]))),
      ...(this.host.floats ? [] : [() => this.gameStore()]),
      ...(depth ? [() => this.branch(depth), () => this.loop(depth)] : []),
    ];
    const steps = Array.from({ length }, () => this.pick(kinds)());
    for (const { name } of this.scope.splice(outer))
      steps.push(this.show({ text: name, value: (run) => run.values[name] }));
    this.lines.push(end);
    return (run) => steps.forEach((step) => step(run));
  }
}

function countFaults(faults) {
  const counts = new Map();
  for (const { line, kind } of faults) {
    const key = `${String(line).padStart(9)} ${kind}`;
    counts.set(key, { line, kind, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.keys()].sort().map((key) => counts.get(key));
}

/**
 * One aspect with `count` programs, each its own piece of advice, and what it must print and count.
 * A host with `floats` has no integers of its own to store into, and one with `exact` gets only
 * programs whose ints all fit a double.
 */
export function randomCase(seed, count, host) {
  const maker = new Maker(seed, host);
  const declare = ({ kind, type, name, value }) => `${kind} ${type} ${name} = ${literal(value)};`;
  maker.lines.push("Aspect Random {", ...shared.map(declare));
  let values = Object.fromEntries([
    ...shared.map(({ name, value }) => [name, value]),
    ...Object.keys(gameInts).map((name) => [name, 0n]),
  ]);
  const runs = [];
  while (runs.length < count) {
    const start = maker.lines.push("quiet BEFORE run() {") - 1;
    const run = new Run(values);
    maker.block(6, 2, "}")(run);
    if (host.exact && !run.isExact) {
      maker.lines.length = start;
      continue;
    }
    runs.push(run);
    values = run.values;
  }
  return {
    text: `${maker.lines.join("\n")}\n}\n`,
    prints: runs.flatMap((run) => run.prints),
    fault: countFaults(runs.flatMap((run) => run.faults)),
  };
}
