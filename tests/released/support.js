// The game that the stores and spools of each release were made with.
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

export const sources = Object.fromEntries(
  ["game.c", "game.gs"].map((name) => [name, fs.readFileSync(here(name), "utf8")]),
);
export const weaveKeep = (box) => box.weave("game.gs", ["game.c"], { hot: true });

/** Holds gamespect.db, postgresql.sql, spool/, and said.json: what that release said of them. */
export const archiveOf = (version) => here(`${version}.tar.gz`);
