// The VIC-II at work: its counters, what it fetches, the cycles that it takes from the processor, and collisions.
#pragma once

#include "runtime/video/vic/collisions.h"
#include "runtime/video/vic/line.h"

#include <span>

namespace typein::video::vic {

class Beam {
public:
  // It starts at the top of a frame, at time 0.
  Beam(const Registers& initial, const Memory& seen);

  // Goes on until the processor has had `cycles` of its own, or until the time `limit`. Gives how many it had.
  std::uint64_t work(std::uint64_t cycles, std::uint64_t limit = UINT64_MAX);
  void pass(std::uint64_t cycles) { work(UINT64_MAX, now + cycles); }
  void write(int index, std::uint8_t value);
  void finishFetches() { fetchUntil(cycle); }  // Those of this line so far, before memory changes.

  std::uint64_t time() const { return now; }
  bool hasSprites() const { return (registers.bytes[kSpritesEnabled] | spritesFetched | line.spritesShown) != 0; }
  // The processor will have had at least so many cycles by then, unless a register is written.
  std::uint64_t leastWorkUntil(std::uint64_t then) const;

  // The last whole frame, unless it began before `keepsFramesFrom`.
  const Frame* lastFrame() const { return lastFrameWasKept ? &finished : nullptr; }

  std::uint64_t keepsFramesFrom = 0;
  Collisions collisions;  // They gather until they are cleared.

private:
  void enterNextCycle();
  int endOfStretch() const;
  std::uint64_t workInStretch(std::uint64_t cycles, int length);
  std::uint64_t skipFrames(std::uint64_t cycles, std::uint64_t limit);
  std::uint64_t skipLines(std::uint64_t cycles);
  bool isBad(int number) const;

  void beginFrame();
  void beginLine();
  void finishLine();
  void compareRaster();
  void claimCycles();
  void beginCells();
  void fetchUntil(int last);
  void fetchCodes(int first, int last, int counted);
  void fetchBits(std::span<Cell> cells);
  void countRowLine();
  void finishCells();
  void startSprites();
  void fetchSprites();
  std::uint8_t spritesAtLine() const;

  Registers registers;
  Memory memory;
  std::uint64_t now = 0;
  int raster = 0;
  int cycle = 1;
  std::uint64_t claimed = 0;  // A bit for each cycle of this line in which the processor must wait.

  bool displayWasOn = false;  // On line 48, which decides for the frame.
  bool isBadLine = false;     // The chip fetches a row of the screen.
  int badSince = 0;
  bool showsCells = false;  // Or it is idle.
  bool isInBorder = true;
  int rowStart = 0;   // VCBASE
  int cellCount = 0;  // VC
  int rowLine = 0;    // RC
  int rowIndex = 0;   // VMLI
  int fetchedUntil = 0;
  std::array<Cell, kColumns> row{};

  std::uint8_t spritesFetched = 0;
  std::uint8_t spritesShown = 0;
  std::uint8_t spritesRepeating = 0;  // A tall sprite shows each row twice.
  std::array<std::uint8_t, kSprites> spriteRows{};

  Line line;
  Frame coming;
  Frame finished;
  bool keepsFrame = false;
  bool lastFrameWasKept = false;

  int steadyFrames = 0;  // Begun since anything changed.
  int claimedInFrame = 0;
  int claimedInLastFrame = 0;
};

// The frame that memory gives now, with registers that stand still, or that change as they did in an earlier frame.
Frame scanFrame(const Registers& registers, const Memory& memory);
Frame scanAgain(const Frame& earlier, const Memory& memory);

}  // namespace typein::video::vic
