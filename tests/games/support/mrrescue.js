// Mr. Rescue's source, in the folder mrrescue.
import { Sandbox } from "../../support/sandbox.js";
import { unpackSource } from "./debian.js";

const SHA256 = "8153d3c69e50d8d5e7fe5441901f01535315929fdde5ad15c885c8332c9bd7ca";

export class MrRescue extends Sandbox {
  constructor(context, files) {
    super(context, files);
    unpackSource("mrrescue", SHA256, this.path("mrrescue"));
  }
}
