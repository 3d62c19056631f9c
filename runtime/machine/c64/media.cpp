#include "runtime/machine/c64/media.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/sound/sid.h"
#include "runtime/video/vic/collisions.h"
#include "runtime/video/vic/picture.h"
#include "runtime/video/vic/raster_log.h"

#include <algorithm>

namespace typein::c64::media {
namespace {

using basic::run;
namespace vic = video::vic;

constinit vic::RasterLog rasterLog;
std::uint64_t collisionsFoundInFrame = 0;
constinit sound::Sid sid;
constinit sound::Sampler sampler(kCyclesPerSecond);

vic::Memory memory() {
  static const video::CharacterRom kCharacters = video::makeCharacterRom();
  return {tp_memory, board.colours.data(), &kCharacters};
}

vic::Registers registers() {
  vic::Registers present;
  std::copy_n(board.vic.registers.begin(), vic::kBank, present.bytes.begin());
  present.bytes[vic::kBank] = board.videoBank() >> 14;
  return present;
}

// Interrupts are taken late, so the beam has not yet passed the line of one that is due. After the end, only a handler
// could have kept a split going.
const vic::Frame& frame() {
  static vic::Frame lines;
  const std::uint64_t nextInterrupt = board.vic.nextInterrupt();
  if (run.hasEnded() && nextInterrupt == UINT64_MAX)
    lines.fill(registers());
  else
    rasterLog.replay(registers(), std::min(run.cycles, nextInterrupt), lines);
  return lines;
}

// The chip finds a frame's collisions line by line. Here they are all found at its start.
void findCollisions() {
  const std::uint64_t thisFrame = run.cycles / Vic::kCyclesPerFrame;
  if (thisFrame <= collisionsFoundInFrame) return;
  collisionsFoundInFrame = thisFrame;
  if (board.vic.registers[Vic::kSpritesEnabled] == 0) return;
  const vic::Collisions found = vic::findCollisions(registers(), memory());
  board.vic.collide(found.withSprites, found.withForeground, run.cycles);
}

void catchUpSid(std::uint64_t cycle) {
  if (!run.host().wantsSound()) sampler.pause();
  if (sampler.isPaused())
    sid.skipUntil(cycle);
  else
    sid.playUntil(cycle, sampler);
}

}  // namespace

void timePasses() {
  if (!run.host().wantsSound()) sampler.pause();
  if (board.live) findCollisions();
}

// A replay has no true raster, and so no splits.
void beforeVicWrite(int index, std::uint8_t value) {
  if (!board.live) return;
  findCollisions();
  const std::uint8_t old = board.vic.registers[index];
  if (index < vic::kBank && value != old) rasterLog.record(run.cycles, index, old);
}

void afterBankChange(std::uint16_t oldBank) {
  if (board.live) rasterLog.record(run.cycles, vic::kBank, oldBank >> 14);
}

void writeSid(int index, std::uint8_t value) {
  catchUpSid(run.cycles);
  sid.write(index, value);
}

std::uint8_t takeCollisions(int vicRegister) {
  findCollisions();
  return board.vic.takeCollisions(vicRegister);
}

std::uint8_t readVoice3(int sidRegister) {
  catchUpSid(run.cycles);
  return sid.read(sidRegister);
}

std::uint8_t characterRom(int offset) {
  return (*memory().characters)[offset / video::kGlyphSize][offset % video::kGlyphSize];
}

host::Colour colour(int index) {
  return vic::kPalette[index & 0x0F];
}

bool showsGraphics() {
  return vic::showsGraphics(frame(), registers(), memory());
}

void drawPicture(host::Picture& picture) {
  vic::draw(frame(), registers(), memory(), picture);
}

// The sound stays a frame behind, to leave room for a tune whose interrupts have yet to be taken.
void renderSound(std::uint64_t cycles, std::vector<std::int16_t>& samples) {
  if (!run.hasEnded()) cycles -= std::min<std::uint64_t>(cycles, Vic::kCyclesPerFrame);
  catchUpSid(cycles);
  sampler.take(cycles, samples);
}

}  // namespace typein::c64::media
