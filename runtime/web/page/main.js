/* global MachineScreen, PlayerInput, Program, Saves, Sound, bytesOf */
"use strict";

const element = (id) => document.getElementById(id);

function showText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function connectButtons(input, sound) {
  for (const button of document.querySelectorAll("[data-hold]")) input.addHeldButton(button);
  for (const button of document.querySelectorAll("[data-control]")) input.addControlButton(button);
  // A button that kept the focus after a click would take the player's next Return or Space.
  for (const control of document.querySelectorAll("button, summary")) {
    control.addEventListener("mousedown", (event) => event.preventDefault());
  }
  element("keyboard").addEventListener("click", () => element("typing").focus());
  element("restart").addEventListener("click", () => location.reload());
  element("sound").addEventListener("click", () => {
    sound.isOn = !sound.isOn;
    element("sound").setAttribute("aria-pressed", sound.isOn);
  });
}

/** The functions that runtime/web/imports.h declares. */
function pageImports(program, input, sound) {
  const NOTHING_SAVED = -1;
  const screen = new MachineScreen(element("screen"));
  const saves = new Saves(element("saves"));
  return {
    draw: (pixels, width, height) => screen.draw(program.view(Uint32Array, pixels, width * height), width, height),
    describe: (text, status) => {
      screen.describe(program.text(text));
      showText("status", program.text(status));
    },
    offerDisk: (name) => {
      element("disk").hidden = false;
      showText("disk", `Swap disk: ${program.text(name)}`);
    },
    explainKey: (...texts) => {
      const row = element("keys").querySelector("table").insertRow();
      for (const text of texts) row.insertCell().textContent = program.text(text);
    },
    showKeys: () => element("keys").toggleAttribute("open"),
    play: (samples, count, rate) => sound.play(program.view(Int16Array, samples, count), rate),
    wait: (milliseconds, room, size) => program.suspend(() => input.wait(milliseconds), room, size),
    takeInput: (address) => {
      const fields = input.take();
      if (fields) program.view(Int32Array, address, fields.length).set(fields);
      return fields !== undefined;
    },
    load: (name, address, room) => {
      const bytes = saves.load(program.text(name));
      if (bytes && bytes.length <= room) program.view(Uint8Array, address, room).set(bytes);
      return bytes ? bytes.length : NOTHING_SAVED;
    },
    save: (name, address, size) => saves.save(program.text(name), program.view(Uint8Array, address, size)),
  };
}

async function main() {
  const program = new Program((message) => element("messages").append(message));
  const input = new PlayerInput(element("typing"));
  const sound = new Sound();
  connectButtons(input, sound);
  try {
    await program.run(bytesOf(atob(element("program").textContent)), pageImports(program, input, sound));
    showText("status", "The program has ended.");
  } catch (error) {
    showText("status", `The program cannot go on: ${error.message}`);
  }
}

main();
