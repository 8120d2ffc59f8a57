// The programs of packages that would start a service. ./run unpacks those and does not install them.
import fs from "node:fs";

const unpacked = "/var/cache/gamespect-tests";

/** Takes the path at which Debian installs a file, and gives the path at which it is. */
export const servicePath = (installed) =>
  fs.existsSync(installed) ? installed : `${unpacked}${installed}`;
