// A machine with an ASCII keyboard, two disks and a small screen.
#pragma once

#include "runtime/host/console.h"

namespace typein::host {

constexpr std::uint8_t kControlCCode = 3;
constexpr std::uint8_t kLeftCode = 8;
constexpr Colour kInk = 0xFFFFFF;
constexpr Colour kPaper = 0x0000AA;

inline TextScreen screenOf(const std::vector<std::string>& rows, int columns = 20) {
  TextScreen screen{.columns = columns, .rows = static_cast<int>(rows.size())};
  for (std::string row : rows) {
    row.resize(columns, ' ');
    for (const char letter : row)
      screen.cells.push_back({static_cast<char32_t>(letter), kInk, kPaper});
  }
  return screen;
}

struct FakeConsole : Console {
  const MachineInfo& info() const override { return machine; }
  std::vector<std::string> traceRows() const override { return rows; }
  void drawText(TextScreen& screen) const override { screen = screenOf(rows); }
  bool showsGraphics() const override { return hasSprite; }
  void drawPicture(Picture& picture) const override { picture = {1, 1, {kInk}}; }
  std::vector<std::string> diskNames() const override { return {"one.dsk", "two.dsk"}; }
  int currentDisk() const override { return disk; }
  void insertDisk(int index) override { disk = index; }
  std::vector<std::uint8_t> dumpMemory() override { return {memory}; }

  std::optional<std::uint8_t> keyCode(const Keystroke& key) const override {
    if (key.special == SpecialKey::Return) return machine.returnKey;
    if (key.special == SpecialKey::Left) return kLeftCode;
    return key.control ? key.character & 0x1F : scriptCode(key.character);
  }

  std::optional<std::uint8_t> scriptCode(char32_t character) const override {
    if (character < U' ' || character > U'~') return std::nullopt;
    return character >= U'a' && character <= U'z' ? character - U'a' + U'A' : character;
  }

  MachineInfo machine{"Fake", 1'000'000, 20'000, '\r'};
  std::vector<std::string> rows = {"", ""};
  bool hasSprite = false;
  int disk = 0;
  std::uint8_t memory = 0;
};

}  // namespace typein::host
