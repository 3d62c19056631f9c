// The keyboard's latch, fed by the host.
#pragma once

#include <cstdint>
#include <optional>

namespace typein::apple2 {

class Keyboard {
public:
  std::uint8_t latch() const { return key; }  // The ROM's own look for CTRL-C and CTRL-S, which asks for no key.
  void clearStrobe() { key &= 0x7F; }
  std::uint8_t poll();
  std::uint8_t wait();  // Leaves the key pending.
  void press(std::uint8_t code);

  // These take CTRL-S and CTRL-C into the latch. Any other key is kept for whoever reads next.
  void lookForPause();
  void lookForBreak();

  bool isWaiting() const { return waiting; }

private:
  bool isPending() const { return key >= 0x80; }

  std::uint8_t key = 0;  // Outlives the strobe: a later read gives it again, without bit 7.
  std::uint64_t pressedAt = 0;
  std::optional<std::uint8_t> typedAhead;
  bool waiting = false;
};

inline Keyboard keyboard;

}  // namespace typein::apple2
