// Ends a file of tests when one of them hangs, and names it. ./run loads this before each file.
// The last test's time also covers what the file leaves running after it.
import fs from "node:fs";
import { beforeEach } from "node:test";

const usual = process.env.GAMESPECT_TEST_LONG === "1" ? 180 : 10;
const minutes = Number(process.env.GAMESPECT_TEST_MINUTES ?? usual);
let timer;

function allow(what) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    fs.writeSync(2, `${process.argv[1]}: ${what} did not end within ${minutes} minutes\n`);
    process.exit(1);
  }, minutes * 60_000).unref();
}

// The runner's own process loads it too.
if (process.env.NODE_TEST_CONTEXT) {
  allow("setting up");
  beforeEach((test) => allow(`"${test.name}"`));
}
