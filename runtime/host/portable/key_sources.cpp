// The three hosts with a display. They differ in where the machine's keys come from.

#include "runtime/host/portable/display_host.h"
#include "runtime/host/portable/key_recorder.h"

#include <utility>

namespace typein::host {
namespace {

// A person plays.
class LiveHost final : public DisplayHost {
public:
  using DisplayHost::DisplayHost;

  bool isLive() const override { return true; }
  std::uint32_t entropy() const override { return options.seed.value_or(startedAt); }
  KeyAnswer pollKey() override { return takeKey(); }
  Controls controls() const override { return player.controls(); }
  bool takeBreak() override { return player.takeBreak(); }

  KeyAnswer waitKey() override {
    if (!player.hasKey()) waitForFrame();
    return takeKey();
  }

private:
  std::uint32_t startedAt = now();
};

// --keys: the script plays, slowly enough to be watched.
class PlaybackHost final : public DisplayHost {
public:
  using DisplayHost::DisplayHost;

  bool isLive() const override { return false; }
  KeyAnswer pollKey() override { return script->pollIsDue() ? waitKey() : KeyAnswer{}; }

  KeyAnswer waitKey() override {
    const double pause = script->nextStartsLine() && !script->nextWasTimed() ? kLinePause : kKeyPause;
    if (isPaced()) pauseUntil(now() + static_cast<Microseconds>(pause / speed));
    hasQuit |= player.takeBreak();
    return hasQuit ? KeyAnswer{KeyAnswer::Kind::Quit} : script->give(console);
  }

  std::optional<std::uint64_t> keepTime(std::uint64_t cycles) override {
    hasQuit |= player.takeBreak();
    return DisplayHost::keepTime(cycles);
  }

private:
  static constexpr Microseconds kKeyPause = 50 * kMillisecond;
  static constexpr Microseconds kLinePause = 300 * kMillisecond;
};

// --record-keys: a person plays, but by the replay rules, so that the script gives the very same run. Polls that a
// script would not have left empty are written as {idle N}, unless the program was only going round a waiting loop.
class RecordingHost final : public DisplayHost {
public:
  using DisplayHost::DisplayHost;

  bool isLive() const override { return false; }

  KeyAnswer pollKey() override {
    if (!polls.keyIsDue()) return {};
    if (lastPollWasExtra && isWhereItWas())
      lastPollWasExtra = false;
    else if (!player.hasKey() && !hasQuit)
      return answerExtraPoll();
    return giveKey(true);
  }

  KeyAnswer waitKey() override { return giveKey(false); }

private:
  // A loop that has not settled after this many polls is a game in motion, and is not worth comparing any more.
  static constexpr int kMostComparisons = 8;

  std::string begin() override {
    const std::string problem = recorder.open(options.recordKeysFile);
    return problem.empty() ? DisplayHost::begin() : problem;
  }

  std::string end(const Outcome& outcome) override {
    countExtraPoll();
    std::string problem = recorder.close();
    DisplayHost::end(outcome);
    return problem;
  }

  void swappedDisk() override { recorder.insertedDisk(console.currentDisk()); }

  bool isWhereItWas() { return extraPolls <= kMostComparisons && console.dumpMemory() == memoryAtLastPoll; }

  void countExtraPoll() {
    if (std::exchange(lastPollWasExtra, false)) recorder.idled();
  }

  KeyAnswer answerExtraPoll() {
    countExtraPoll();
    lastPollWasExtra = true;
    if (++extraPolls <= kMostComparisons) memoryAtLastPoll = console.dumpMemory();
    return {};
  }

  KeyAnswer giveKey(bool polled) {
    countExtraPoll();
    while (!hasQuit && !player.hasKey())
      waitForFrame();
    const KeyAnswer answer = takeKey();
    if (answer.kind == KeyAnswer::Kind::Key) recorder.gave(answer.code, polled);
    polls.keyGiven();
    extraPolls = 0;
    return answer;
  }

  KeyRecorder recorder{console};
  PollRule polls;
  bool lastPollWasExtra = false;
  std::int64_t extraPolls = 0;
  std::vector<std::uint8_t> memoryAtLastPoll;
};

}  // namespace

std::unique_ptr<CommonHost> makeDisplayHost(Console& console, const Options& options, Devices devices) {
  if (!options.keysFile.empty()) return std::make_unique<PlaybackHost>(console, options, std::move(devices));
  if (!options.recordKeysFile.empty()) return std::make_unique<RecordingHost>(console, options, std::move(devices));
  return std::make_unique<LiveHost>(console, options, std::move(devices));
}

}  // namespace typein::host
