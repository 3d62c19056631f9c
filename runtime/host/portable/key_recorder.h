// --record-keys: writes the keys that a program is given as a script.
#pragma once

#include "runtime/host/console.h"
#include "runtime/host/portable/files.h"

#include <cstdint>
#include <string>

namespace typein::host {

class KeyRecorder {
public:
  explicit KeyRecorder(const Console& machine) : console(machine) {}

  // Both give what went wrong, or an empty string.
  std::string open(const std::string& path) { return file.open(path); }
  std::string close();

  bool isOpen() const { return file.isOpen(); }
  void idled() { ++idlePolls; }
  void insertedDisk(int disk);
  void gave(std::uint8_t code, bool polled);

private:
  void write(const std::string& text);
  void writeIdlePolls();
  void endLineWithoutReturn();
  std::string spell(std::uint8_t code) const;

  const Console& console;
  OutputFile file;
  std::uint32_t idlePolls = 0;
  bool lineIsOpen = false;
};

}  // namespace typein::host
