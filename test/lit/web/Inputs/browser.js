// Headless Chromium, driven through its DevTools pipe.
"use strict";

const { spawn } = require("child_process");
const { once } = require("events");
const { pathToFileURL } = require("url");

const PATIENCE_MS = 90000;
const FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe"];

class Browser {
  constructor(profileFolder) {
    const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
    this.process = spawn("chromium", [...FLAGS, ...asRoot, `--user-data-dir=${profileFolder}`],
      { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    this.callers = new Map();
    this.lastId = 0;
    this.exceptions = [];
    let unfinished = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unfinished + text).split("\0");
      unfinished = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
    this.process.on("exit", () => this.callers.forEach(({ reject }) => reject(new Error("chromium has ended"))));
  }

  receive({ id, result, error, method, params }) {
    if (method === "Runtime.exceptionThrown") this.exceptions.push(JSON.stringify(params.exceptionDetails));
    const caller = this.callers.get(id);
    this.callers.delete(id);
    if (caller && error) caller.reject(new Error(error.message));
    else if (caller) caller.resolve(result);
  }

  send(method, params = {}, sessionId = undefined) {
    const id = ++this.lastId;
    this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => this.callers.set(id, { resolve, reject }));
  }

  async open(file) {
    const { targetId } = await this.send("Target.createTarget", { url: pathToFileURL(file).href, newWindow: true });
    const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab((method, params) => this.send(method, params, sessionId));
    await tab.send("Runtime.enable");
    return tab;
  }

  async close() {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    this.process.kill();
    await once(this.process, "exit");
  }
}

class Tab {
  constructor(send) {
    this.send = send;
  }

  async evaluate(expression) {
    return (await this.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  }

  async textOf(id) {
    // There is nothing to ask while the page loads.
    return await this.evaluate(`document.getElementById("${id}").textContent`).catch(() => "") || "";
  }

  async waitFor(pattern, id = "screen") {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
      if (pattern.test(await this.textOf(id))) return;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    throw new Error(`no ${pattern} in:\n${await this.textOf(id)}\n${await this.textOf("status")}`);
  }

  async type(text) {
    for (const character of text) {
      const key = character === "\n" ? "Enter" : character;
      for (const type of ["keyDown", "keyUp"]) await this.send("Input.dispatchKeyEvent", { type, key, code: key });
    }
  }
}

module.exports = { Browser };
