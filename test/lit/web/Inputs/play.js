// node play.js FOLDER: plays the pages that ../browser.test has built there.
"use strict";

const assert = require("assert");
const path = require("path");
const { Browser } = require("./browser");

const folder = path.resolve(process.argv[2]);

function countPixels(tab, condition) {
  return tab.evaluate(`(() => {
    const canvas = document.getElementById("screen");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      const [red, green, blue] = data.subarray(i, i + 3);
      if (${condition}) count++;
    }
    return count;
  })()`);
}

async function playsAnExample(browser) {
  const isGreen = "green > 2 * red && green > 2 * blue";
  const tab = await browser.open(path.join(folder, "siege.html"));
  await tab.waitFor(/PRESS A KEY/);
  assert.strictEqual(await countPixels(tab, isGreen), 0);
  assert.match(await tab.textOf("status"), /original pace/);
  await tab.evaluate("document.querySelector('[data-control=f]').click()");
  await tab.type("x");
  await tab.waitFor(/ANGLE/);
  assert.ok(await countPixels(tab, isGreen) > 1000, "the hills are drawn");
  await tab.type("50\n60\n");
  await tab.waitFor(/LAST SHOT: ANGLE 50, CHARGE 60|FALLS/);
  await tab.send("Page.close");
}

// A phone's keyboard sends no keys. It composes a word in a text field, and may change its mind.
async function typeAsOnAPhone(tab) {
  await tab.evaluate("document.getElementById('keyboard').click()");
  for (const text of ["a", "ax", "ad"]) {
    await tab.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await tab.send("Input.insertText", { text: "ada" });
  await tab.send("Input.insertText", { text: "\n" });
}

async function keepsSaves(browser) {
  const page = path.join(folder, "diary.html");
  const [first, second] = [await browser.open(page), await browser.open(page)];
  await first.waitFor(/WHO\?/);
  await second.waitFor(/WHO\?/);
  await typeAsOnAPhone(first);
  await first.waitFor(/has ended/, "status");

  // The tab that saves later must not write over the other's.
  await second.type("bob\n");
  await second.waitFor(/another tab has saved/, "messages");
  await second.waitFor(/diary-disk\.d64.*diary-disk-2\.d64/, "saves");

  await first.send("Page.reload");
  await first.waitFor(/HELLO AGAIN, ADA /);
}

async function playsSound(browser) {
  const tab = await browser.open(path.join(folder, "tone.html"));
  await tab.waitFor(/PRESS/);
  await tab.evaluate(`window.loudest = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (time) {
      loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
      start.call(this, time);
    }`);
  await tab.type("x");
  await tab.waitFor(/has ended/, "status");
  assert.ok(await tab.evaluate("loudest") > 0.02, "the bell is heard");
}

async function main() {
  const browser = new Browser(path.join(folder, "profile"));
  try {
    for (const test of [playsAnExample, keepsSaves, playsSound]) await test(browser);
    assert.deepStrictEqual(browser.exceptions, []);
  } finally {
    await browser.close();
  }
}

main();
