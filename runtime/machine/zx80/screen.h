// What the television shows: the display file, or the frames that machine code generates from any memory.
#pragma once

#include "runtime/machine/zx80/layout.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace typein::zx80 {

constexpr std::uint32_t kCyclesPerSecond = 3'250'000;
constexpr std::uint32_t kCyclesPerScanLine = 207;
constexpr int kScanLinesPerFrame = 310;
constexpr int kScanLinesPerRow = 8;
constexpr int kMarginScanLines = 56;  // Above the picture.
constexpr std::uint32_t kCyclesPerFrame = kScanLinesPerFrame * kCyclesPerScanLine;

// Screen codes, row by row. There are more than 24 rows only if machine code fills more of the television.
using Cells = std::vector<std::uint8_t>;

class Screen {
public:
  // How much of the display file counts.
  enum class Extent : std::uint8_t {
    Printed,    // Up to DF_EA.
    WithEntry,  // INPUT is waiting. The player sees its line, which a trace leaves out.
    Whole,      // Machine code is running: up to DF_END.
  };

  Extent extent = Extent::Printed;
  std::string report;  // Shown on the last row.

  Cells cells() const;
  std::vector<std::string> traceRows() const;

  // Sends rows of text from `address` on to the television. The first is repeated for `firstScanLines`, and the others
  // for 8. Gives the address after them.
  Address generateRows(Address address, int rows, int firstScanLines);
  void beginFrame();
  void showDisplayFile();  // As the ROM does while it waits: 24 rows, wherever DF_END points.
  void forgetFrames();

private:
  static constexpr int kFrameRows = kScanLinesPerFrame / kScanLinesPerRow;
  using Frame = std::array<std::uint8_t, kColumns * kFrameRows>;  // The margins too.

  Cells usedPartOfFrame() const;

  Frame lastFrame{};
  Frame frame{};
  int scanLine = 0;
  // The rows that have had text in any frame, so that the picture stands still when they are empty.
  int firstUsedRow = kFrameRows;
  int endOfUsedRows = 0;
  bool showsFrame = false;
};

extern Screen screen;

}  // namespace typein::zx80
