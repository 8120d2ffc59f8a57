// The JSON Schemas in schemas/json, by the names of their files.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import { root } from "./sandbox.js";

const folder = path.join(root, "schemas/json");
const schemas = fs
  .readdirSync(folder)
  .map((name) => JSON.parse(fs.readFileSync(path.join(folder, name))));
const ajv = new Ajv({ schemas });

export function assertValid(name, value) {
  assert.ok(
    ajv.validate(`${name}.json`, value),
    `${name}: ${ajv.errorsText()} in ${JSON.stringify(value).slice(0, 2000)}`,
  );
}
