// Key scripts: reading them, and giving their keys by the replay rules. The format is in docs/replays.md.
#pragma once

#include "runtime/host/host.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace typein::host {

// When a poll is given a key. It answers "no key" once first, so that a loop that empties the keyboard eats nothing.
class PollRule {
public:
  bool keyIsDue(std::uint32_t extraEmptyPolls = 0) {
    if (emptyPolls > extraEmptyPolls) return true;
    ++emptyPolls;
    return false;
  }
  void keyGiven() { emptyPolls = 0; }

private:
  std::uint64_t emptyPolls = 0;
};

struct ScriptKey {
  std::uint8_t code = 0;
  bool startsLine = false;
  std::optional<int> disk;      // Put in just before the key. From 0.
  std::uint32_t idlePolls = 0;  // Empty polls before the key, beyond the usual one.
};

class KeyScript {
public:
  // Gives "ROW:COLUMN: error: MESSAGE" for the first mistake, or an empty string.
  std::string parse(std::string_view text, const Console& console);

  bool pollIsDue() { return polls.keyIsDue(next < keys.size() ? keys[next].idlePolls : finalIdlePolls); }
  bool nextStartsLine() const { return next < keys.size() && keys[next].startsLine; }
  bool nextWasTimed() const { return next < keys.size() && keys[next].idlePolls > 0; }
  KeyAnswer give(Console& console);

private:
  std::vector<ScriptKey> keys;
  std::uint32_t finalIdlePolls = 0;
  std::size_t next = 0;
  PollRule polls;
};

}  // namespace typein::host
