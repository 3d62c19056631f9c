#include "runtime/host/portable/key_recorder.h"

namespace typein::host {

std::string KeyRecorder::close() {
  writeIdlePolls();
  endLineWithoutReturn();
  return file.close();
}

void KeyRecorder::insertedDisk(int disk) {
  write("{disk " + std::to_string(disk + 1) + "}");
}

void KeyRecorder::gave(std::uint8_t code, bool polled) {
  if (!isOpen()) return;
  writeIdlePolls();
  if (code == console.info().returnKey) {
    write("\n");
  } else {
    write(spell(code));
    // A trace has a screen for each line, and a polled key is usually a whole move.
    if (polled) endLineWithoutReturn();
  }
  file.flush();
}

void KeyRecorder::write(const std::string& text) {
  file.write(text);
  lineIsOpen = !text.ends_with('\n');
}

void KeyRecorder::writeIdlePolls() {
  if (idlePolls > 0) write("{idle " + std::to_string(idlePolls) + "}");
  idlePolls = 0;
}

void KeyRecorder::endLineWithoutReturn() {
  if (lineIsOpen) write("\\\n");
}

std::string KeyRecorder::spell(std::uint8_t code) const {
  for (char character = ' '; character < '{'; ++character)
    if (character != '\\' && console.scriptCode(character) == code) return {character};
  constexpr std::string_view kDigits = "0123456789abcdef";
  return {'{', '$', kDigits[code >> 4], kDigits[code & 0xF], '}'};
}

}  // namespace typein::host
