#include "runtime/host/native/sdl/speaker.h"

#include "runtime/host/native/sdl/library.h"

#include <algorithm>

namespace typein::host {
namespace {

constexpr std::uint32_t kBytesPerSecond = kSampleRate * sizeof(std::int16_t);
constexpr int kDeviceBuffer = 512;
// Sound is made a frame at a time, so it starts this much late to have something in hand.
constexpr int kLeadSamples = kSampleRate / 16;
// The device's clock is not the pacer's. If it is slower, sound is dropped before it lags by more than this.
constexpr std::uint32_t kMostQueued = kBytesPerSecond / 2;

bool isSilence(std::span<const std::int16_t> samples) {
  return std::ranges::all_of(samples, [&](std::int16_t sample) { return sample == samples.front(); });
}

class SdlSpeaker final : public Speaker {
public:
  ~SdlSpeaker() override {
    if (device != 0) sdl->CloseAudioDevice(device);
  }

  bool works() const override { return !failed; }

  void play(std::span<const std::int16_t> samples) override {
    if (samples.empty() || (device == 0 && (isSilence(samples) || !open()))) return;
    const std::uint32_t queued = sdl->GetQueuedAudioSize(device);
    if (queued == 0) queue(std::vector<std::int16_t>(kLeadSamples, samples.front()));
    if (queued < kMostQueued) queue(samples);
  }

  void playOut() override {
    if (device == 0) return;
    const std::uint32_t queued = sdl->GetQueuedAudioSize(device) + 2 * sizeof(std::int16_t) * kDeviceBuffer;
    sdl->Delay(std::min(queued, kBytesPerSecond) * 1000 / kBytesPerSecond);
  }

private:
  bool open() {
    const Hush hush;
    std::string whyNot;
    sdl = loadSdl(whyNot);
    SDL_AudioSpec wanted{};
    wanted.freq = kSampleRate;
    wanted.format = AUDIO_S16SYS;
    wanted.channels = 1;
    wanted.samples = kDeviceBuffer;
    if (sdl && sdl->InitSubSystem(SDL_INIT_AUDIO) == 0) device = sdl->OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    failed = device == 0;
    if (!failed) sdl->PauseAudioDevice(device, 0);
    return !failed;
  }

  void queue(std::span<const std::int16_t> samples) { sdl->QueueAudio(device, samples.data(), samples.size_bytes()); }

  const Sdl* sdl = nullptr;
  SDL_AudioDeviceID device = 0;
  bool failed = false;
};

}  // namespace

std::unique_ptr<Speaker> makeSpeaker() {
  return std::make_unique<SdlSpeaker>();
}

}  // namespace typein::host
