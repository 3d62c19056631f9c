#include "runtime/machine/zx80/devices.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/keyboard.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/screen.h"

#include <utility>

namespace typein::zx80 {
namespace {

using basic::run;
using cpu::Z80;

void countFrames(std::uint64_t frames) {
  memory.setWord(kFrames, memory.word(kFrames) + frames);
}

class LiveDevices final : public Devices {
public:
  // Games read the arrows as the plain keys that bear them, and most fire with 0.
  std::uint16_t scanKeys() override {
    // The machine has no buffer, so what is typed during a game must not reach the next INPUT.
    while (run.pollKey()) {
    }
    run.host().lookedForInput();
    const host::Controls controls = run.host().controls();
    const std::pair<bool, int> digits[] = {
        {controls.left, 5}, {controls.down, 6}, {controls.up, 7}, {controls.right, 8}, {controls.fire, 0}};
    const bool isArrow = controls.key >= kUpKey && controls.key <= kRightKey;
    if (controls.key && !isArrow) return scanCode(*controls.key);
    for (const auto& [held, digit] : digits)
      if (held) return scanCode(kDigitZero + digit);
    if (controls.key) return scanCode(*controls.key) | kShiftBit;
    return controls.shift ? kNoKey & ~kShiftBit : kNoKey;
  }

  std::optional<std::uint8_t> waitForKey() override {
    const std::uint64_t firstFrame = run.cycles / kCyclesPerFrame;
    const std::optional<std::uint8_t> key = run.waitKey();
    if (key) countFrames(run.cycles / kCyclesPerFrame - firstFrame + 1);
    return key;
  }

  bool hasTelevision() const override { return true; }
  void showDisplayFile() override { screen.showDisplayFile(); }

  void generateRows(Z80& cpu) override {
    constexpr std::uint8_t kRefreshAtRowStart = 0xDD;
    const auto count = [](std::uint8_t value) { return value == 0 ? 256 : value; };
    cpu.set(Z80::HL, screen.generateRows(cpu.get(Z80::HL), count(cpu.reg[Z80::B]), count(cpu.reg[Z80::C])));
    cpu.reg[Z80::A] = kRefreshAtRowStart;
    cpu.iff1 = cpu.iff2 = false;
  }
};

// A replay has no television, and takes no time over it. Each key is one frame.
class ReplayRules final : public Devices {
public:
  // A script's keys are down for 16 reads and up for 16, which gets them past any test for bounce.
  std::uint16_t scanKeys() override {
    constexpr unsigned kReadsPerPhase = 16;
    const unsigned phase = portReads++ % (2 * kReadsPerPhase);
    if (phase == kReadsPerPhase) keyDown = takeKey();
    return phase >= kReadsPerPhase && keyDown ? scanCode(*keyDown) : kNoKey;
  }

  std::optional<std::uint8_t> waitForKey() override {
    portReads = 0;
    return takeKey();
  }

private:
  static std::optional<std::uint8_t> takeKey() {
    const std::optional<std::uint8_t> key = run.waitKey();
    if (key) countFrames(1);
    return key;
  }

  unsigned portReads = 0;  // Since a key was last waited for.
  std::optional<std::uint8_t> keyDown;
};

}  // namespace

Devices& devices() {
  static LiveDevices live;
  static ReplayRules rules;
  if (run.host().isLive()) return live;
  return rules;
}

}  // namespace typein::zx80
