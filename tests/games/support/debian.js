// Gets a game's source from Debian, once for each build folder. apt is given a state of its own, so
// this needs no privileges and leaves the system's lists alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build } from "../../support/sandbox.js";

const cache = path.join(build, "games");

function apt(args, cwd) {
  return execFileSync("apt-get", args, { cwd, encoding: "utf8", stdio: "pipe" });
}

// The line for sources.list that asks the system's own mirror for source packages.
function sourceLine() {
  const release = /^VERSION_CODENAME=(\w+)/m.exec(fs.readFileSync("/etc/os-release", "utf8"))[1];
  const query = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"];
  const [mirror] = apt([...query, `Release: ${release}`, "Component: main"]).split("\n");
  assert.ok(mirror, `apt has no mirror for ${release}`);
  return `deb-src ${mirror} ${release} main\n`;
}

function download(name, sha256, destination) {
  const state = fs.mkdtempSync(path.join(cache, "apt-"));
  try {
    for (const folder of ["lists/partial", "parts"]) {
      fs.mkdirSync(path.join(state, folder), { recursive: true });
    }
    fs.writeFileSync(path.join(state, "sources.list"), sourceLine());
    const options = [
      `Dir::Etc::SourceList=${state}/sources.list`,
      `Dir::Etc::SourceParts=${state}/parts`,
      `Dir::State::Lists=${state}/lists`,
      `Dir::Cache=${state}`,
      `APT::Sandbox::User=${os.userInfo().username}`,
      "Acquire::Retries=3",
    ].flatMap((option) => ["-o", option]);
    apt([...options, "update"]);
    apt([...options, "source", "--download-only", "--tar-only", name], state);
    const tarball = fs.readdirSync(state).find((file) => file.includes(".orig.tar."));
    const found = createHash("sha256").update(fs.readFileSync(path.join(state, tarball)));
    assert.equal(found.digest("hex"), sha256, `${tarball} is not the version that the tests know`);
    fs.renameSync(path.join(state, tarball), destination);
  } finally {
    fs.rmSync(state, { recursive: true });
  }
}

/** Unpacks a source package's upstream tarball, without Debian's patches, into `folder`. */
export function unpackSource(name, sha256, folder) {
  const tarball = path.join(cache, `${name}-${sha256.slice(0, 12)}`);
  fs.mkdirSync(cache, { recursive: true });
  if (!fs.existsSync(tarball)) download(name, sha256, tarball);
  fs.mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-xf", tarball, "-C", folder, "--strip-components=1"]);
}
