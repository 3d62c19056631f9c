/* exported PlayerInput */
"use strict";

// As in runtime/web/imports.h, and SpecialKey in runtime/host/console.h.
const INPUT_KIND = { press: 0, release: 1, tap: 2, paste: 3 };
const MODIFIER = { shift: 1, control: 2, alt: 4 };
const SPECIAL_KEYS = ["", "Enter", "Backspace", "Delete", "Insert", "Escape", "Tab", "ArrowUp", "ArrowDown",
  "ArrowLeft", "ArrowRight", "Home", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8"];

// With Ctrl, these stay the browser's: paste, reload, the address bar and zoom.
const BROWSER_SHORTCUTS = ["v", "r", "l", "+", "=", "-", "0"];

// The text field is never left empty, or a phone would have nothing to delete and send no backspace.
const FIELD_PADDING = " ".repeat(64);

function modifiersOf(event) {
  const typesCharacter = event.getModifierState("AltGraph");
  return (event.shiftKey ? MODIFIER.shift : 0) |
    (event.ctrlKey && !typesCharacter ? MODIFIER.control : 0) |
    (event.altKey && !typesCharacter ? MODIFIER.alt : 0);
}

function isCharacter(key) {
  return [...key].length === 1;
}

function isForBrowser(event) {
  if (event.metaKey || event.isComposing) return true;
  if (modifiersOf(event) & MODIFIER.control) return BROWSER_SHORTCUTS.includes(event.key.toLowerCase());
  // Shift-Tab is the way out to the page's buttons, and Shift-Insert pastes.
  return event.shiftKey && (event.key === "Tab" || event.key === "Insert");
}

/** Gathers keys, pasted text and the page's buttons into one queue, for the program to take. */
class PlayerInput {
  constructor(field) {
    this.field = field;
    this.queue = [];
    this.keyIds = new Map();
    this.wake = () => {};
    this.ticker = new MessageChannel();
    this.ticker.port1.onmessage = () => this.wake();

    document.addEventListener("keydown", (event) => this.keyDown(event));
    document.addEventListener("keyup", (event) => this.release(event.code, modifiersOf(event)));
    document.addEventListener("paste", (event) => this.paste(event));
    window.addEventListener("blur", () => this.keyIds.forEach((id, name) => this.release(name, 0)));
    field.addEventListener("input", (event) => this.fieldChanged(event));
    field.addEventListener("focus", () => this.resetField());
    this.resetField();
  }

  /** The next input as the fields of a page::Input, or undefined. */
  take() {
    return this.queue.shift();
  }

  /** Settles when there is input, or the time is up. */
  wait(milliseconds) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.ceil(milliseconds));
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
      // Browsers stretch a short timer to 4 ms, but not a message.
      if (milliseconds === 0 || this.queue.length > 0) this.ticker.port2.postMessage(null);
    });
  }

  /** A button that is the key in its data-hold, for as long as it is touched. */
  addHeldButton(button) {
    const key = button.dataset.hold;
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      this.send(INPUT_KIND.press, key, 0, this.idOf(`button ${key}`));
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      button.addEventListener(type, () => this.release(`button ${key}`, 0));
    }
  }

  /** A button that is Ctrl with the key in its data-control. */
  addControlButton(button) {
    button.addEventListener("click", () => this.send(INPUT_KIND.tap, button.dataset.control, MODIFIER.control));
  }

  send(kind, key, modifiers = 0, keyId = 0) {
    const character = isCharacter(key) ? key.codePointAt(0) : 0;
    this.queue.push([kind, keyId, character, Math.max(SPECIAL_KEYS.indexOf(key), 0), modifiers]);
    this.wake();
  }

  idOf(name) {
    if (!this.keyIds.has(name)) this.keyIds.set(name, this.keyIds.size);
    return this.keyIds.get(name);
  }

  release(name, modifiers) {
    this.send(INPUT_KIND.release, "", modifiers, this.idOf(name));
  }

  keyDown(event) {
    const worksButton = event.target.closest("button, summary") && ["Enter", " ", "Tab"].includes(event.key);
    const isKnown = isCharacter(event.key) || SPECIAL_KEYS.includes(event.key) || event.key === "Shift";
    if (worksButton || !isKnown || isForBrowser(event)) return;
    event.preventDefault();
    this.send(INPUT_KIND.press, event.key, modifiersOf(event), this.idOf(event.code));
  }

  paste(event) {
    event.preventDefault();
    for (const character of event.clipboardData.getData("text").replace(/\r\n/g, "\n")) {
      this.send(INPUT_KIND.paste, character);
    }
  }

  /** A phone's keyboard names no keys, and may rewrite the word that is being typed. So the text is compared. */
  fieldChanged(event) {
    const before = [...this.fieldText];
    const after = [...this.field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    before.slice(same).forEach(() => this.send(INPUT_KIND.tap, "Backspace"));
    for (const character of after.slice(same)) this.send(INPUT_KIND.tap, character === "\n" ? "Enter" : character);
    this.fieldText = this.field.value;
    if (!event.isComposing) this.resetField();
  }

  resetField() {
    this.fieldText = FIELD_PADDING;
    this.field.value = FIELD_PADDING;
    this.field.setSelectionRange(FIELD_PADDING.length, FIELD_PADDING.length);
  }
}
