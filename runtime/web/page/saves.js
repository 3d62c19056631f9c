/* exported Saves, bytesOf */
"use strict";

// As page::Saved in runtime/web/imports.h.
const SAVED = { kept: 0, keptAside: 1, refused: 2 };
const STORAGE_PREFIX = "typein/";

/** Of a string that has one character for each byte. */
function bytesOf(string) {
  const bytes = new Uint8Array(string.length);
  for (let i = 0; i < string.length; i++) bytes[i] = string.charCodeAt(i);
  return bytes;
}

/** Null if there is none, or the browser's storage is turned off. */
function storedFile(name) {
  try {
    return localStorage.getItem(STORAGE_PREFIX + name);
  } catch {
    return null;
  }
}

function copyName(name, number) {
  return name.replace(/(\.[^.]*)?$/, (extension) => `-${number}${extension}`);
}

function makeButton(label, action) {
  const button = document.createElement("button");
  button.textContent = label;
  button.addEventListener("click", action);
  return button;
}

/** What the program writes, kept in localStorage, and the list of it in the page. */
class Saves {
  constructor(section) {
    this.section = section;
    this.slots = new Map(); // For each name: the file that it is kept in, and what this page last saw there.
  }

  load(name) {
    const slot = this.slotFor(name);
    slot.content = storedFile(slot.file);
    this.list();
    return slot.content === null ? null : bytesOf(slot.content);
  }

  /** If the file is not as this page last saw it, another tab has saved there. Both are kept: this one moves aside. */
  save(name, bytes) {
    const slot = this.slotFor(name);
    let file = slot.file;
    if (storedFile(file) !== slot.content) {
      for (let number = 2; storedFile(file) !== null; number++) file = copyName(name, number);
    }
    const content = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    try {
      localStorage.setItem(STORAGE_PREFIX + file, content);
    } catch {
      return SAVED.refused;
    }
    const hasMoved = file !== slot.file;
    Object.assign(slot, { file, content });
    this.list();
    return hasMoved ? SAVED.keptAside : SAVED.kept;
  }

  slotFor(name) {
    if (!this.slots.has(name)) this.slots.set(name, { file: name, content: null });
    return this.slots.get(name);
  }

  list() {
    const MOST_COPIES = 20;
    const files = [...this.slots.keys()]
      .flatMap((name) => [name, ...Array.from({ length: MOST_COPIES }, (_, i) => copyName(name, i + 2))])
      .filter((file) => storedFile(file) !== null);
    this.section.hidden = files.length === 0;
    this.section.querySelector("ul").replaceChildren(...files.map((file) => {
      const item = document.createElement("li");
      item.append(file, makeButton("Download", () => this.download(file)));
      item.append(makeButton("Delete", () => this.remove(file)));
      return item;
    }));
  }

  download(file) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytesOf(storedFile(file))]));
    link.download = file;
    link.click();
  }

  remove(file) {
    if (!confirm(`Delete ${file}, and start the program again?`)) return;
    localStorage.removeItem(STORAGE_PREFIX + file);
    location.reload();
  }
}
