#include "runtime/host/portable/common_host.h"

#include "runtime/host/portable/png.h"
#include "runtime/host/portable/text.h"

#include <cstdio>
#include <utility>

namespace typein::host {
namespace {

int exitStatus(Ending ending) {
  switch (ending) {
  case Ending::Error:
    return 1;
  case Ending::InputEnded:
    return 3;
  case Ending::NotEmulated:
    return 4;
  default:
    return 0;
  }
}

}  // namespace

bool CommonHost::open() {
  if (!readScript()) return false;
  std::string problem = insertFirstDisk();
  if (problem.empty()) problem = memory.open(options.memoryFile);
  if (problem.empty()) problem = screenshot.open(options.screenshotFile);
  if (problem.empty()) problem = audio.open(options.audioFile);
  if (problem.empty()) problem = begin();
  if (!problem.empty()) complain(options.program, problem);
  return problem.empty();
}

std::string CommonHost::insertFirstDisk() {
  const std::size_t disks = console.diskNames().size();
  if (options.firstDisk > disks) return describeMissingDisk(options.firstDisk, disks);
  if (options.firstDisk > 0) console.insertDisk(static_cast<int>(options.firstDisk) - 1);
  return {};
}

bool CommonHost::readScript() {
  const std::optional<std::string> text = hasScript() ? readFile(options.keysFile) : "";
  if (!text) {
    complain(options.program, describeFailure("read", options.keysFile));
    return false;
  }
  KeyScript script{.isTimed = options.timed};
  const std::string problem = script.parse(*text, console);
  if (!problem.empty()) std::fprintf(stderr, "%s:%s\n", options.keysFile.c_str(), problem.c_str());
  playback = makePlayback(std::move(script), console, *this);
  return problem.empty();
}

std::optional<std::uint64_t> CommonHost::followScript(std::uint64_t cycles, std::uint64_t next) {
  const std::optional<std::uint64_t> wanted = playback->keepTime(cycles);
  if (!wanted) return std::nullopt;
  return isLive() ? wanted : next;
}

std::optional<std::vector<std::uint8_t>> CommonHost::loadSaved(std::string_view name) {
  if (!saves) return std::nullopt;
  SaveStore::Loaded loaded = saves->load(name);
  if (!loaded.problem.empty()) warn(loaded.problem);
  return std::move(loaded.bytes);
}

bool CommonHost::save(std::string_view name, std::span<const std::uint8_t> bytes) {
  if (!saves) {
    if (!options.recordKeysFile.empty()) warn("a recorded run keeps what it saves only with --save-dir");
    return true;
  }
  const SaveStore::Saved saved =
      bytes.size() <= kLargestSave
          ? saves->save(name, bytes)
          : SaveStore::Saved{false, std::string(name) + " has grown past 32 MB, so its last save is left as it was"};
  if (!saved.message.empty()) warn(saved.message);
  saveFailed |= !saved.kept;
  return saved.kept;
}

// Text comes a line at a time, so a failure is told only once.
void CommonHost::append(std::string_view name, std::string_view text) {
  if (!saves) return;
  const SaveStore::Saved saved = saves->append(name, text);
  if (!saved.kept && !appendFailed) warn(saved.message);
  appendFailed |= !saved.kept;
}

void CommonHost::warn(const std::string& message) {
  complain(options.program, message);
}

void CommonHost::renderSound(std::uint64_t cycles) {
  if (!wantsSound()) return;
  sound.clear();
  console.renderSound(cycles, sound);
  audio.append(sound);
  play(sound);
}

std::string CommonHost::writeScreenshot() {
  if (!screenshot.isOpen()) return {};
  Picture picture;
  console.drawPicture(picture);
  if (picture.pixels.empty()) return "there is no picture for " + options.screenshotFile;
  screenshot.write(encodePng(picture));
  return screenshot.close();
}

int CommonHost::finish(const Outcome& outcome, std::uint64_t cycles) {
  renderSound(cycles);
  if (memory.isOpen()) memory.write(console.dumpMemory());
  const std::string problems[] = {memory.close(), writeScreenshot(), audio.close(), end(outcome)};

  if (!outcome.message.empty())
    std::fprintf(stderr, "%s%s", outcome.message.c_str(), outcome.message.ends_with('\n') ? "" : "\n");
  else if (outcome.ending == Ending::InputEnded && options.traceFile.empty())
    complain(options.program, hasScript() ? "the key script ran out" : "input ran out");

  bool failed = saveFailed || appendFailed;
  for (const std::string& problem : problems) {
    if (problem.empty()) continue;
    complain(options.program, problem);
    failed = true;
  }
  return failed ? kStatusWrongUsage : exitStatus(outcome.ending);
}

Launch launchWith(std::unique_ptr<CommonHost> host, const Options& options) {
  if (!host->open()) return {.status = kStatusWrongUsage};
  const std::optional<std::uint32_t> seed = host->seed();
  return {std::move(host), 0, seed, options.coverageFile, options.profile, options.firstDisk, options.running};
}

}  // namespace typein::host
