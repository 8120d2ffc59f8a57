// Debian's Firefox, which Playwright cannot drive, by the few commands of WebDriver BiDi that a
// mouse and a keyboard need.
import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { until } from "../support/sandbox.js";

// It talks to the servers under test, and to nothing else: it cannot even look up a name.
const QUIET = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
};

/** WebDriver's codes for keys that are no letter. */
const KEYS = { Control: "\uE009", Enter: "\uE006", End: "\uE010", Tab: "\uE004" };

export class Firefox {
  errors = [];
  #sent = 0;
  #answers = new Map();

  /** It has a new profile in the sandbox, and ends with it. */
  static async start(sandbox) {
    const setting = ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`;
    sandbox.write({ "firefox/user.js": Object.entries(QUIET).map(setting).join("") });
    const running = sandbox.start(
      "firefox-esr",
      [
        "--headless",
        "--no-remote",
        "--profile",
        sandbox.path("firefox"),
        "--remote-debugging-port",
        0,
        "about:blank",
      ],
      { env: { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1" } },
    );
    const [address] = await until(() => /ws:\S+(?=\n)/.exec(running.stderr), "Firefox to listen");
    const firefox = new Firefox();
    firefox.socket = new WebSocket(`${address}/session`).on("error", () => {});
    firefox.socket.on("message", (text) => firefox.#hear(JSON.parse(text)));
    await once(firefox.socket, "open");
    await firefox.#send("session.new", { capabilities: {} });
    await firefox.#send("session.subscribe", { events: ["log.entryAdded"] });
    firefox.context = (await firefox.#send("browsingContext.getTree", {})).contexts[0].context;
    const viewport = { width: 1400, height: 900 };
    await firefox.#send("browsingContext.setViewport", { context: firefox.context, viewport });
    return firefox;
  }

  #hear(message) {
    if (message.params?.type === "javascript") this.errors.push(message.params.text);
    this.#answers.set(message.id, message);
  }

  async #send(method, params) {
    const id = ++this.#sent;
    const command = JSON.stringify({ id, method, params });
    this.socket.send(command);
    const answer = await until(() => this.#answers.get(id), `an answer to ${command}`);
    assert.equal(answer.type, "success", `${method}: ${answer.message}`);
    return answer.result;
  }

  async goto(url) {
    await this.#loaded();
    await this.#send("browsingContext.navigate", { context: this.context, url, wait: "complete" });
  }

  /** Firefox never answers a command to leave a page that is still loading. */
  #loaded() {
    return until(() => this.evaluate(() => document.readyState === "complete"), "the page to load");
  }

  /** Runs a function in the page. Its arguments and its result travel as JSON. */
  async evaluate(action, ...args) {
    const { result, exceptionDetails } = await this.#send("script.evaluate", {
      expression: `JSON.stringify((${action})(...${JSON.stringify(args)}) ?? null)`,
      target: { context: this.context },
      awaitPromise: false,
    });
    assert.ok(result, exceptionDetails?.text);
    return JSON.parse(result.value);
  }

  text(selector = "body") {
    return this.evaluate((selector) => document.querySelector(selector)?.innerText ?? "", selector);
  }

  /** Waits for an enabled element, with these words if any are given, and says where it is. */
  find(selector, words) {
    const place = (selector, words) => {
      const roots = [
        document,
        ...[...document.querySelectorAll("*")].map((each) => each.shadowRoot),
      ];
      const element = roots
        .flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])])
        .find((each) => !each.disabled && (!words || each.innerText.trim() === words));
      element?.scrollIntoView({ block: "center" });
      return element?.getBoundingClientRect();
    };
    return until(() => this.evaluate(place, selector, words), `${selector} ${words ?? ""}`);
  }

  #perform(type, actions) {
    const sources = [{ type, id: type, actions }];
    return this.#send("input.performActions", { context: this.context, actions: sources });
  }

  /** Presses the mouse at the first share of the element's width, and lets go at the last. */
  async drag({ x, y, width, height }, ...shares) {
    const [first, ...rest] = shares.map((share) => ({
      type: "pointerMove",
      x: Math.round(x + width * share),
      y: Math.round(y + height / 2),
      duration: 30,
    }));
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await this.#perform("pointer", [first, down, ...rest, up]);
  }

  async click(selector, words) {
    await this.drag(await this.find(selector, words), 0.5);
  }

  /** Each stroke is a list of keys that are held together. */
  #strike(strokes) {
    const actions = (type, keys) => keys.map((key) => ({ type, value: KEYS[key] ?? key }));
    return this.#perform(
      "key",
      strokes.flatMap((keys) => [
        ...actions("keyDown", keys),
        ...actions("keyUp", keys.toReversed()),
      ]),
    );
  }

  /** Takes keys such as "Enter" and "Control+a". */
  press(...strokes) {
    return this.#strike(strokes.map((stroke) => stroke.split("+")));
  }

  type(text) {
    return this.#strike([...text].map((letter) => [letter]));
  }
}
