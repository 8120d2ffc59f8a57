// Holds the sources to the table of folders in docs/architecture.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const read = (file) => fs.readFileSync(file, "utf8");
const all = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

const table = /^## Folders$(.*?)^## /ms.exec(read("docs/architecture.md"))[1];
const rows = [...table.matchAll(/^\| `(\S+)\/` \|[^|]*\|([^|]*)\|$/gm)];
const folders = rows.map(([, folder]) => folder);
const uses = new Map(rows.map(([, folder, used]) => [folder, all(used, /`(\w+)`/g)]));
const partOf = (folder) => folder.split("/")[0];

const listing = ["ls-files", "--cached", "--others", "--exclude-standard"];
const sources = execFileSync("git", listing, { encoding: "utf8" })
  .split("\n")
  .filter((file) => /\.(c|h|tsx?|lua|cs)$/.test(file) && !/^(tests|examples|specs)\//.test(file))
  .filter(fs.existsSync);

/** The files that a source includes or imports. */
function needs(file) {
  const imports = all(read(file), /^(?:import|export|\}).* from "(\.[^"]+)";$/gm);
  return [
    ...all(read(file), /^#include "([^"]+)"/gm),
    ...imports.map((name) => path.join(path.dirname(file), name)),
  ];
}

test("the table lists each folder of sources, and no other", () => {
  const found = new Set(sources.map(path.dirname));
  assert.deepEqual(
    [...found].filter((folder) => !folders.includes(folder)),
    [],
  );
  assert.deepEqual(
    folders.filter((folder) => !fs.existsSync(folder)),
    [],
  );
});

test("a file uses only its own folder and those below it, in the parts that the table allows", () => {
  const arrows = sources.flatMap((file) => needs(file).map((needed) => [file, needed]));
  assert.ok(arrows.length > sources.length);
  const wrong = arrows.filter((files) => {
    const [from, to] = files.map(path.dirname);
    const allowed = [partOf(from), ...uses.get(partOf(from))];
    return folders.indexOf(to) < folders.indexOf(from) || !allowed.includes(partOf(to));
  });
  assert.deepEqual(wrong, []);
});

test("only the files that are written for one system include its headers", () => {
  const system =
    /^#include <((sys|linux|arpa|netinet)\/\w+|unistd|fcntl|dirent|dlfcn|pthread|spawn|poll|ftw|glob|link|netdb|pwd|sched|semaphore)\.h>/m;
  const found = sources.filter((file) => system.test(read(file)));
  assert.ok(found.length);
  assert.deepEqual(
    found.filter((file) => !/^base\/os\/|linux\.c$/.test(file)),
    [],
  );
});

test("each file, or its header, opens by saying its job", () => {
  const says = (file) => fs.existsSync(file) && /^(\/\*|\/\/|--)/.test(read(file));
  assert.deepEqual(
    sources.filter((file) => !says(file) && !says(file.replace(/\.c$/, ".h"))),
    [],
  );
});

test("the name of a type in a header has one meaning", () => {
  const headers = sources.filter((file) => file.endsWith(".h"));
  const names = headers.flatMap((file) => all(read(file), /^(?:\} |struct )([A-Z]\w+)(?:;| \{)/gm));
  assert.ok(names.length > 100);
  assert.deepEqual(
    names.filter((name, i) => names.indexOf(name) !== i),
    [],
  );
});
