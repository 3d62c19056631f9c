// node replay.js PAGE.html --keys FILE --trace FILE: runs the WebAssembly of a page under WASI. Paths are absolute.
"use strict";

const fs = require("fs");
const { WASI } = require("wasi");

const [page, ...options] = process.argv.slice(2);
const [, encoded] = /<script id="program"[^>]*>([^<]*)</.exec(fs.readFileSync(page, "utf8"));
const wasi = new WASI({ version: "preview1", args: [page, ...options], preopens: { "/": "/" }, returnOnExit: true });
const noPage = new Proxy({}, {
  get: () => () => {
    throw new Error("there is no page here: give --trace");
  },
});
// Node 20 can crash when optimised code calls straight into its WASI, so each call goes through JavaScript.
const system = new Proxy(wasi.wasiImport, { get: (calls, name) => (...values) => calls[name](...values) });

const program = new WebAssembly.Module(Buffer.from(encoded, "base64"));
process.exitCode = wasi.start(new WebAssembly.Instance(program, { page: noPage, wasi_snapshot_preview1: system }));
