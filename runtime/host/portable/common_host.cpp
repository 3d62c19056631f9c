#include "runtime/host/portable/common_host.h"

#include "runtime/host/portable/png.h"
#include "runtime/host/portable/text.h"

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
  std::string problem = memory.open(options.memoryFile);
  if (problem.empty()) problem = screenshot.open(options.screenshotFile);
  if (problem.empty()) problem = audio.open(options.audioFile);
  if (problem.empty()) problem = begin();
  if (!problem.empty()) complain(options.program, problem);
  return problem.empty();
}

bool CommonHost::readScript() {
  if (options.keysFile.empty()) return true;
  const auto text = readFile(options.keysFile);
  if (!text) {
    complain(options.program, describeFailure("read", options.keysFile));
    return false;
  }
  const std::string problem = script.emplace().parse(*text, console);
  if (!problem.empty()) std::fprintf(stderr, "%s:%s\n", options.keysFile.c_str(), problem.c_str());
  return problem.empty();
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
  const SaveStore::Saved saved = saves->save(name, bytes);
  if (!saved.message.empty()) warn(saved.message);
  saveFailed |= !saved.kept;
  return saved.kept;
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
    complain(options.program, script ? "the key script ran out" : "input ran out");

  bool failed = saveFailed;
  for (const std::string& problem : problems) {
    if (problem.empty()) continue;
    complain(options.program, problem);
    failed = true;
  }
  return failed ? kStatusWrongUsage : exitStatus(outcome.ending);
}

}  // namespace typein::host
