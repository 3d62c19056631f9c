// What all hosts do alike: saves, the files that a run leaves behind, and the exit status.
#pragma once

#include "runtime/host/host.h"
#include "runtime/host/launch.h"
#include "runtime/host/portable/files.h"
#include "runtime/host/portable/options.h"
#include "runtime/host/portable/playback.h"
#include "runtime/host/portable/quit_requests.h"
#include "runtime/host/portable/save_store.h"
#include "runtime/host/portable/wav.h"

#include <memory>

namespace typein::host {

constexpr int kStatusWrongUsage = 2;  // Also for a file that cannot be read or written.

// The cycles between calls of keepTime when there is nothing to draw, play or wait for. It is a minute of the machine's
// time, which passes soon enough for a signal to be answered.
constexpr std::uint64_t kLongStride = 1 << 26;

class CommonHost : public Host, protected Stage {
public:
  CommonHost(Console& machine, Options given) : console(machine), options(std::move(given)) {}

  // Reads the key script and opens the files to write. Gives false after telling the user what is wrong.
  bool open();
  // Without a store, the machine's writes last as long as the run.
  void keepSavesIn(std::unique_ptr<SaveStore> store) { saves = std::move(store); }
  // For a host that has no display to hear of them.
  void heed(std::unique_ptr<QuitRequests> requests) { quitRequests = std::move(requests); }

  std::optional<std::uint32_t> seed() const { return options.seed ? options.seed : playback->script.seed; }

  // These are for a run that a script plays.
  bool isLive() const override { return playback->script.isTimed; }
  std::uint32_t entropy() const override { return seed().value_or(playback->script.age); }
  Controls controls() const override { return playback->controls(); }
  bool takeBreak() override { return playback->takeBreak(); }
  void lookedForInput() override { playback->lookedForInput(); }

  bool isReplay() const override { return options.isRepeatable() && !isLive(); }
  bool isTimed() const override { return isLive() && (options.isRepeatable() || options.timed); }
  bool wantsSound() const override { return audio.wantsSamples(); }
  std::optional<std::vector<std::uint8_t>> loadSaved(std::string_view name) override;
  bool save(std::string_view name, std::span<const std::uint8_t> bytes) override;
  std::string placeOfSave(std::string_view name) override { return saves ? saves->placeOf(name) : ""; }
  void append(std::string_view name, std::string_view text) override;
  int finish(const Outcome& outcome, std::uint64_t cycles) final;

protected:
  // Both give what went wrong, or an empty string.
  virtual std::string begin() = 0;
  virtual std::string end(const Outcome& outcome) = 0;

  void warn(const std::string& message) override;
  virtual void play(std::span<const std::int16_t> /*samples*/) {}

  // Gives the sound since the last call to --record-audio and to `play`.
  void renderSound(std::uint64_t cycles);
  // The end of keepTime: gives `next`, unless the script is timed and sets the stride.
  std::optional<std::uint64_t> followScript(std::uint64_t cycles, std::uint64_t next);
  bool hasScript() const { return !options.keysFile.empty(); }
  bool isAskedToQuit() const { return quitRequests && quitRequests->haveCome(); }

  Console& console;
  const Options options;
  std::unique_ptr<Playback> playback;  // Of an empty script, if none was given.

private:
  bool readScript();
  std::string insertFirstDisk();
  std::string writeScreenshot();

  std::unique_ptr<QuitRequests> quitRequests;
  std::unique_ptr<SaveStore> saves;
  bool saveFailed = false;
  bool appendFailed = false;
  OutputFile memory;
  OutputFile screenshot;
  WavFile audio;
  std::vector<std::int16_t> sound;
};

// The end of `launch`, on any platform: opens the host, and passes on the options that are not its own.
Launch launchWith(std::unique_ptr<CommonHost> host, const Options& options);

}  // namespace typein::host
